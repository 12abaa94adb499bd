//! The verbs that let a plan be worked by commands alone.

mod adding;
mod criteria;
mod headings;
mod notes;
mod parking;
mod placing;
mod renumbering;

use super::fixture::{Fixture, file};

fn spec_kit(tasks: &str) -> Fixture {
    file("specs/001-cart/tasks.md", tasks).beside("spec.md", "")
}

fn kiro(tasks: &str) -> Fixture {
    file(".kiro/specs/cart/tasks.md", tasks)
}

fn openspec(tasks: &str) -> Fixture {
    file("openspec/changes/cart/tasks.md", tasks)
}

fn lifecycle(tasks: &str) -> Fixture {
    file("plans/cart/tasks.md", tasks).beside("prd.md", "- **FR-1**: Keep a cart\n")
}
