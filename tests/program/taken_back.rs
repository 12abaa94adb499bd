//! `check --since` after work was reopened or reverted on purpose.

use crate::support::{NO_FINDINGS, Project};

const PRE_COMMIT: &str = "check --strict --since HEAD --and-deleted";
const PLAN: &str = "- [x] Order parts\n- [x] Paint the logo\n- [ ] Ship it\n";

fn committed(path: &str, text: &str) -> Project {
    let project = Project::new(&[(path, text)]);
    project.commit();
    project.git("tag base");
    project
}

#[test]
fn a_task_that_planls_reopened_has_lost_no_tick() {
    for (path, text) in [
        ("tasks.md", PLAN),
        ("tasks.md", "- [ ] Brand it\n  - [ ] Order parts\n  - [x] Paint the logo\n"),
        ("tasks.md", "- [x] Paint the logo\n  - [x] Buy a brush\n  - [x] Mix the colours\n"),
        ("specs/001-shop/tasks.md", "- [x] T001 Paint the logo\n  - [x] It is blue\n- [ ] T002 Ship it\n"),
        (".kiro/specs/shop/tasks.md", "- [ ] 1. Brand it\n  - [x] 1.1 Paint the logo\n- [ ] 2. Ship it\n"),
        (
            "fix_plan.md",
            "## Progress\n- [ ] Ship it\n\n## Completed\n- [x] Paint the logo\n  - [x] Buy a brush\n",
        ),
    ] {
        let project = committed(path, text);
        project.run("reopen 'Paint the logo'").exits(0);
        assert_ne!(project.read(path), text);
        assert_eq!(project.check(&format!("--since HEAD --and-deleted {path}")), project.check(""), "{text}");
        project.commit();
        assert_eq!(project.check("--since base"), project.check(""), "{text}");
    }
}

#[test]
fn a_tick_that_is_lost_beside_or_after_a_reopening_is_reported() {
    let project = committed("tasks.md", PLAN);
    project.run("reopen logo").exits(0);
    project.run(&format!("{PRE_COMMIT} tasks.md")).exits(0);
    project.write("tasks.md", PLAN.replace("[x]", "[ ]"));
    assert_eq!(project.check("--since base"), ["tasks.md:1 lost-tick"]);
    project.run("done logo").exits(0);
    project.write("tasks.md", PLAN.replace("[x]", "[ ]"));
    project.run("status").exits(0);
    assert_eq!(project.check("--since base"), ["tasks.md:1 lost-tick", "tasks.md:2 lost-tick"]);
}

/// The last commit, `base`, ticks the logo, and adds a task and a plan.
fn with_work_to_revert() -> Project {
    let project = Project::new(&[("tasks.md", "- [x] Order parts\n\nThen:\n\n- [ ] Paint the logo\n")]);
    project.commit();
    project.write("tasks.md", "- [x] Order parts\n\nThen:\n\n- [x] Paint the logo\n- [ ] Let it dry\n");
    project.write("docs/tasks.md", "- [ ] Describe the colours\n");
    project.commit();
    project.git("tag base");
    project
}

#[test]
fn what_a_revert_takes_back_is_not_lost() {
    for message in [None, Some("Revert \"Paint\" (#7)"), Some("revert(logo): too blue")] {
        let project = with_work_to_revert();
        project.git("revert --no-commit HEAD");
        project.run(&format!("{PRE_COMMIT} tasks.md")).exits(0);
        match message {
            Some(message) => project.git(&format!("commit -q -m '{message}'")),
            None => project.git("commit -q --no-edit"),
        };
        assert_eq!(project.check("--since base"), NO_FINDINGS, "{message:?}");
        project.git("commit -q --amend -m 'Merge it badly'");
        assert_eq!(project.check("--since base").len(), 3);
    }
}

#[test]
fn a_merge_that_is_not_committed_yet_brings_its_reverts() {
    let project = with_work_to_revert();
    project.git("switch -q -c undo");
    project.git("revert --no-edit HEAD");
    project.git("switch -q -");
    project.git("merge -q --no-ff --no-commit undo");
    assert_eq!(project.check("--since HEAD"), NO_FINDINGS);
    project.git("merge --quit");
    assert_eq!(project.check("--since HEAD").len(), 3);
}

#[test]
fn a_tick_that_is_lost_before_or_after_a_revert_is_reported() {
    for steps in [["lose", "revert"], ["revert", "lose"]] {
        let project = with_work_to_revert();
        for step in steps {
            if step == "revert" {
                project.git("revert --no-edit base");
            } else {
                project.write("tasks.md", project.read("tasks.md").replace("[x] Order", "[ ] Order"));
                project.commit();
            }
        }
        assert_eq!(project.check("--since base"), ["tasks.md:1 lost-tick"], "{steps:?}");
    }
}
