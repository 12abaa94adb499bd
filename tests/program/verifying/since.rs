//! `verify --since`, with which CI checks every tick of a pull request.

use std::process::Command;

use super::{PLAN, project, run, runs, script, set};
use crate::support::{PLANLS, Project, Run, assert_contains, each};

const TASKS: &str = "\
- [x] T001 Run `pytest old` and confirm it passes
- [ ] T002 Run `pytest good` and confirm it passes
- [ ] T003 Run `pytest bad` and confirm it passes
- [ ] T004 Run `pytest good` and confirm it still passes
- [ ] T005 Add `tests/sum.py`
";

fn branch() -> Project {
    let project = project(TASKS);
    script(&project, "../bin/pytest", "echo $1 >> ../runs; test $1 = good");
    set(&project, "planls.allow", "pytest");
    project.git("branch -M main");
    project.git("checkout -qb work");
    project
}

fn tick(project: &Project, id: &str) {
    project.write(PLAN, project.read(PLAN).replace(&format!("[ ] {id}"), &format!("[x] {id}")));
}

#[test]
fn each_check_of_the_new_ticks_runs_once() {
    let project = branch();
    tick(&project, "T002");
    project.commit();
    tick(&project, "T004");
    let report = run(&project, "verify --since main --format json").exits(0).json();
    assert_eq!(report["checks"][0]["tasks"], serde_json::json!(["T002", "T004"]));
    assert_eq!(project.read("../runs"), "good\n");

    run(&project, "done T003 --unverified --note later").exits(0);
    run(&project, "verify --since main").exits(1).prints("`pytest bad` failed").prints("a check of T003");
    run(&project, "verify --since nowhere").exits(2).complains("nowhere");
}

#[test]
fn a_tick_without_its_file_fails() {
    let project = branch();
    tick(&project, "T005");
    run(&project, "verify --since main").exits(1).prints("`tests/sum.py`, which does not exist");
    assert_eq!(runs(&project), 0);
}

#[test]
fn a_tick_in_a_new_plan_an_archive_or_a_deletion_counts() {
    let project = branch();
    project.write(
        "TASKS.md",
        "# Tasks\n\n## P1\n\n- [ ] Run `pytest deleted` and confirm it passes\n- [ ] Rest\n",
    );
    project.write("openspec/changes/sum/tasks.md", "## 1. Test\n\n- [ ] 1.1 Run `pytest archived`\n");
    project.commit();
    project.write("TASKS.md", "# Tasks\n\n## P1\n\n- [ ] Rest\n");
    std::fs::remove_dir_all(project.root.join("openspec/changes/sum")).unwrap();
    project.write(
        "openspec/changes/archive/2026-01-05-sum/tasks.md",
        "## 1. Test\n\n- [x] 1.1 Run `pytest archived`\n",
    );
    project.write("specs/002-new/tasks.md", "- [x] T001 Run `pytest new`\n");
    let report = run(&project, "verify --since HEAD --format json").exits(1).json();
    let mut commands = each(&report["checks"], "command");
    commands.sort();
    assert_eq!(commands, ["pytest archived", "pytest deleted", "pytest new"]);
}

#[test]
fn the_manuals_recipe_reviews_and_checks_a_branch() {
    let manual = include_str!("../../../docs/ci.md").replace('\r', "");
    let recipe = manual.split("## GitHub Actions").nth(1).unwrap().split("```").nth(1).unwrap();
    let mut commands = String::from("set -e\n");
    for line in recipe.lines().map(|line| line.trim_start().trim_start_matches("- run: ")) {
        if line.starts_with("planls ") || line.starts_with("git ") {
            commands += &format!("{line}\n");
        }
    }
    let project = branch();
    script(&project, "../bin/npm", "test -f fixed");
    std::os::unix::fs::symlink(PLANLS, project.root.join("../bin/planls")).unwrap();
    tick(&project, "T002");
    let job = || {
        let path = format!("{}:{}", project.sibling("bin").root.display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell.args(["-c", &commands]).current_dir(&project.root);
        shell.envs([("PATH", path.as_str()), ("BASE", "main"), ("GITHUB_STEP_SUMMARY", "../summary")]);
        Run::from(shell.output().unwrap())
    };
    job().exits(1).prints("`npm test` failed");
    assert_contains(&project.read("../summary"), "T002");
    project.write("fixed", "");
    job().exits(0);
}
