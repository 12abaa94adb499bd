//! Lifecycle task lists. Their stages are in `stages/`.

mod causes;
mod counters;
mod dependencies;
mod editing;
mod editor;
mod own_text;
mod reading;
mod reasons;
mod requirements;
mod skeleton;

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
