//! Plans that come, go or move as a whole.

use std::fs;

use super::{NOTHING, branched, changes, of_scope, replace};
use crate::support::{Project, each};

const TASKS: &str = "## 1. Map\n- [x] 1.1 Load the tiles\n- [ ] 1.2 Mark the nests\n";
const SPEC: &str = "### Requirement: Nests\nThe map SHALL blur each nest.\n";

fn change() -> Project {
    branched(&[("openspec/changes/map/tasks.md", TASKS), ("openspec/changes/map/specs/map/spec.md", SPEC)])
}

fn move_change(project: &Project, to: &str) {
    let to = project.root.join(to);
    fs::create_dir_all(to.parent().unwrap()).unwrap();
    fs::rename(project.root.join("openspec/changes/map"), to).unwrap();
}

#[track_caller]
fn plan_changes(project: &Project) -> String {
    each(&project.run("diff --format json").exits(0).json()["plans"], "change").join(" ")
}

#[test]
fn a_deleted_plan_loses_its_open_tasks() {
    let project = change();
    project.git("rm -rq openspec");
    assert_eq!(changes(&project), ["removed Mark the nests"]);
    project
        .run("diff --strict")
        .exits(1)
        .prints("Deleted plan openspec/changes/map/tasks.md: 2 tasks, 1 open");
}

#[test]
fn a_finished_plan_may_be_deleted() {
    let project = branched(&[("specs/001-a/tasks.md", "- [x] T001 Count\n"), ("specs/001-a/spec.md", SPEC)]);
    project.git("rm -rq specs");
    assert_eq!(of_scope(&project), NOTHING);
    assert_eq!(plan_changes(&project), "deleted");
}

#[test]
fn a_plan_that_moved_loses_nothing_whether_or_not_that_is_staged() {
    for (to, change_of_plan) in [
        ("openspec/changes/atlas", "renamed"),
        ("openspec/changes/archive/2026-03-02-map", "archived"),
        ("old/map", "renamed"),
    ] {
        let project = change();
        move_change(&project, to);
        for _ in ["unstaged", "committed"] {
            assert_eq!(changes(&project), NOTHING, "{to}");
            assert_eq!(plan_changes(&project), change_of_plan);
            project.commit();
        }
    }
}

#[test]
fn an_archive_that_git_ignores_still_holds_the_plan() {
    let project = change();
    project.write(".gitignore", "archive/\n");
    move_change(&project, "openspec/changes/archive/2026-03-02-map");
    assert_eq!(changes(&project), NOTHING);
}

#[test]
fn a_move_does_not_hide_an_edit() {
    let project = change();
    move_change(&project, "openspec/changes/archive/2026-03-02-map");
    replace(&project, "openspec/changes/archive/2026-03-02-map/specs/map/spec.md", "SHALL", "MAY");
    assert_eq!(of_scope(&project), ["requirement-changed"]);
}

#[test]
fn an_untracked_plan_is_added_and_a_template_is_nobodys_work() {
    let project = branched(&[("templates/a/tasks.md", TASKS)]);
    project.write("templates/a/tasks.md", "- [ ] Other\n");
    project.write("openspec/changes/map/tasks.md", TASKS);
    assert_eq!(changes(&project), ["added Load the tiles", "done Load the tiles", "added Mark the nests"]);
    assert_eq!(plan_changes(&project), "added");
}

#[test]
fn an_unreadable_plan_is_an_error_and_has_lost_nothing() {
    let roadmap = r#"{"tasks": [{"id": "A", "title": "Count", "status": "pending"}]}"#;
    let files = [
        ("fix_plan.md", "- [ ] Count\n"),
        (".architext/global/roadmap.json", roadmap),
        ("TODO.md", "- [ ] Feed\n"),
    ];
    let project = branched(&files);
    project.write("fix_plan.md", b"- [ ] Count \xff\n");
    project.write(".architext/global/roadmap.json", "{");
    project.write("TODO.md", "- [x] Feed\n");
    let run = project.run("diff --strict").exits(2);
    let run = run.prints("no change of scope, 1 done, 2 files that could not be compared");
    run.complains("can't compare fix_plan.md")
        .complains("not UTF-8")
        .complains("roadmap.json: This file can't be read");
}
