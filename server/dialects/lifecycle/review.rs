//! What `review.md` and `release-checklist.md` say.

use crate::syntax::{Document, Kind, Mark, Node};
use crate::text::words::{folded, pattern};
use crate::text::{Span, lines, lines_in};

/// The blocking findings that are not resolved, each as its first line.
pub fn open_blockers(doc: &Document) -> Vec<Span> {
    let text = doc.as_str();
    let says_ready = |line: &crate::text::Line| {
        line.text.len() < 400
            && folded(line.text).starts_with("status ready to merge")
            && !doc.outline().is_verbatim(line.start)
    };
    let cleared_to = lines(text).filter(says_ready).last().map_or(0, |line| line.start);
    let mut open = Vec::new();
    let mut blocking_level = None;
    let nodes = doc.nodes();
    for (index, node) in nodes.iter().enumerate().filter(|(_, node)| node.depth == 0) {
        let first = &text[node.body()];
        let is_finding = match node.kind {
            Kind::Heading(level) => {
                blocking_level.take_if(|open| level <= *open);
                let words = folded(first);
                let is_section = words.split(' ').any(|word| word == "blocking")
                    && !["non blocking", "not blocking", "no blocking"].iter().any(|not| words.contains(not));
                let is_bare = words.split(' ').count() <= 3;
                blocking_level =
                    blocking_level.or((is_section && (is_bare || !first.contains('🔴'))).then_some(level));
                first.contains('🔴') && !(is_section && is_bare) && is_own_finding(first)
            }
            Kind::Item if node.mark.is_ticked() => false,
            Kind::Item if blocking_level.is_some() && has_open_box(doc, index) => {
                !says_none(&text[node.text()])
            }
            Kind::Item | Kind::Prose => lines_in(text, node.span()).any(|line| is_own_finding(line.text)),
            _ => false,
        };
        if is_finding && node.span().start >= cleared_to && !is_resolved(&text[extent(nodes, index)]) {
            open.push(if node.is_item() { node.text() } else { node.body() });
        }
    }
    open
}

/// A finding that is a heading goes on to the next heading.
fn extent(nodes: &[Node], index: usize) -> Span {
    let is_heading = |node: &Node| matches!(node.kind, Kind::Heading(_));
    let below =
        nodes[index + 1..].iter().take_while(|node| is_heading(&nodes[index]) && !is_heading(node)).last();
    nodes[index].span().to(below.unwrap_or(&nodes[index]).span())
}

fn has_open_box(doc: &Document, index: usize) -> bool {
    let is_open =
        |node: &Node| node.is_item() && matches!(node.mark, Mark::Box(sign) if !"xX-".contains(sign));
    is_open(&doc.nodes()[index]) || doc.outline().descendants(index).iter().any(is_open)
}

/// A red dot that leads its line, and is no legend and no count of zero.
fn is_own_finding(line: &str) -> bool {
    let Some((before, after)) = line.split_once('🔴') else { return false };
    let in_code = before.matches('`').count() % 2 == 1;
    let leads =
        !before.contains(char::is_alphabetic) || before.contains('`') || after.trim_start().starts_with("**");
    let is_legend =
        after.contains(['🟡', '⚪']) || before.contains(['🟡', '⚪', '>']) || after.contains(" = ");
    let words = folded(after);
    let rest = words.trim_start_matches("blocking").trim_start();
    leads
        && !in_code
        && !is_legend
        && !says_none(rest)
        && !rest.starts_with("must fix before")
        && !rest.starts_with("must be fixed before")
}

fn says_none(text: &str) -> bool {
    let words = folded(text);
    matches!(words.as_str(), "" | "0" | "none" | "none found" | "n a") || words.starts_with("no blocking")
}

/// `**Fixed**`, `(resolved)`, `— fixed` or `Status: fixed`; but neither `**Fix**` nor `must be fixed`.
fn is_resolved(finding: &str) -> bool {
    pattern!(r"(?mR)(\*\*|[(\[—–✅]|- |(?i-u:status)[*: ]+) ?(?i-u:fixed|resolved)([.:,*)\]]| in | by | on |[ \r]*$)").is_match(finding)
}

/// Whether the last verdict in the release checklist is a plain Go.
pub fn is_go(doc: &Document) -> bool {
    let verdict = |line: crate::text::Line| {
        let rest = folded(line.text).strip_prefix("go no go ")?.to_owned();
        (line.text.contains(':') && !doc.outline().is_verbatim(line.start)).then_some(rest)
    };
    lines(doc.as_str()).filter_map(verdict).last().is_some_and(|words| {
        let words = words.trim_start_matches("decision ").trim_start_matches("verdict ");
        (words == "go" || words.starts_with("go "))
            && !words.starts_with("go no go")
            && !words.starts_with("go pending")
    })
}
