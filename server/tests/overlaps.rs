//! Edits that overlap are never applied.

use super::fixture::file;
use crate::analysis::operation::approve;
use crate::text::{Edit, Span, apply};

const TEXT: &str = "- [ ] First\n- [ ] Second\n";

fn overlapping() -> Vec<Edit> {
    vec![Edit::insert(0, "# Plan\n"), Edit::delete(Span::new(12, 20)), Edit::insert(18, "a")]
}

#[test]
fn they_are_refused_with_their_line() {
    let refusal = file("fix_plan.md", TEXT).cx(|cx| approve(cx, None, overlapping()).err());
    assert_eq!(refusal.unwrap(), "two parts of this edit overlap on line 2; edit that line by hand");
}

#[test]
fn they_leave_the_text_as_it_is() {
    assert_eq!(apply(TEXT, overlapping()), TEXT);
}
