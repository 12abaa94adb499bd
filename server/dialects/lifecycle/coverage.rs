//! Which requirements are covered, by a task or by a row of the Requirements Coverage section.

use super::LifecycleCx;
use super::requirements::{QUALITY_GATE, RISK, cite};
use crate::model::{Citation, Coverage, Declaration, Label, Requirements, TaskIndex};
use crate::syntax::{Kind, Node};
use crate::text::words::folded;

/// An answer that has only these words says that nothing covers the requirement.
const NO_ANSWER: &[&str] =
    &["not", "covered", "uncovered", "none", "no", "tbd", "todo", "missing", "gap", "task", "tasks", "yet"];

pub struct CoverageRow {
    pub labels: Vec<Citation>,
    /// The row names a task or gives a reason.
    pub is_answered: bool,
}

pub fn rows(cx: &LifecycleCx) -> Vec<CoverageRow> {
    let section = cx.data.coverage.unwrap_or_default();
    cx.doc.outline().within(section).iter().filter_map(|node| read_row(cx.text, node)).collect()
}

fn read_row(text: &str, node: &Node) -> Option<CoverageRow> {
    let body = &text[node.body()];
    let (cited, answer) = match node.kind {
        Kind::TableRow => body[1..].split_once('|')?,
        Kind::Item => body.split_once([':', '→', '—']).unwrap_or((body, "")),
        _ => return None,
    };
    let mut labels = Vec::new();
    // A row belongs to no task, and only its labels are looked at.
    cite(text, cited, TaskIndex::default(), &mut labels);
    let says_something = folded(answer).split_whitespace().any(|word| !NO_ANSWER.contains(&word));
    Some(CoverageRow { labels, is_answered: says_something || node.mark.is_ticked() })
}

/// The declarations that neither a task nor one of `answered` covers.
pub fn uncovered<'a>(
    cx: &LifecycleCx,
    requirements: &'a Requirements,
    answered: &[Citation],
) -> Vec<&'a Declaration> {
    let mut coverage = Coverage::default();
    for (first, last) in cx.plan.cited_ranges().iter().copied().chain(answered.iter().map(Citation::range)) {
        // A whole covers its parts, and a part its whole.
        coverage.add(first, if last == last.whole() { Label { part: u32::MAX, ..last } } else { last });
        coverage.add(first.whole(), first.whole());
    }
    let (_, mut uncovered) = coverage.split(requirements.declared.iter(), |label| label);
    uncovered.retain(|declaration| needs_covering(cx, declaration.mention.label));
    uncovered
}

fn needs_covering(cx: &LifecycleCx, label: Label) -> bool {
    match label.kind {
        RISK => false,
        QUALITY_GATE => !cx.data.covers_all_gates,
        _ => true,
    }
}
