//! `init --git` and `merge`, under real git.

use std::path::Path;
use std::process::Command;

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
    // Only the base shows that two titles are one task.
    assert_eq!(
        client.ask("codeAction", PLAN, (1, 0))[0]["title"],
        "Merge both sides by item, leaving 1 conflict"
    );
}

#[test]
fn the_base_is_found_after_the_markers_were_added_or_committed() {
    for steps in [
        &["add -A"][..],
        &["add -A", "update-index --clear-resolve-undo"],
        &["commit -qam both", "reset -q --hard"],
    ] {
        let project = diverged(PLAN, [BASE, OURS, &THEIRS.replace("the hits", "all the hits")], false);
        git(&project, "merge topic").exits(1);
        for step in steps {
            project.git(step);
        }
        project.run(&format!("merge {PLAN}")).exits(0);
        assert_eq!(project.read(PLAN), BOTH.replace("the hits", "all the hits"), "{steps:?}");
    }
}

#[test]
fn with_no_base_in_git_only_the_ticks_are_merged() {
    let project = Project::new(&[(PLAN, &format!("<<<<<<< a\n{OURS}=======\n{THEIRS}>>>>>>> b\n"))]);
    project.commit();
    project.run(&format!("merge {PLAN}")).exits(1);
    assert_eq!(project.read(PLAN), format!("{BOTH}<<<<<<< ours\n=======\n- [ ] T003 Show\n>>>>>>> theirs\n"));
}

#[test]
fn the_markers_follow_gits_settings() {
    let project =
        diverged(PLAN, [BASE, &OURS.replace("hits", "notes"), &THEIRS.replace("hits", "files")], true);
    project.write(".git/info/attributes", "*.md conflict-marker-size=9\n");
    git(&project, "-c merge.conflictStyle=zdiff3 merge topic").exits(1);
    let marked = "- [x] T001 Index\n<<<<<<<<< ours\n- [ ] T002 Rank the notes\n||||||||| base\n- [ ] T002 Rank the hits\n\
        =========\n- [x] T002 Rank the files\n>>>>>>>>> theirs\n";
    assert_eq!(project.read(PLAN), marked);
    assert_eq!(project.check(""), [format!("{PLAN}:2 merge-conflict")]);
    project.run(&format!("merge {PLAN}")).exits(1);
    assert_eq!(project.read(PLAN), marked);
}

#[cfg(unix)]
#[test]
fn a_planls_that_is_missing_too_old_or_fails_to_start_leaves_both_sides_in_the_file() {
    use std::os::unix::fs::PermissionsExt;
    for code in [127, 2, 1] {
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
fn init_adds_once_what_the_conventions_in_use_need() {
    let project = Project::new(&[
        (".gitattributes", "*.png binary"),
        ("my app/TASKS.md", BASE),
        (".ralph/fix_plan.md", BASE),
        ("plans/search/tasks.md", "## Phase 1: Search\n- [ ] Index\n"),
        ("plans/search/prd.md", "# Search\n"),
    ]);
    assert!(project.run("init --git").exits(2).err.contains("needs a git repository"));
    project.commit();
    project.run("init --git --dry-run").exits(0).prints("+fix_plan.md merge=planls\n");
    assert_eq!(project.read(".gitattributes"), "*.png binary");
    assert!(!project.read(".git/config").contains("planls"));

    project.run("init").exits(0).prints("git config merge.planls.driver").prints("`-X theirs`");
    let lines = "TASKS.md merge=planls\nfix_plan.md merge=planls\ntasks.md merge=planls\n";
    assert_eq!(project.read(".gitattributes"), format!("*.png binary\n{lines}"));
    assert_eq!(project.run("init --git --format json").exits(0).json()["changed"], false);
}

#[test]
fn init_leaves_another_driver_in_place_and_says_so() {
    for attributes in [".gitattributes", "specs/.gitattributes"] {
        let project = Project::new(&[(attributes, "*.md merge=union\n"), (PLAN, BASE)]);
        project.commit();
        let run = project.run("init --git").exits(0).prints("Partly set up");
        run.complains(&format!("Git will not use planls for {PLAN}")).complains("`merge=union`");
        assert_eq!(project.git(&format!("check-attr merge {PLAN}")), format!("{PLAN}: merge: union\n"));
    }
}
