//! `init --git` and `merge`, under real git.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::support::client::{Client, full_capabilities};
use crate::support::{PLANLS, Project, Run};

const PLAN: &str = "specs/001-search/tasks.md";
const BASE: &str = "- [ ] T001 Index\n- [ ] T002 Rank the hits\n- [ ] T003 Show\n";
const OURS: &str = "- [x] T001 Index\n- [ ] T002 Rank the hits\n";
const THEIRS: &str = "- [ ] T001 Index\n- [x] T002 Rank the hits\n- [ ] T003 Show\n";
const BOTH: &str = "- [x] T001 Index\n- [x] T002 Rank the hits\n";

/// Runs git with `programs` first on the PATH.
fn git_with(project: &Project, programs: &Path, line: &str) -> Run {
    let usual = std::env::var_os("PATH").unwrap();
    let path = std::iter::once(programs.to_owned()).chain(std::env::split_paths(&usual));
    let mut git = Command::new("git");
    git.args(["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]);
    git.args(line.split(' ')).current_dir(&project.root).env("PATH", std::env::join_paths(path).unwrap());
    git.output().unwrap().into()
}

fn git(project: &Project, line: &str) -> Run {
    git_with(project, Path::new(PLANLS).parent().unwrap(), line)
}

/// A repository that has `ours` checked out, and `theirs` on the branch `topic`.
fn diverged(path: &str, [base, ours, theirs]: [&str; 3], set_up: bool) -> Project {
    let project = Project::new(&[(path, base)]);
    project.commit();
    if set_up {
        project.run("init --git").exits(0);
        project.commit();
    }
    project.git("checkout -q -b topic");
    project.write(path, theirs);
    project.commit();
    project.git("checkout -q -");
    project.write(path, ours);
    project.commit();
    project
}

#[test]
fn the_driver_serves_merges_rebases_cherry_picks_and_stashes() {
    for command in ["merge --no-edit topic", "rebase topic", "cherry-pick topic"] {
        let project = diverged(PLAN, [BASE, OURS, THEIRS], true);
        git(&project, command).exits(0);
        assert_eq!(project.read(PLAN), BOTH, "{command}");
    }
    let project = diverged(PLAN, [BASE, OURS, THEIRS], true);
    project.git("reset -q HEAD~");
    project.git("stash -q");
    project.git("checkout -q topic");
    git(&project, "stash pop").exits(0);
    assert_eq!(project.read(PLAN), BOTH);
}

#[test]
fn a_conflict_that_is_left_stops_the_merge_and_stays() {
    let project =
        diverged(PLAN, [BASE, &OURS.replace("hits", "notes"), &THEIRS.replace("hits", "files")], true);
    let run = git(&project, "merge topic").exits(1);
    assert!(run.err.contains("specs/001-search/tasks.md:2: the two sides disagree"), "{}", run.err);
    let marked = "- [x] T001 Index\n<<<<<<< ours\n- [ ] T002 Rank the notes\n=======\n- [x] T002 Rank the files\n>>>>>>> theirs\n";
    assert_eq!(project.read(PLAN), marked);
    let report = project.run(&format!("merge {PLAN} --format json")).exits(1).json();
    assert_eq!(report["conflicts"], json!([{ "line": 2, "title": "- [ ] T002 Rank the notes" }]));
    assert_eq!(project.read(PLAN), marked);
}

#[test]
fn without_the_driver_git_merges_as_before_and_the_command_finishes_it() {
    let project = diverged(PLAN, [BASE, OURS, THEIRS], true);
    project.git("config --unset merge.planls.driver");
    git(&project, "merge topic").exits(1);
    let marked = project.read(PLAN);
    assert!(project.run(&format!("merge {PLAN} --dry-run")).exits(0).out.contains("-<<<<<<< HEAD"));
    assert_eq!(project.read(PLAN), marked);
    project.run(&format!("merge {PLAN}")).exits(0);
    assert_eq!(project.read(PLAN), BOTH, "only the index shows that T003 was removed");
}

#[test]
fn an_edit_beside_the_markers_survives() {
    let project = diverged(PLAN, [BASE, OURS, THEIRS], false);
    git(&project, "merge topic").exits(1);
    project.write(PLAN, format!("# Tasks\n\n{}", project.read(PLAN)));
    project.run(&format!("merge {PLAN}")).exits(0);
    assert_eq!(project.read(PLAN), format!("# Tasks\n\n{BOTH}"));
}

#[test]
fn the_quick_fix_takes_its_base_from_the_index() {
    let project =
        diverged(PLAN, [BASE, &OURS.replace("hits", "notes"), &THEIRS.replace("hits", "files")], false);
    git(&project, "merge topic").exits(1);
    let mut client = Client::start(project.command("lsp"), &project.root, true, full_capabilities());
    client.open(PLAN, &project.read(PLAN));
    client.expect_rules(PLAN, &["merge-conflict"]);
    // Git answers after the first diagnostics, and only the base shows that two titles are one task.
    let deadline = Instant::now() + Duration::from_secs(60);
    while client.ask("codeAction", PLAN, (1, 0))[0]["title"] != "Merge both sides by item, leaving 1 conflict"
    {
        assert!(Instant::now() < deadline, "{}", client.ask("codeAction", PLAN, (1, 0)));
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[cfg(unix)]
#[test]
fn a_planls_that_is_missing_or_too_old_leaves_both_sides_in_the_file() {
    use std::os::unix::fs::PermissionsExt;
    for code in [127, 2] {
        let programs = Project::new(&[("planls", &format!("#!/bin/sh\nexit {code}\n"))]);
        std::fs::set_permissions(programs.root.join("planls"), PermissionsExt::from_mode(0o755)).unwrap();
        let project = diverged(PLAN, [BASE, OURS, THEIRS], true);
        git_with(&project, &programs.root, "merge topic").exits(1);
        assert_eq!(project.read(PLAN), format!("<<<<<<< ours\n{OURS}=======\n{THEIRS}>>>>>>> theirs\n"));
    }
}

#[test]
fn what_is_no_plan_or_no_text_gets_gits_own_merge() {
    let project = Project::new(&[("base", BASE), ("ours", OURS), ("theirs", THEIRS)]);
    project.run("merge base ours theirs notes.md --dry-run").exits(1);
    assert_eq!(project.read("ours"), OURS);
    assert_eq!(
        project.run("merge base ours theirs notes.md --format json").exits(1).json()["by_item"],
        false
    );
    assert!(project.read("ours").starts_with("<<<<<<< ours\n"));

    project.write("base", b"- [ ] caf\xe9\n\n- [ ] b\n");
    project.write("ours", b"- [x] caf\xe9\n\n- [ ] b\n");
    project.write("theirs", b"- [ ] caf\xe9\n\n- [x] b\n");
    project.run("merge base ours theirs tasks.md").exits(0);
    assert_eq!(std::fs::read(project.root.join("ours")).unwrap(), b"- [x] caf\xe9\n\n- [x] b\n");
    project.run("merge base ours").exits(2);
}

#[test]
fn init_adds_what_is_missing_once() {
    let project = Project::new(&[(".gitattributes", "*.png binary"), ("my app/TASKS.md", BASE)]);
    assert!(project.run("init --git").exits(2).err.contains("needs a repository"));
    project.commit();
    assert!(project.run("init --git --dry-run").exits(0).out.contains("+fix_plan.md merge=planls\n"));
    assert_eq!(project.read(".gitattributes"), "*.png binary");
    assert!(!project.read(".git/config").contains("planls"));

    assert!(project.run("init").exits(0).out.contains("git config merge.planls.driver"));
    assert!(project.read(".gitattributes").starts_with("*.png binary\n"));
    for path in ["my app/TASKS.md", ".ralph/fix_plan.md", "app/.kiro/specs/a/tasks.md", ".ac/plans/a/plan.md"]
    {
        assert_eq!(project.git(&format!("check-attr merge '{path}'")), format!("{path}: merge: planls\n"));
    }
    assert_eq!(project.run("init --git --format json").exits(0).json()["changed"], false);
}
