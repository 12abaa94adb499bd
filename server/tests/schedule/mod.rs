//! What can start.

mod cautions;
mod lanes;
mod links;
mod offers;
mod order;
mod parents;
mod parked;

use super::fixture::{Fixture, file};

const NONE: [&str; 0] = [];

fn spec_kit(text: &str) -> Fixture {
    file("specs/001-search/tasks.md", text).beside("spec.md", "")
}

fn kiro(text: &str) -> Fixture {
    file(".kiro/specs/search/tasks.md", text)
}

fn openspec(text: &str) -> Fixture {
    file("openspec/changes/search/tasks.md", text)
}

fn lifecycle(text: &str) -> Fixture {
    file("plans/search/tasks.md", text).beside("prd.md", "")
}
