//! planls against rumdl and marksman, through one client on the same files: `cargo bench`.
//! A peer that is not on the PATH is left out. An argument picks the parts whose name contains it.

mod degenerate;
mod editing;
mod generate;
mod history;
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

use std::process::{Command, Stdio};
use std::time::Instant;

fn is_installed(program: &str) -> bool {
    Command::new(program)
        .arg("--version")
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()
        .is_ok_and(|status| status.success())
}

/// The median of `runs` runs, in milliseconds.
fn median(runs: usize, mut run: impl FnMut(usize)) -> f64 {
    let time = |number| {
        let start = Instant::now();
        run(number);
        start.elapsed().as_secs_f64() * 1000.0
    };
    let mut times: Vec<f64> = (0..runs).map(time).collect();
    times.sort_by(f64::total_cmp);
    times[runs / 2]
}

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let parts: [(&str, fn()); _] = [
        ("Edits against the peers", editing::against_peers),
        ("Requests", editing::requests),
        ("Endurance", editing::endurance),
        ("Hover after links", serving::hover_after_links),
        ("Deleted tree", serving::deleted_tree),
        ("Linked files", linked_files::tenfold),
        ("Ranked headings", trackers::ranked_headings),
        ("Changed plans", history::tenfold),
        ("Long history", log::tenfold),
        ("Cold check", scaling::cold_check),
        ("Scaling", scaling::tenfold),
        ("What can start", next::tenfold),
        ("Merging", merging::tenfold),
        ("Task lists", task_lists::tenfold),
        ("Degenerate inputs", degenerate::tenfold),
    ];
    for (name, part) in parts.iter().filter(|(name, _)| name.to_lowercase().contains(&filter)) {
        println!("\n### {name}\n");
        part();
    }
}
