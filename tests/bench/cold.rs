//! Whole commands on real files, beside another tool's command on the same files.

use std::path::{Path, PathBuf};

use crate::support::{PLANLS, Project, files_below};
use crate::{command_time, is_installed};

fn corpus(dialect: &str) -> Option<PathBuf> {
    Some(Path::new(&std::env::var_os("PLANLS_CORPUS")?).join(dialect))
}

pub fn check() {
    let (Some(source), true) = (corpus("ralph"), is_installed("rumdl")) else {
        return println!("Skipped: it needs rumdl and PLANLS_CORPUS.");
    };
    let trackers = files_below(&source);
    println!("| Trackers | planls | rumdl | Times faster |\n|---|---|---|---|");
    // planls parses a repeated block once, so repeated files flatter it.
    for count in [100, trackers.len()] {
        let project = Project::new(&[]);
        for (number, tracker) in trackers.iter().cycle().take(count).enumerate() {
            project.write(&format!("{number}/fix_plan.md"), std::fs::read(source.join(tracker)).unwrap());
        }
        let ours = command_time(&project, PLANLS, &["check"]);
        let theirs = command_time(&project, "rumdl", &["check", "--no-cache", "."]);
        let different = trackers.len().min(count);
        let copies = if count > different { format!("repeated to make {count}") } else { "once each".into() };
        println!("| The {different}, {copies} | {ours:.0} ms | {theirs:.0} ms | {:.1} |", theirs / ours);
    }
}

pub fn status() {
    const CHANGES: usize = 20;
    let (Some(source), true) = (corpus("openspec"), is_installed("openspec")) else {
        return println!("Skipped: it needs openspec and PLANLS_CORPUS.");
    };
    let mut task_lists = files_below(&source);
    task_lists.retain(|file| file.ends_with("/tasks.md"));
    let project = Project::new(&[]);
    for (number, tasks) in task_lists.iter().cycle().take(CHANGES).enumerate() {
        let change = format!("openspec/changes/change-{number}");
        project.write(&format!("{change}/proposal.md"), "# Proposal\n");
        project.write(&format!("{change}/tasks.md"), std::fs::read(source.join(tasks)).unwrap());
    }
    let ours = command_time(&project, PLANLS, &["status"]);
    let theirs = command_time(&project, "openspec", &["list"]);
    println!("| Changes | planls status | openspec list | Times faster |\n|---|---|---|---|");
    println!("| {CHANGES} | {ours:.0} ms | {theirs:.0} ms | {:.1} |", theirs / ours);
}
