//! Which requirements are covered, by a task or by a row of the Requirements Coverage section.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::LifecycleCx;
use super::requirements::{QUALITY_GATE, RISK, cite};
use crate::model::{Citation, Declaration, Label, Requirements, TaskIndex};
use crate::syntax::{Kind, Node};
use crate::text::words::folded;

/// An answer that has only these words says that nothing covers the requirement.
const NO_ANSWER: &[&str] =
    &["not", "covered", "uncovered", "none", "no", "tbd", "todo", "missing", "gap", "task", "tasks", "yet"];

pub struct CoverageRow {
    pub labels: Vec<Citation>,
    /// It names a task or gives a reason.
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
    let mut ranges = covered_ranges(requirements, cx.plan.citations.iter().chain(answered));
    ranges.sort_unstable_by_key(|range| range.start);
    let mut uncovered = Vec::new();
    let mut covered_to = 0;
    for range in ranges {
        if range.start > covered_to {
            uncovered.extend(&requirements.declared[covered_to..range.start]);
        }
        covered_to = covered_to.max(range.end);
    }
    uncovered.extend(&requirements.declared[covered_to..]);
    uncovered.retain(|declaration| needs_covering(cx, declaration.mention.label));
    uncovered
}

/// Positions among the declarations. They stay ranges, so that many wide ones cost little.
fn covered_ranges<'a>(
    requirements: &Requirements,
    citations: impl Iterator<Item = &'a Citation>,
) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let mut seen = FxHashSet::default();
    for citation in citations {
        let first = citation.first.label;
        let mut last = citation.last.label;
        if !seen.insert((first, last)) {
            continue;
        }
        // A whole covers its parts, and a part its whole.
        if last == last.whole() {
            last.part = u32::MAX;
        }
        if first != first.whole() {
            ranges.push(requirements.positions(first.whole(), first.whole()));
        }
        ranges.push(requirements.positions(first, last));
    }
    ranges
}

fn needs_covering(cx: &LifecycleCx, label: Label) -> bool {
    match label.kind {
        RISK => false,
        QUALITY_GATE => !cx.data.covers_all_gates,
        _ => true,
    }
}
