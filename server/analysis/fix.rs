//! Applies the safe fixes until none is left.

use std::collections::BTreeMap;

use super::check;
use crate::model::{Facts, Finding, Subject};
use crate::text::{Edit, Span, apply, coalesce, first_overlap};

/// One fix may uncover another, as when a repaired box turns its line into a task.
const MOST_ROUNDS: usize = 10;

/// The fixed plan, and how many findings were fixed.
pub fn fix_all(subject: &Subject, facts: Facts) -> (Subject, usize) {
    let mut subject = subject.clone();
    let mut fixed = 0;
    for _ in 0..MOST_ROUNDS {
        let cx = subject.cx(facts);
        let (edits, count) = safe_edits(&check::findings(&cx));
        if count == 0 {
            break;
        }
        subject = subject.with_text(apply(cx.text, edits), facts.files);
        fixed += count;
    }
    (subject, fixed)
}

/// The edits of the safe fixes that keep clear of each other, and how many fixes they are.
pub fn safe_edits(findings: &[Finding]) -> (Vec<Edit>, usize) {
    let mut taken_by_start = BTreeMap::new();
    let mut count = 0;
    for fix in findings.iter().filter_map(|finding| finding.safe_fix.as_ref()) {
        let edits = coalesce(fix.edits.clone());
        if first_overlap(&edits).is_some() || edits.iter().any(|edit| touches_any(edit.span, &taken_by_start))
        {
            continue;
        }
        for edit in edits {
            taken_by_start.insert(edit.span.start, edit);
        }
        count += 1;
    }
    (taken_by_start.into_values().collect(), count)
}

fn touches_any(span: Span, edits_by_start: &BTreeMap<usize, Edit>) -> bool {
    let nearest = edits_by_start.range(..=span.end).next_back();
    nearest.is_some_and(|(_, edit)| edit.span.end >= span.start)
}
