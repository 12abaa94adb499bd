//! Applies the safe fixes until none is left.

use super::{Subject, check};
use crate::model::{Facts, Finding};
use crate::text::{Edit, Span, SpanOf, apply, lines};

/// One fix may uncover another, as `*[ ]` does in a loop's tracker.
const MOST_ROUNDS: usize = 10;

/// The fixed plan, and how many findings were fixed.
pub fn fix_all(subject: &Subject, facts: Facts) -> (Subject, usize) {
    let (mut subject, mut fixed) = (subject.clone(), 0);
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

/// The safe fixes that keep clear of each other, and how many they are.
pub fn safe_edits(findings: &[Finding]) -> (Vec<Edit>, usize) {
    let mut taken = std::collections::BTreeMap::<usize, &Edit>::new();
    let mut count = 0;
    for fix in findings.iter().filter_map(|finding| finding.safe_fix.as_ref()) {
        let collides = |edit: &Edit| {
            taken
                .range(..=edit.span.end)
                .next_back()
                .is_some_and(|(_, other)| other.span.end >= edit.span.start)
        };
        if !fix.edits.iter().any(collides) {
            taken.extend(fix.edits.iter().map(|edit| (edit.span.start, edit)));
            count += 1;
        }
    }
    (taken.into_values().cloned().collect(), count)
}

/// The edits that turn `old` into `new`: one for each changed line where the lines pair up.
pub fn difference(old: &str, new: &str) -> Vec<Edit> {
    let [old_lines, new_lines] =
        [old, new].map(|text| lines(text).map(|line| &text[line.whole()]).collect::<Vec<_>>());
    let offset = |line: usize| old_lines.get(line).map_or(old.len(), |line| old.span_of(line).start);
    if old_lines.len() == new_lines.len() {
        let changed = old_lines.iter().zip(new_lines).filter(|(old, new)| *old != new);
        return changed.map(|(line, new)| Edit::replace(old.span_of(line), new)).collect();
    }
    let changes = similar::capture_diff_slices(similar::Algorithm::Myers, &old_lines, &new_lines);
    let changed = changes.iter().filter(|change| change.tag() != similar::DiffTag::Equal);
    changed
        .map(|change| {
            Edit::replace(
                Span::new(offset(change.old_range().start), offset(change.old_range().end)),
                new_lines[change.new_range()].concat(),
            )
        })
        .collect()
}
