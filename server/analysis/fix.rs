//! Applies the safe fixes until none is left.

use std::collections::BTreeMap;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::{Subject, check};
use crate::model::{Facts, Finding};
use crate::text::{Edit, Span, SpanOf, apply, coalesce, first_overlap, lines};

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

/// The edits that turn `old` into `new`: one for each changed line where the lines pair up.
pub fn difference(old: &str, new: &str) -> Vec<Edit> {
    let old_lines = whole_lines(old);
    let new_lines = whole_lines(new);
    if old_lines.len() != new_lines.len() {
        return changed_runs(old, new);
    }
    let mut edits = Vec::new();
    for (old_line, new_line) in old_lines.into_iter().zip(new_lines) {
        if old_line != new_line {
            edits.push(Edit::replace(old.span_of(old_line), new_line));
        }
    }
    edits
}

/// An edit for each run of lines that changed. A cursor on any other line stays with its text.
pub fn changed_runs(old: &str, new: &str) -> Vec<Edit> {
    let old_lines = whole_lines(old);
    let new_lines = whole_lines(new);
    let mut edits = Vec::new();
    let start_of = |number: usize| match old_lines.get(number) {
        Some(line) => old.span_of(line).start,
        None => old.len(),
    };
    for change in capture_diff_slices(Algorithm::Myers, &old_lines, &new_lines) {
        if change.tag() != DiffTag::Equal {
            let span = Span::new(start_of(change.old_range().start), start_of(change.old_range().end));
            edits.push(Edit::replace(span, new_lines[change.new_range()].concat()));
        }
    }
    edits
}

fn whole_lines(text: &str) -> Vec<&str> {
    lines(text).map(|line| &text[line.whole()]).collect()
}
