//! `status` as plans and commits grow.

use crate::support::Project;
use crate::{median_of, planls_time};

const TASKS: usize = 20;
const RUNS: usize = 7;

/// The plans are worked on one after the other and all stay open, so the search must go far back for the first.
fn history(plans: usize, commits: usize) -> Project {
    let mut files = Vec::new();
    for commit in 0..commits {
        let mut text = format!("Revision {commit}\n\n");
        for task in 1..=TASKS {
            let mark = if task <= commit % TASKS { 'x' } else { ' ' };
            text += &format!("- [{mark}] T{task:03} Step {task}\n");
        }
        files.push((format!("specs/{:03}-part/tasks.md", commit * plans / commits), text));
    }
    let steps: Vec<[(&str, &str); 1]> = files.iter().map(|(path, text)| [(&**path, &**text)]).collect();
    let project = Project::new(&[]);
    project.import_history(&Vec::from_iter(steps.iter().map(|step| &step[..])));
    project.git("reset -q --hard");
    project
}

/// The medians of the first run after a commit, and of the second.
fn times(project: &Project) -> [f64; 2] {
    let (mut first, mut second) = (Vec::new(), Vec::new());
    for _ in 0..RUNS {
        project.commit();
        first.push(planls_time(project, "status"));
        second.push(planls_time(project, "status"));
    }
    [median_of(first), median_of(second)]
}

pub fn tenfold() {
    println!("| Plans | Commits | `status` after a commit | Ratio | `status` again | Ratio |");
    println!("|---|---|---|---|---|---|");
    let mut base = None;
    for (plans, commits) in [(50, 1000), (500, 1000), (50, 10_000), (500, 10_000)] {
        let [first, second] = times(&history(plans, commits));
        let [first_base, second_base] = *base.get_or_insert([first, second]);
        let (first_ratio, second_ratio) = (first / first_base, second / second_base);
        println!(
            "| {plans} | {commits} | {first:.1} ms | {first_ratio:.1} | {second:.1} ms | {second_ratio:.1} |"
        );
    }
}
