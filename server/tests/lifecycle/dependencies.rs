use indoc::{formatdoc, indoc};

use super::{NONE, plan};

/// The ids that task 2.2 waits for when its `Depends on` is `value`.
fn waits_for(value: &str) -> String {
    let fixture = plan(&formatdoc! {"
        ## Phase 1
        - [ ] A
        - [ ] B
        - [ ] C
        ## Phase 2
        - [ ] D
        - [ ] E
          - **Depends on**: {value}
    "});
    assert_eq!(fixture.marked("unknown-dependency"), NONE, "{value}");
    fixture.cx(|cx| {
        let last = cx.plan.tasks.last_key().unwrap();
        cx.plan.waits_for(last).map(|task| cx.short_name(task)).collect::<Vec<_>>().join(" ")
    })
}

#[test]
fn ids_are_listed() {
    assert_eq!(waits_for("Task 1.2, Task 1.3"), "1.2 1.3");
    assert_eq!(waits_for("Tasks 1.1, 1.3 and 2.1"), "1.1 1.3 2.1");
    assert_eq!(waits_for("Task 1.1; Task 1.2 if not skipped"), "1.1 1.2");
    assert_eq!(waits_for("Task 1.1,\n    Task 1.2"), "1.1 1.2");
}

#[test]
fn a_range_holds_every_task_between_its_ends() {
    assert_eq!(waits_for("Tasks 1.2–2.1"), "1.2 1.3 2.1");
    assert_eq!(waits_for("1.1-1.2"), "1.1 1.2");
    assert_eq!(waits_for("Task 1.1 through Task 1.3"), "1.1 1.2 1.3");
}

#[test]
fn all_prior_tasks_are_those_of_the_plan_or_of_a_phase() {
    assert_eq!(waits_for("All prior tasks"), "1.1 1.2 1.3 2.1");
    assert_eq!(waits_for("All prior tasks in Phase 1"), "1.1 1.2 1.3");
    assert_eq!(waits_for("All prior Phase 2 tasks"), "2.1");
    assert_eq!(waits_for("All prior tasks in this phase"), "2.1");
}

#[test]
fn a_phase_stands_for_its_tasks_unless_one_is_named_for_it() {
    assert_eq!(waits_for("Phase 1 complete"), "1.1 1.2 1.3");
    assert_eq!(waits_for("Phases 1 and 2"), "1.1 1.2 1.3 2.1");
    assert_eq!(waits_for("Phase 1–2"), "1.1 1.2 1.3 2.1");
    assert_eq!(waits_for("Task 1.1 and Phase 2"), "1.1 2.1");
    assert_eq!(waits_for("Phase 1 complete (Task 1.3)"), "1.3");
}

#[test]
fn versions_and_remarks_name_no_dependency() {
    assert_eq!(waits_for("Task 1.3 (needs TLS 1.9; see 7.7)"), "1.3");
    assert_eq!(waits_for("Task 1.1, Python 3.11"), "1.1");
    assert_eq!(waits_for("Task 1.1, 1.2.3rc1"), "1.1");
    assert_eq!(waits_for("Task 1.1; can run in parallel with Task 1.3"), "1.1");
    assert_eq!(waits_for("Task 1.1 — blocks Task 3.6"), "1.1");
    assert_eq!(waits_for("None (can integrate in 1.10)"), "");
}

#[test]
fn a_range_follows_the_ids_and_not_their_places() {
    let fixture = plan(indoc! {"
        - [ ] **1.1 A**
        - [ ] **1.9 B**
          - **Depends on**: Task 1.3
        - [ ] **1.2 C**
        - [ ] **1.3 D**
          - **Depends on**: Tasks 1.1–1.2
    "});
    assert_eq!(fixture.marked("circular-dependency"), NONE);
}

#[test]
fn the_end_of_a_huge_range_is_an_unknown_id() {
    let fixture = plan(indoc! {"
        - [ ] **1.1 A**
        - [ ] **1.2 B**
          - **Depends on**: Tasks 1.1–1.4000000000
    "});
    assert_eq!(fixture.marked("unknown-dependency"), ["1.4000000000"]);
}

#[test]
fn a_cycle_is_one_finding_that_names_its_path() {
    let fixture = plan(indoc! {"
        ## Phase 1
        - [ ] A
          - **Depends on**: Task 1.3
        - [ ] B
        - [ ] C
          - **Depends on**: All prior tasks
    "});
    let message = "Circular dependency: 1.1 → 1.3 → 1.1; remove one of these dependencies";
    assert_eq!(fixture.messages("circular-dependency"), [message]);
    assert_eq!(fixture.marked("backward-dependency"), NONE);
}

#[test]
fn an_unknown_id_is_changed_to_the_nearest_or_removed() {
    let depending_on = |value: &str| {
        formatdoc! {"
            - [ ] **1.1 A**
            - [ ] **1.2 B**
            - [ ] **1.3 C**
              - **Depends on**: {value}
        "}
    };
    let fixture = plan(&depending_on("Task 1.1, Task 1.22$0"));
    assert_eq!(fixture.after("Change to 1.2"), depending_on("Task 1.1, Task 1.2"));
    assert_eq!(fixture.after("Remove the dependency"), depending_on("Task 1.1"));
}

#[test]
fn removing_the_only_dependency_leaves_none() {
    let before = indoc! {"
        - [ ] **1.1 A**
          - **Depends on**: Task 1.1$0
    "};
    let after = indoc! {"
        - [ ] **1.1 A**
          - **Depends on**: None
    "};
    assert_eq!(plan(before).after("Remove the dependency"), after);
}
