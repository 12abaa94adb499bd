//! Task ids such as `T017`.

use crate::dialects::shared::boxes;
use crate::model::Cx;
use crate::syntax::{self, Document, Kind, Mark, Node, inline};
use crate::text::words::split_digits;
use crate::text::{Span, SpanOf};

/// What the template has in place of an id.
pub const PLACEHOLDER: &str = "TXXX";
const FEWEST_DIGITS: usize = 3;
const MOST_TAGS_IN_FRONT: usize = 3;

/// Whether any task of the file has an id.
pub fn is_used_in(doc: &Document) -> bool {
    let text = doc.as_str();
    doc.nodes().iter().any(|node| has_state(text, node) && leading(&text[node.text()]).is_some())
}

fn has_state(text: &str, node: &Node) -> bool {
    let is_heading = matches!(node.kind, Kind::Heading(2..));
    is_heading
        || node.is_item() && (matches!(node.mark, Mark::Box(_)) || boxes::is_state_word(&text[node.marker()]))
}

/// The `T017b` that a task's text starts with, perhaps bold, in brackets, or behind tags and emoji.
pub fn leading(text: &str) -> Option<&str> {
    let mut rest = text;
    for _ in 0..=MOST_TAGS_IN_FRONT {
        let is_in_tag = syntax::marker(rest.trim_start()).is_some();
        rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric());
        let word = first_word(rest);
        if is_id(word) || word == PLACEHOLDER {
            return Some(with_primes(rest, word.len()));
        }
        if is_in_tag {
            (_, rest) = rest.split_once(']')?;
        } else if word == "Task" {
            rest = &rest[word.len()..];
        } else {
            return None;
        }
    }
    None
}

fn first_word(text: &str) -> &str {
    const JOINERS: [char; 3] = ['.', '-', '_'];
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && !JOINERS.contains(&c)).unwrap_or(text.len());
    text[..end].trim_end_matches(JOINERS)
}

/// The first `length` bytes of `text`, and the primes of `T001'`, which is another task than `T001`.
fn with_primes(text: &str, length: usize) -> &str {
    let behind = text[length..].trim_start_matches(['\'', '’', '′']);
    let is_possessive = behind.starts_with(|c: char| c.is_ascii_alphanumeric());
    if is_possessive { &text[..length] } else { &text[..text.len() - behind.len()] }
}

fn is_id(word: &str) -> bool {
    let Some(number) = word.strip_prefix('T') else { return false };
    let (digits, _) = split_digits(number.trim_start_matches('-'));
    digits.len() >= FEWEST_DIGITS
}

/// Every place in the file that names one of its tasks.
pub fn mentions(cx: &Cx) -> Vec<Span> {
    let is_known = |id: &str| cx.plan.graph.find(id).is_some();
    let mut spans = Vec::new();
    for token in inline::tokens(cx.text) {
        let primed = with_primes(&cx.text[cx.text.span_of(token).start..], token.len());
        if let Some(id) = [primed, token].into_iter().find(|id| is_known(id)) {
            spans.push(cx.text.span_of(id));
            continue;
        }
        // The ends of a range such as `T001-T004`.
        for end in token.split('-') {
            if is_known(end) {
                spans.push(cx.text.span_of(end));
            }
        }
    }
    spans.retain(|span| cx.link_at(span.start).is_none());
    spans
}
