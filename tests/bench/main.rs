//! planls against rumdl and marksman, through one client on the same files: `cargo bench`.
//! A peer that is not on the PATH is left out. An argument picks the parts whose name contains it.

mod claims;
mod cold;
mod current_plan;
mod degenerate;
mod editing;
mod generate;
mod growth;
mod history;
mod hook;
mod linked_files;
mod log;
mod merging;
mod next;
mod scaling;
mod serving;
#[path = "../support/mod.rs"]
mod support;
mod task_lists;
mod trackers;
mod typist;

use std::process::{Command, Stdio};
use std::time::Instant;

use support::Project;

fn quiet(program: &str) -> Command {
    let mut command = Command::new(program);
    command.env("OPENSPEC_TELEMETRY", "0").stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn is_installed(program: &str) -> bool {
    quiet(program).arg("--version").status().is_ok_and(|status| status.success())
}

fn milliseconds(run: impl FnOnce()) -> f64 {
    let start = Instant::now();
    run();
    start.elapsed().as_secs_f64() * 1000.0
}

fn median_of(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// The median of `runs` runs, in milliseconds.
fn median(runs: usize, mut run: impl FnMut(usize)) -> f64 {
    let mut times = Vec::new();
    for number in 0..runs {
        times.push(milliseconds(|| run(number)));
    }
    median_of(times)
}

/// The time of one run of planls, which must succeed.
fn planls_time(project: &Project, line: &str) -> f64 {
    let mut command = project.command(line);
    milliseconds(|| assert!(command.stdout(Stdio::null()).status().unwrap().success()))
}

/// The median time of planls on plans in which it may find faults.
fn median_with_faults(runs: usize, project: &Project, line: &str) -> f64 {
    let mut command = project.command(line);
    command.stdout(Stdio::null()).stderr(Stdio::null());
    median(runs, |_| assert!(matches!(command.status().unwrap().code(), Some(0 | 1))))
}

fn command_time(project: &Project, program: &str, arguments: &[&str]) -> f64 {
    let mut command = quiet(program);
    command.args(arguments).current_dir(&project.root).env("HOME", &project.root);
    median(11, |_| assert!(matches!(command.status().unwrap().code(), Some(0 | 1))))
}

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let parts: [(&str, fn()); _] = [
        ("Edits against the peers", editing::against_peers),
        ("Edits behind the disk", editing::behind_the_disk),
        ("Requests", editing::requests),
        ("Endurance", editing::endurance),
        ("Hover after links", serving::hover_after_links),
        ("Deleted tree", serving::deleted_tree),
        ("Linked files", linked_files::tenfold),
        ("Ranked headings", trackers::ranked_headings),
        ("Changed plans", history::tenfold),
        ("Long history", log::tenfold),
        ("Current plan", current_plan::tenfold),
        ("Cold check", cold::check),
        ("Cold status", cold::status),
        ("Hook", hook::against_version),
        ("Scaling", scaling::tenfold),
        ("What can start", next::tenfold),
        ("Claims", claims::against_plain_folder),
        ("Merging", merging::tenfold),
        ("Task lists", task_lists::tenfold),
        ("Degenerate inputs", degenerate::tenfold),
    ];
    for (name, part) in parts.iter().filter(|(name, _)| name.to_lowercase().contains(&filter)) {
        println!("\n### {name}\n");
        part();
    }
}
