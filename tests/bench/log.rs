//! `log` over a long history.

use crate::generate::{self, Shape};
use crate::support::Project;
use crate::{growth, median, planls_time};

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
    let times = [100, 1000].map(|commit_count| {
        let project = history(commit_count);
        median(5, |_| _ = planls_time(&project, "log"))
    });
    growth::print_heading();
    growth::print_row(&format!("commits to a plan of {TASKS} tasks (from 100)"), "log", times);
}
