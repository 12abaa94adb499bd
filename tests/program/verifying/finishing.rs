//! When `done` ticks a task, and when a pass still counts.

use serde_json::json;

use super::{PLAN, TASKS, call_tool, checked_project, project, refusal, run, runs, script, set};
use crate::support::{Project, assert_contains, each};

fn passing_project() -> Project {
    let project = checked_project();
    project.write("sum.txt", "4\n");
    project
}

fn result(project: &Project) -> String {
    each(&project.run("show T001 --format json").json()["checks"], "result").join(" ")
}

#[test]
fn a_failing_check_leaves_the_plan_and_the_claim() {
    let project = checked_project();
    project.run("claim T001").exits(0);
    let claimed = project.read(PLAN);
    project
        .run("done T001")
        .exits(1)
        .complains("is not ticked")
        .complains("exited with code 1")
        .complains("| comparing");
    assert_eq!(project.read(PLAN), claimed);
    project.run("list --mine").prints("T001");
    assert_eq!(result(&project), "failed");

    project.write("sum.txt", "4\n");
    assert_eq!(result(&project), "due");
    project.run("done T001").exits(0).prints("Done: ").complains("passed in");
    assert_contains(&project.read(PLAN), "[X] T001");
}

#[test]
fn a_pass_outlasts_ticks_and_commits() {
    let project = passing_project();
    project.write("new file\n\"é\".txt", "untracked");
    std::os::unix::fs::symlink("sum.txt", project.root.join("link")).unwrap();
    project.run("verify").exits(0);
    project.write("specs/001-sum/spec.md", "More words");
    project.commit();
    project.run("done T001").exits(0);
    assert_eq!(runs(&project), 1);
    project.run("verify").exits(0);
    assert_eq!(runs(&project), 2);
}

#[test]
fn any_change_to_the_code_voids_a_pass() {
    let project = passing_project();
    project.write(".gitignore", "built\n");
    project.write("old.txt", "old");
    project.commit();
    let changes: [&dyn Fn(); 7] = [
        &|| project.write("old.txt", "new"),
        &|| project.write("old.txt", "wen"),
        &|| project.write("untracked.txt", "a"),
        &|| project.write("untracked.txt", "b"),
        &|| std::fs::remove_file(project.root.join("old.txt")).unwrap(),
        &|| project.write("README.md", "A test may read this"),
        &|| project.write("specs/001-sum/contracts/api.json", "{}"),
    ];
    for (number, change) in changes.iter().enumerate() {
        project.run("verify").exits(0);
        project.write("built", number.to_string());
        assert_eq!(result(&project), "passed", "{number}");
        change();
        assert_eq!(result(&project), "due", "{number}");
    }
}

#[test]
fn a_pass_counts_only_in_its_worktree_and_for_its_command() {
    let project = passing_project();
    project.commit();
    project.run("verify").exits(0);
    project.git("worktree add -q nested");
    assert_eq!((result(&project), result(&project.folder("nested"))), ("passed".into(), "due".into()));
    project.git("config planls.verify true");
    assert_eq!(result(&project), "due");
}

#[test]
fn a_change_in_a_submodule_voids_a_pass_and_its_plans_are_checked() {
    let project = passing_project();
    let inner = project.sibling("inner");
    inner.write("tasks.md", "- [ ] Tidy the shelf\n");
    inner.commit();
    project.git("-c protocol.file.allow=always submodule add -q ../inner inner");
    project.run("done shelf --file inner/tasks.md").exits(0).complains("passed in");
    assert_eq!(result(&project), "passed");
    project.write("inner/code.txt", "new");
    assert_eq!(result(&project), "due");
}

#[test]
fn what_a_check_writes_itself_does_not_void_its_pass() {
    let project = project(TASKS);
    set(&project, "planls.verify", "echo $$ >> report.xml");
    project.run("verify").exits(0);
    assert_eq!(result(&project), "passed");
    project.run("verify").exits(0);
    assert_eq!((result(&project), project.read("report.xml").lines().count()), ("passed".into(), 2));
    project.git("config planls.verify 'echo built > bundle.js'");
    project.run("verify").exits(0).complains("bundle.js changed while the checks ran");
    assert_eq!(result(&project), "passed");
}

#[test]
fn an_edit_during_the_run_is_checked_too() {
    let project = project(TASKS);
    set(&project, "planls.verify", "grep -x 5 sum.txt && echo 6 > sum.txt");
    project.run("done T001").exits(1).complains("exited with code 1");
    project.git("config planls.verify 'echo more >> sum.txt'");
    project.run("done T001").exits(1).complains("sum.txt changed again");
    project.git("config planls.verify 'test ! -e new.py && touch new.py'");
    project.run("done T001").exits(1).complains("exited with code 1");
    project.git("config planls.verify 'echo more >> new.py'");
    project.run("done T001").exits(1).complains("new.py changed again");
    assert_eq!(project.read(PLAN), TASKS);
}

#[test]
fn the_task_is_found_again_after_lines_have_moved_during_the_run() {
    let project = project(TASKS);
    project.write("../longer.md", format!("- [ ] T000 Think\n{TASKS}"));
    set(&project, "planls.verify", &format!("cp ../longer.md {PLAN}"));
    project.run(&format!("done {PLAN}:1")).exits(0);
    assert_contains(&project.read(PLAN), "- [ ] T000 Think\n- [X] T001 Add up");
}

#[test]
fn a_task_that_gains_a_check_or_is_reworded_during_the_run_is_not_ticked() {
    for text in ["- [ ] T001 Add up two numbers\n  - Verify: `make test`\n", "- [ ] T001 Multiply them\n"] {
        let project = project(TASKS);
        project.write("../other.md", text);
        set(&project, "planls.verify", &format!("cp ../other.md {PLAN}"));
        project.run("done T001").exits(1).complains("it changed while its checks ran");
        assert_eq!(project.read(PLAN), text);
    }
}

#[test]
fn the_mcp_tool_looks_for_a_pass_and_runs_nothing() {
    let project = checked_project();
    let done = || call_tool(&project, "done", json!({ "item": "T001" }));
    assert_contains(
        refusal(&done()),
        &format!("has not been run by planls yet. Run `planls verify T001 --file {PLAN}`"),
    );
    project.run(&format!("verify T001 --file {PLAN}")).exits(1);
    assert_contains(refusal(&done()), "failed just now");
    project.write("sum.txt", "4\n");
    project.run("verify T001").exits(0);
    project.write("sum.txt", "3\n");
    assert_contains(refusal(&done()), "passed just now, but the code has changed since");
    assert_eq!((project.read(PLAN), runs(&project)), (TASKS.to_owned(), 2));
    project.write("sum.txt", "4\n");
    assert_eq!(done()["structuredContent"]["item"]["state"], "done");
}

#[test]
fn a_pass_is_kept_where_gits_folder_cannot_be_written() {
    let project = passing_project();
    project.commit();
    project.write(".git/planls/checks-1", "a file in the folder's place");
    project.run("verify").exits(0);
    assert_eq!((result(&project), project.git("status --porcelain")), ("passed".into(), String::new()));
    project.git("add -f .planls-checks-1/*.json");
    assert_eq!(result(&project), "due");
}

#[test]
fn a_task_whose_new_file_is_missing_is_refused_with_nothing_configured() {
    let project = project(TASKS);
    project.run("claim T003").exits(0);
    project.run("done T003").exits(1).complains("`tests/sum.py`, which does not exist");
    assert_contains(refusal(&call_tool(&project, "done", json!({ "item": "T003" }))), "does not exist");
    project.run("verify T003").exits(1).prints("does not exist");
    project.run("list --mine").prints("T003");
    project.write("package/tests/sum.py", "");
    project.run("done T003").exits(0);
    assert!(!project.run("done T002").exits(0).err.contains("pytest"));
}

#[test]
fn unverified_leaves_out_the_checks_and_says_so() {
    let project = checked_project();
    project.run("done T003 --unverified").exits(2).complains("--note");
    project.run("done T003 --note seen").exits(1);
    project.run("done T003 --unverified --note 'the server is down'").exits(0);
    assert_contains(
        &project.read(PLAN),
        "- [X] T003 Add `tests/sum.py`\n  - Unverified: the server is down\n",
    );
    assert_contains(
        refusal(&call_tool(&project, "done", json!({ "item": "T001", "unverified": true }))),
        "`note`",
    );
    assert_eq!(runs(&project), 0);
}

#[test]
fn a_dry_run_and_an_edit_that_is_refused_or_needless_run_nothing() {
    let project = checked_project();
    project.write(PLAN, "- [ ] T001 Add\n  - [ ] Carry\n  - [ ] Round\n- [x] T002 Think\n");
    project.run("done T001").exits(1).complains("--all");
    project.run("done T001 --all --dry-run").exits(0).complains("has not been run by planls yet");
    project.run("done T002").exits(0);
    project.run("done T001 --criterion Carry").exits(0);
    assert_eq!(runs(&project), 0);
}

#[test]
fn no_way_to_finish_a_task_passes_by_its_check() {
    let project = project("");
    script(&project, "../bin/pytest", "exit 1");
    set(&project, "planls.allow", "pytest");
    let kiro = ".kiro/specs/sum/tasks.md";
    project.write(kiro, "- [ ] 1. Add\n  - [ ] 1.1 Run `pytest` and confirm it passes\n");
    let headings = "docs/plans/2026-01-05-sum.md";
    project.write(
        headings,
        "# Sum\n\n### Task 1: Add\n\n- [x] Write it\n- [ ] Run `pytest` and confirm it passes\n",
    );
    for (path, flags) in [(kiro, "--all"), (kiro, "--criterion pytest"), (headings, "--criterion pytest")] {
        let before = project.read(path);
        run(&project, &format!("done 1 --file {path} {flags}")).exits(1).complains("`pytest` failed");
        assert_eq!(project.read(path), before);
    }
}
