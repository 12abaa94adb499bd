//! An edit of several files whose process is killed between two of them.
#![cfg(unix)]

use std::fs::File;
use std::process::Child;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::protocol::serve;
use crate::support::client::full_capabilities;
use crate::support::{Project, assert_contains};

const TASKS: &str = "specs/001-cart/tasks.md";
const PLAN: &str = "specs/001-cart/plan.md";
const SPEC: &str = "specs/001-cart/spec.md";
const JOURNAL: &str = "specs/001-cart/.tasks.md.planls-journal";
/// Two ids change places, so an edit that is made twice shows.
const BEFORE: [(&str, &str); 3] =
    [(PLAN, "Start with T002.\n"), (SPEC, "End with T001.\n"), (TASKS, "- [ ] T002 Add\n- [ ] T001 Pay\n")];
const STOPPED: &str = "was stopped half way";

/// A `renumber` that has written the task list and `plan.md`, and the lock that keeps it from `spec.md`.
fn held_up(project: &Project) -> (Child, File) {
    let lock = File::open(project.root.join(SPEC)).unwrap();
    lock.lock().unwrap();
    let child = project.command("renumber").spawn().unwrap();
    let started = Instant::now();
    while project.read(PLAN) != "Start with T001.\n" {
        assert!(started.elapsed() < Duration::from_secs(60), "renumber wrote nothing");
        std::thread::sleep(Duration::from_millis(5));
    }
    (child, lock)
}

fn half_renumbered() -> Project {
    let project = Project::new(&BEFORE);
    let (mut child, _lock) = held_up(&project);
    child.kill().unwrap();
    child.wait().unwrap();
    project
}

#[test]
fn the_next_edit_finishes_it() {
    for (command, exit_code) in [("renumber", 0), ("done T001", 0), ("add Ship", 0), ("done T009", 1)] {
        let project = half_renumbered();
        project.write(TASKS, project.read(TASKS).replace("[ ] T002", "[x] T002"));
        let err = project.run(command).exits(exit_code).err;
        assert_contains(&err, &format!("{STOPPED}, and is now finished in {SPEC}"));
        assert_eq!(err.matches(STOPPED).count(), 1, "{err}");
        assert_eq!([project.read(PLAN), project.read(SPEC)], ["Start with T001.\n", "End with T002.\n"]);
        assert_eq!(project.files(), [PLAN, SPEC, TASKS]);
    }
}

#[test]
fn a_command_that_writes_nothing_says_so() {
    let project = half_renumbered();
    for command in ["check", "status", "next", "list", "show T001", "graph", "renumber --dry-run"] {
        let err = project.run(command).err;
        assert_contains(&err, &format!("`planls renumber --file {TASKS}`"));
        assert_eq!(err.matches(STOPPED).count(), 1, "{command}: {err}");
    }
    assert_eq!(project.read(SPEC), "End with T001.\n");
}

#[test]
fn an_editor_is_told() {
    let project = half_renumbered();
    let mut client = serve(&project, true, full_capabilities());
    client.open(TASKS, &project.read(TASKS));
    assert_contains(&client.wait_for_method("window/showMessage").to_string(), STOPPED);
}

#[test]
fn an_edit_that_is_still_running_is_no_stopped_one() {
    let project = Project::new(&BEFORE);
    let (mut child, lock) = held_up(&project);
    assert_eq!(project.run("status").exits(0).err, "");
    drop(lock);
    assert!(child.wait().unwrap().success());
    assert_eq!(project.files(), [PLAN, SPEC, TASKS]);
}

#[test]
fn a_file_that_has_changed_since_is_left_to_the_user() {
    let project = half_renumbered();
    project.write(SPEC, "# Cart\nEnd with T001.\n");
    let err = project.run("renumber").exits(0).err;
    assert_contains(&err, &format!("check by hand that {SPEC} has “End with T002.” near line 1"));
    assert_eq!(project.read(SPEC), "# Cart\nEnd with T001.\n");

    let project = half_renumbered();
    project.write(TASKS, "- [ ] T001 Other work\n");
    assert_contains(&project.run("renumber").exits(0).err, &format!("check that the ids in {PLAN}, {SPEC}"));
    assert_eq!(project.read(SPEC), "End with T001.\n");
}

#[test]
fn an_edit_that_wrote_no_file_is_dropped() {
    let project = half_renumbered();
    for (path, text) in BEFORE {
        project.write(path, text);
    }
    assert_eq!(project.run("done T002").exits(0).err, "");
    assert_eq!([project.read(PLAN), project.read(SPEC)], ["Start with T002.\n", "End with T001.\n"]);
    assert_eq!(project.files(), [PLAN, SPEC, TASKS]);
}

#[test]
fn a_journal_reaches_only_the_files_of_its_plan_and_a_later_version_is_kept() {
    let project = half_renumbered();
    project.write("README.md", "End with T001.\n");
    let mut journal: Value = serde_json::from_str(&project.read(JOURNAL)).unwrap();
    journal["companions"][1]["path"] = json!("../../README.md");
    project.write(JOURNAL, journal.to_string());
    project.run("renumber").exits(0);
    assert_eq!(project.read("README.md"), "End with T001.\n");

    project.write(JOURNAL, r#"{"version": 2}"#);
    assert_contains(&project.run("done T001").exits(2).err, "upgrade planls");
    assert_eq!(project.read(JOURNAL), r#"{"version": 2}"#);
}
