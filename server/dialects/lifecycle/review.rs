//! What `review.md` and `release-checklist.md` say.

use crate::syntax::{Derived, Document, Kind, Mark, Node, inline};
use crate::text::words::{folded, pattern};
use crate::text::{Line, Span, SpanOf, lines, lines_in};

/// The blocking findings that are not resolved, each as its first line.
pub struct OpenBlockers(pub Vec<Span>);

impl Derived for OpenBlockers {
    fn derive(doc: &Document) -> Self {
        Self(open_blockers(doc))
    }
}

fn open_blockers(doc: &Document) -> Vec<Span> {
    let (text, nodes) = (doc.as_str(), doc.nodes());
    let cleared_to =
        lines(text).filter(|line| says_ready(line.text) && !doc.outline().is_verbatim(line.start)).last();
    let mut open = Vec::new();
    // The level of the Blocking heading that is open, and whether it has a red dot.
    let mut section: Option<(u8, bool)> = None;
    for (index, node) in nodes.iter().enumerate().filter(|(_, node)| node.depth == 0) {
        let first = &text[node.body()];
        let is_label =
            node.kind == Kind::Prose && first.starts_with("**") && first.ends_with("**") && first.len() < 40;
        if let Some(level) =
            if let Kind::Heading(level) = node.kind { Some(level) } else { is_label.then_some(7) }
        {
            section.take_if(|(open, _)| level <= *open);
            if names_the_section(first) {
                section = section.or(Some((level, first.contains('🔴'))));
                continue;
            }
        }
        let under_red_dot = section.is_some_and(|(_, is_red)| is_red) && !says_none(&text[node.text()]);
        match node.kind {
            _ if node.mark.is_ticked() || node.mark == Mark::Box('-') => {}
            Kind::Item if section.is_some() && has_open_box(doc, index) => {
                let is_settled = !doc.outline().descendants(index).iter().any(is_open_box)
                    && is_resolved(&text[node.span()]);
                open.extend((!is_settled && !says_none(&text[node.text()])).then(|| node.text()));
            }
            Kind::Item if under_red_dot => {
                open.extend((!is_resolved(&text[node.span()])).then(|| node.text()))
            }
            Kind::Heading(_)
                if is_own_finding(first)
                    || (under_red_dot && first.starts_with(|c: char| c.is_ascii_digit())) =>
            {
                let below = nodes[index + 1..]
                    .iter()
                    .take_while(|node| !matches!(node.kind, Kind::Heading(_)))
                    .last();
                open.extend(
                    (!is_resolved(&text[node.span().to(below.unwrap_or(node).span())])).then(|| node.body()),
                );
            }
            Kind::Item | Kind::Prose => {
                // Each dot starts a finding that runs to the next one.
                let dots: Vec<Line> =
                    lines_in(text, node.span()).filter(|line| is_own_finding(line.text)).collect();
                for (position, dot) in dots.iter().enumerate() {
                    let start = if position == 0 && node.is_item() { node.span().start } else { dot.start };
                    let end = dots.get(position + 1).map_or(node.span().end, |next| next.start);
                    open.extend((!is_resolved(&text[start..end])).then(|| text.span_of(dot.text)));
                }
            }
            _ => {}
        }
    }
    open.retain(|finding| cleared_to.is_none_or(|line| finding.start > line.start));
    open
}

/// `Blocking`, `🔴 Blocking issues (2)` or `Blockers`; not `Non-blocking`, nor a title about blocking users.
fn names_the_section(title: &str) -> bool {
    pattern!(r"^([0-9]+ )?(critical |open |merge )?block(ing|ers)( items| issues| findings| problems| comments)?( [0-9]+| must fix.*)?$").is_match(&folded(title))
}

fn says_ready(line: &str) -> bool {
    let rest = (line.len() < 400)
        .then(|| folded(line))
        .and_then(|words| Some(words.strip_prefix("status ready to merge")?.to_owned()));
    let is_condition =
        |word: &str| ["once", "if", "after", "when", "needs", "pending", "not"].contains(&word);
    rest.is_some_and(|rest| !rest.split(' ').any(is_condition))
}

fn is_open_box(node: &Node) -> bool {
    node.is_item() && node.mark.is_open()
}

fn has_open_box(doc: &Document, index: usize) -> bool {
    is_open_box(&doc.nodes()[index]) || doc.outline().descendants(index).iter().any(is_open_box)
}

/// A red dot that marks its line, as against one in a legend, a count or a sentence about such findings.
fn is_own_finding(line: &str) -> bool {
    let Some(at) = inline::bare_matches(line, "🔴").next() else { return false };
    let (before, after) = (line[..at].trim_end(), line[at + '🔴'.len_utf8()..].trim());
    let marks = !before.contains(char::is_alphabetic)
        || !after.contains(char::is_alphabetic)
        || before.ends_with([':', '`', '|', '—', '-', '*'])
        || after.starts_with("**");
    let meaning = after.trim_start_matches(|c: char| c.is_alphabetic() || "* ".contains(c));
    let is_legend = line.contains(['🟡', '⚪'])
        || before.starts_with('>')
        || (meaning.starts_with('=') && after.len() - meaning.len() < 16);
    let words = folded(&format!("{before} {after}"));
    let only_counts_or_defines = pattern!(
        r"^([0-9]+ )?(blocking( issues| items| findings)?)? ?([0-9]*|none|must (fix|be fixed) before merg[a-z]*)$"
    );
    marks && !is_legend && !only_counts_or_defines.is_match(&words) && !says_none(after)
}

fn says_none(text: &str) -> bool {
    pattern!(
        r"^(none( found)?|n a|no block(ing|ers)( items| issues| findings)?( were)?( found| identified)?)$"
    )
    .is_match(&folded(text))
}

/// `**Fixed**`, a closing `(resolved)` or `— fixed`, or struck out; but neither `**Fix**` nor `must be fixed`.
fn is_resolved(finding: &str) -> bool {
    let marks = pattern!(
        r"(?imR)(\*\*|✅ ?|status[*: ]+|~~ )(fixed|resolved)([.:,*]| in | by | on | *$)|[(\[](fixed|resolved)[^)\]]*[)\]]\.? *$|(—|–|-) (fixed|resolved)([.:]| in | by | on | *$)"
    );
    marks.is_match(finding)
}

/// Whether the last verdict in the release checklist is a plain Go.
pub fn is_go(doc: &Document) -> bool {
    let verdict = |line: Line| {
        let rest = folded(&line.text.replace("-live", "live")).strip_prefix("go no go ")?.to_owned();
        (line.text.contains(':') && !doc.outline().is_verbatim(line.start)).then_some(rest)
    };
    lines(doc.as_str()).filter_map(verdict).last().is_some_and(|words| {
        let words = words.trim_start_matches("decision ").trim_start_matches("verdict ");
        words.split(' ').next() == Some("go") && !words.contains("no go") && !words.starts_with("go pending")
    })
}
