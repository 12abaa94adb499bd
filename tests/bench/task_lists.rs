//! Lifecycle and ac plans in shapes that could cost more than their size.

use crate::growth::{self, Generator};
use crate::median_with_faults;
use crate::support::Project;

const SMALL: usize = 2_000;

pub fn tenfold() {
    let cases: [(&str, Generator); 5] = [
        ("phases whose tasks wait for all prior ones in this phase", own_phases),
        ("cited requirements that the PRD does not declare", undeclared_labels),
        ("parts of one long version number, `1.1.1…`, in a `Depends on` field", long_version),
        ("`/ac:plan` steps with a word as their marker, such as `[WIP]`", worded_steps),
        ("`/ac:plan` steps that each cite a line of one file, which grows with them", references),
    ];
    growth::print_cases(SMALL, &cases, |project| median_with_faults(7, project, "check --format json"));
}

fn numbered(count: usize, part: impl Fn(usize) -> String) -> String {
    (1..=count).map(part).collect()
}

fn lifecycle(tasks: &str, prd: &str) -> Project {
    Project::new(&[("plans/p/tasks.md", tasks), ("plans/p/prd.md", prd)])
}

fn own_phases(count: usize) -> Project {
    let task = "- [ ] A\n  - **Depends on**: All prior tasks in this phase\n";
    lifecycle(&numbered(count, |number| format!("## Phase {number}\n{task}")), "")
}

/// The PRD mentions as many others, and defines none.
fn undeclared_labels(count: usize) -> Project {
    let tasks = numbered(count, |number| format!("- [ ] A\n  - **Requirements**: FR-{}\n", count + number));
    lifecycle(&tasks, &numbered(count, |number| format!("As agreed in FR-{number}.\n")))
}

fn long_version(count: usize) -> Project {
    lifecycle(&format!("- [ ] A\n  - **Depends on**: {}1rc\n", "1.".repeat(count)), "")
}

fn worded_steps(count: usize) -> Project {
    let steps = numbered(count, |number| format!("- [WIP] **Step {number}**: A\n"));
    Project::new(&[(".ac/plans/p/plan.md", &steps)])
}

fn references(count: usize) -> Project {
    let step = |number| format!("- [ ] **Step {number}**: A\n    - **References**: src/a.rs:{number}\n");
    Project::new(&[(".ac/plans/p/plan.md", &numbered(count, step)), ("src/a.rs", &"a();\n".repeat(count))])
}
