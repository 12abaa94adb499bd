//! Lifecycle task lists. Their stages are in `stages/`.

mod counters;
mod dependencies;
mod editing;
mod editor;
mod reading;
mod requirements;

use indoc::indoc;

use super::fixture::{Fixture, file};

const NONE: [&str; 0] = [];

fn plan(tasks: &str) -> Fixture {
    let prd = indoc! {"
        - **FR-1**: One
        - **FR-2**: Two
        - **FR-3**: Three
        - **QG-1**: Gate
    "};
    file("plans/p/tasks.md", tasks).beside("prd.md", prd)
}
