//! The merge by item: each test gives a base, what the two branches did to it, and the result.

mod additions;
mod buffer;
mod conventions;
mod items;
mod markers;
mod numbers;
mod properties;
mod text;
mod values;

use super::fixture::{Fixture, file};
use crate::merge::{self, MarkerStyle, Merged, Sides};

/// Pieces of the base, each with what a branch made of it.
type Changes<'a> = &'a [(&'a str, &'a str)];

#[track_caller]
fn changed(base: &str, changes: Changes) -> String {
    let mut text = base.to_owned();
    for (old, new) in changes {
        assert!(text.contains(old), "no {old:?} in {text}");
        text = text.replacen(old, new, 1);
    }
    text
}

fn merge_texts(base: &Fixture, ours: &str, theirs: &str) -> Option<Merged> {
    base.cx(|cx| merge::merge(cx, Sides { base: base.text(), ours, theirs }, MarkerStyle::default()))
}

#[track_caller]
fn merged(base: &Fixture, ours: Changes, theirs: Changes) -> String {
    merge_texts(base, &changed(base.text(), ours), &changed(base.text(), theirs))
        .expect("a merge by item")
        .text
}

/// Asserts that the merge is the base with the changes `expected`, whichever branch is ours.
#[track_caller]
fn assert_merges(base: &Fixture, one: Changes, other: Changes, expected: Changes) {
    assert_eq!(merged(base, one, other), changed(base.text(), expected));
    assert_eq!(merged(base, other, one), changed(base.text(), expected), "with the sides swapped");
}

/// Asserts that the merge has a conflict and both branches' changes, whichever branch is ours.
#[track_caller]
fn assert_conflicts(base: &Fixture, one: Changes, other: Changes) {
    for result in [merged(base, one, other), merged(base, other, one)] {
        assert!(result.contains("<<<<<<< ours"), "{result}");
        for line in one.iter().chain(other).flat_map(|(_, new)| new.lines()) {
            assert!(result.contains(line), "no {line:?} in {result}");
        }
    }
}

fn checklist(text: &str) -> Fixture {
    file("tasks.md", text)
}
