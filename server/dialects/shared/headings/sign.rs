//! What a task's heading, or a status line below it, says of its state.

use super::Style;
use super::title::{TICKS, Title};
use crate::model::{Marker, Sign, SignKind, State};
use crate::syntax::{self, Document, Kind};
use crate::text::words::{folded, is_listed, pattern};
use crate::text::{Span, SpanOf, lines_in};

/// The sign that decides comes first. `body` is all below the heading's line.
pub fn read(doc: &Document, title: &Title, body: Span, style: &Style, markers: &[Marker]) -> Vec<Sign> {
    let text = doc.as_str();
    let mut signs = Vec::new();
    if let Some((mark, written)) = title.own_box.and_then(syntax::marker)
        && let Some(state) = Marker::state_of(markers, mark)
    {
        let state = if written.contains(|c| TICKS.contains(c)) { State::Done } else { state };
        signs.push(Sign { kind: SignKind::Box, span: text.span_of(written), state });
    }
    if style.has_status_lines
        && let Some(line) = status_line(doc, body)
    {
        signs.push(line);
    }
    if let Some(word) = title.state_word
        && let Some(state) = Sign::state_of_word(word)
    {
        signs.push(Sign { kind: SignKind::Word, span: text.span_of(word), state });
    }
    for emblem in &title.emblems {
        signs.push(Sign { kind: SignKind::Emblem, span: text.span_of(emblem), state: State::Done });
    }
    signs
}

/// The first status line in `body`. A line that says something else than a state is prose.
fn status_line(doc: &Document, body: Span) -> Option<Sign> {
    let text = doc.as_str();
    let field = pattern!(
        r"(?x) ^ \s* (?: [-*+] \s+ )? \** (?: (?i-u:status) | 状态 | 狀態 ) \** \s* [:：] [*\s`\[]*
        (?<value>
            (?: [\x{2190}-\x{2bff}\x{1f300}-\x{1faff}] \x{fe0f}? \s* )?
            (?: (?: (?i-u:in|not|needs|to) [\s_-] )? [A-Za-z]+ | [一-鿿]+ )
          | ✅
        )"
    );
    for line in lines_in(text, body) {
        // HTML can hide the next task's heading, and a status below that is not this task's.
        let is_hidden_heading = line.text.starts_with("##")
            && doc.outline().within(line.whole()).iter().all(|node| !matches!(node.kind, Kind::Heading(_)));
        if is_hidden_heading && !doc.outline().is_verbatim(line.start) {
            break;
        }
        let Some(found) = field.captures(line.text) else { continue };
        let span = text.span_of(&found["value"]);
        if doc.outline().is_verbatim(span.start) {
            continue;
        }
        let state = if &text[span] == "✅" { State::Done } else { Sign::state_of_word(&text[span])? };
        // `Done when QA signs off` is a condition.
        let next_word = folded(&text[span.end..line.end()]);
        if state == State::Done && is_listed(next_word.split(' ').next()?, "when once if except but after") {
            return None;
        }
        return Some(Sign { kind: SignKind::Word, span, state });
    }
    None
}
