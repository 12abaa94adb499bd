//! Lifecycle and ac plans in shapes that could cost more than their size.

use std::process::{Command, Stdio};

use crate::median;
use crate::support::{PLANLS, Project};

const SMALL: usize = 2_000;

/// Writes a plan that repeats one thing so many times.
type Generator = fn(usize) -> Project;

pub fn tenfold() {
    let cases: [(&str, Generator); 5] = [
        ("phases whose tasks wait for all prior ones in this phase", own_phases),
        ("undeclared labels", undeclared_labels),
        ("parts of one version in Depends on", long_version),
        ("ac steps with a word for a box", worded_steps),
        ("ac references to lines of one growing file", references),
    ];
    println!("| Ten times the (from {SMALL}) | Small | Large | Ratio |\n|---|---|---|---|");
    for (what, generate) in cases {
        let small = time_check(&generate(SMALL));
        let large = time_check(&generate(10 * SMALL));
        println!("| {what} | {small:.2} ms | {large:.2} ms | {:.1} |", large / small);
    }
}

fn time_check(project: &Project) -> f64 {
    median(7, |_| {
        let mut check = Command::new(PLANLS);
        check.args(["check", "--format", "json"]).current_dir(&project.root).stdout(Stdio::null());
        assert!(matches!(check.status().unwrap().code(), Some(0 | 1)));
    })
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
