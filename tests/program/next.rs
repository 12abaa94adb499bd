//! `next`, and that `status` and `claim --next` agree with it.

use indoc::indoc;
use serde_json::json;

use crate::support::{Project, each};

const FEATURE: &str = indoc! {"
    ## Phase 1: Setup
    - [ ] T001 [P] Linter
    - [ ] T002 [P] Formatter
    - [ ] T003 Release
"};

const WAVES: &str = indoc! {r#"
    - [ ] 1. Write
    - [ ] 2. Read

    ## Task Dependency Graph

    ```json
    {"waves": [{"id": 0, "tasks": ["1"]}, {"id": 1, "tasks": ["2"]}]}
    ```
"#};

#[test]
fn next_follows_the_implied_order_unless_all_is_asked_for() {
    let project = Project::new(&[("specs/001-a/tasks.md", FEATURE)]);
    let next = project.run("next --format json").json();
    assert_eq!(each(&next["items"], "id"), ["T001", "T002"]);
    assert_eq!(next["items"][1]["parallel"], true);
    let all = project.run("next --all --format json").json();
    assert_eq!(each(&all["items"], "id"), ["T001", "T002", "T003"]);
    assert_eq!(all["items"][2]["parallel"], false);
}

#[test]
fn a_limit_holds_over_all_plans() {
    let project = Project::new(&[("specs/001-a/tasks.md", FEATURE), ("specs/002-b/tasks.md", FEATURE)]);
    assert_eq!(project.run("next --limit 1").out, "specs/001-a/tasks.md:2  T001 Linter\n");
    let next = project.run("next --limit 3 --format json").json();
    assert_eq!(each(&next["items"], "id"), ["T001", "T002", "T001"]);
    assert_eq!(next["more"], 1);
    project.run("next --limit 0").exits(2);
}

#[test]
fn claim_next_waits_for_the_wave_unless_all_is_asked_for() {
    let project = Project::new(&[(".kiro/specs/a/tasks.md", WAVES)]);
    project.run("claim --next").exits(0);
    let reason = "task 1 “Write” is in progress; 1 more task has to wait";
    assert!(project.run("claim --next").exits(1).err.contains(reason));
    assert_eq!(project.run("next").out, format!("Nothing can start now.\n  .kiro/specs/a: {reason}\n"));
    let waiting = json!([{ "path": ".kiro/specs/a", "reason": reason }]);
    assert_eq!(project.run("next --format json").json()["waiting"], waiting);
    assert_eq!(project.run("claim --next --all --format json").json()["item"]["id"], "2");
}

#[test]
fn a_parent_whose_children_are_done_is_listed_apart() {
    let tasks = indoc! {"
        - [ ] 1. Store
        - [x] 1.1 Write
        - [ ] 2. Ship
    "};
    let next = Project::new(&[(".kiro/specs/a/tasks.md", tasks)]).run("next --format json").json();
    assert_eq!(each(&next["items"], "id"), ["2"]);
    assert_eq!(each(&next["to_tick"], "id"), ["1"]);
}

#[test]
fn a_template_is_listed_and_offered_only_when_it_is_named() {
    let project = Project::new(&[
        ("templates/fix_plan.md", "- [ ] Your first task\n"),
        ("archive/fix_plan.md", "- [ ] Last year's task\n"),
        ("specs/000-template/tasks.md", "- [ ] T001 Describe the task\n"),
        ("openspec/changes/templates/tasks.md", "- [ ] 1.1 Render\n"),
    ]);
    let status = project.run("status --format json").json();
    assert_eq!(each(&status["plans"], "path").len(), 4);
    assert_eq!(status["recommended"], "openspec/changes/templates");
    assert_eq!(each(&project.run("next --format json").json()["items"], "title"), ["Render"]);
    let named = project.run("next templates --format json").json();
    assert_eq!(each(&named["items"], "title"), ["Your first task"]);
}

#[test]
fn a_superpowers_plan_is_not_begun_again_once_its_ledger_is_deleted() {
    let plan = "docs/superpowers/plans/cart.md";
    let project = Project::new(&[(plan, "### Task 1: Add the totals\n- [ ] Write the test\n")]);
    project.set_age(plan, std::time::Duration::from_secs(60));
    project.run("next").prints("Add the totals");
    project.write(".superpowers/sdd/.gitignore", "*\n");
    assert!(!project.run("next").out.contains("Add the totals"));
    project.run(&format!("next {plan}")).prints("Add the totals");
}
