//! `log` over a long history.

use std::process::Stdio;

use crate::generate::{self, Shape};
use crate::median;
use crate::support::Project;

const TASKS: usize = 100;

/// Each commit ticks or reopens one task.
fn history(commit_count: usize) -> Project {
    let plan = generate::plan(TASKS, Shape::Phases);
    let project = Project::new(&[]);
    generate::add_plan(&project, "plans/p", &plan);
    let texts = [format!("{plan}- [ ] Ship it\n"), format!("{plan}- [x] Ship it\n")];
    let states = texts.each_ref().map(|text| [("plans/p/tasks.md", text.as_str())]);
    let commits: Vec<&[(&str, &str)]> = (0..commit_count).map(|number| &states[number % 2][..]).collect();
    project.import_history(&commits);
    project
}

pub fn tenfold() {
    let [small, large] = [100, 1000].map(|commit_count| {
        let project = history(commit_count);
        median(5, |_| assert!(project.command("log").stdout(Stdio::null()).status().unwrap().success()))
    });
    println!("| Ten times the | Measured | Small | Large | Ratio |\n|---|---|---|---|---|");
    let ratio = large / small;
    println!(
        "| commits to a plan of {TASKS} tasks (from 100) | log | {small:.2} ms | {large:.2} ms | {ratio:.1} |"
    );
}
