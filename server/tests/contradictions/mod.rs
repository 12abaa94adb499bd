//! Faults in which one part of a plan contradicts another.

mod causes;
mod copies;
mod coverage;
mod headings;
mod notes;
mod parents;
mod totals;
mod words;

use super::fixture::{Fixture, file};

const NONE: [&str; 0] = [];

fn checklist(text: &str) -> Fixture {
    file("tasks.md", text)
}

fn tracker(text: &str) -> Fixture {
    file("fix_plan.md", text)
}

fn kiro(text: &str) -> Fixture {
    file(".kiro/specs/search/tasks.md", text)
}

fn spec_kit(text: &str) -> Fixture {
    file("specs/001-search/tasks.md", text).beside("spec.md", "")
}
