//! What planls says of the corpus.

use std::collections::BTreeSet;

use regex::Regex;

use super::{Plan, everything, plans, root, task_lines};
use crate::support::{Project, each};

pub fn shipped() {
    let project = Project::copy_of(&root().join("lifecycle/pokanop+ai/examples/dark-mode-toggle"));
    std::fs::remove_file(project.root.join("retro.md")).unwrap();
    let status = project.run("status --format json").json();
    assert_eq!(each(&status["plans"], "stage"), ["Shipped"]);
}

/// Model-labelled: each was read against its file. Those of `scripts` are in a sample with deliberate mistakes.
const TRUE_FAULTS: &[&str] = &[
    "scripts:75 multiple-in-progress",
    "scripts:81 blocked-missing-note",
    "scripts:81 missing-field",
    "scripts:82 backward-dependency",
    "scripts:86 skipped-missing-note",
    "scripts:92 missing-requirements",
    "scripts:114 unreferenced-requirement",
    "interactive-mode:1 missing-prd",
    "interactive-command-history:1 missing-prd",
    "interactive-command-history:7 statistics-drift",
    "interactive-command-history:15 missing-field",
    "interactive-command-history:15 missing-requirements",
];

pub fn findings() {
    let project = Project::copy_of(&root());
    let checked = project.run(&format!("check --format json {}", everything(&project))).json();
    let mut reported = Vec::new();
    for finding in checked["findings"].as_array().unwrap() {
        if finding["severity"] == "error" || finding["severity"] == "warning" {
            let folder = finding["path"].as_str().unwrap().rsplit('/').nth(1).unwrap();
            let rule = finding["rule"].as_str().unwrap();
            reported.push(format!("{folder}:{} {rule}", finding["line"]));
        }
    }
    assert_eq!(reported, TRUE_FAULTS);
}

pub fn counts() {
    let project = Project::copy_of(&root());
    let plans = plans(&project);

    let main_file = Regex::new(r"(?i)(tasks|fix_plan)\.md$|\.ac/plans/[^.]*\.md$").unwrap();
    let expected: BTreeSet<String> =
        project.files().into_iter().filter(|file| main_file.is_match(file)).collect();
    let found: BTreeSet<String> = plans.iter().map(|plan| plan.main_file.clone()).collect();
    assert_eq!(found, expected);

    let step = Regex::new(r"(?m)^(### |\*\*)Step [0-9]").unwrap();
    for Plan { main_file, dialect, status } in plans {
        // The corpus has a folder for each dialect.
        let folder = main_file.split('/').next().unwrap();
        let unsorted = if main_file == "other/tasksmd+tasks.md/TASKS.md" { "tasks-md" } else { "checklist" };
        assert_eq!(dialect, folder.replace("other", unsorted), "{main_file}");

        let text = project.read(&main_file);
        if dialect == "ac" {
            let steps = step.find_iter(&text).count();
            assert_eq!(status["counts"]["total"], steps, "{main_file}");
            continue;
        }
        let tasks = task_lines(&text, &dialect);
        let done = tasks.iter().filter(|task| task.is_done()).count();
        assert_eq!(status["counts"]["total"], tasks.len(), "{main_file}");
        assert_eq!(status["counts"]["completed"], done, "{main_file}");
    }
}
