//! The edits that turn one text into another.

use rustc_hash::FxHashMap;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::{Edit, Span, SpanOf, lines};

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

/// The one span of `old` that holds all its differences from `new`, and what `new` has there.
pub fn changed_part<'a>(old: &str, new: &'a str) -> (Span, &'a str) {
    let start = old.floor_char_boundary(common_length(old.bytes(), new.bytes()));
    let common_tail = common_length(old[start..].bytes().rev(), new[start..].bytes().rev());
    let old_end = old.ceil_char_boundary(old.len() - common_tail);
    let new_end = new.len() - (old.len() - old_end);
    (Span::new(start, old_end), &new[start..new_end])
}

fn common_length(old: impl Iterator<Item = u8>, new: impl Iterator<Item = u8>) -> usize {
    old.zip(new).take_while(|(old, new)| old == new).count()
}

/// How many lines only one of two texts has.
pub fn distance(one: &str, other: &str) -> usize {
    let mut balance: FxHashMap<&str, isize> = FxHashMap::default();
    for (text, sign) in [(one, 1), (other, -1)] {
        for line in lines(text) {
            *balance.entry(line.text).or_default() += sign;
        }
    }
    balance.values().map(|surplus| surplus.unsigned_abs()).sum()
}
