use indoc::indoc;

use super::{kiro, lifecycle, openspec, spec_kit};
use crate::model::Verb;

#[test]
fn references_and_ranges_follow_their_tasks() {
    let before = indoc! {"
        - [x] T001 Model
        - [ ] T009 Seed (depends on T001)
        - [ ] T002 View
        - [ ] T002b Style
        - [ ] T004 Ship (depends on T001-T002b, T009)

        Run T002 through T004 after `T009`, as in T009 from feature 002.
    "};
    let after = indoc! {"
        - [x] T001 Model
        - [ ] T002 Seed (depends on T001)
        - [ ] T003 View
        - [ ] T004 Style
        - [ ] T005 Ship (depends on T001, T003-T004, T002)

        Run T003 through T005 after `T002`, as in T009 from feature 002.
    "};
    assert_eq!(spec_kit(before).plan_verb(Verb::Renumber).unwrap(), after);
    assert_eq!(spec_kit(after).plan_verb(Verb::Renumber).unwrap(), after);
}

#[test]
fn children_follow_their_parent_and_requirements_stay() {
    let before = indoc! {r#"
        - [ ] 3. Cart
          - [ ] 3.2 Add
            - _Requirements: 3.2_
        - [ ] 1. Pay
        - [ ] 1.4 Charge
          - _Depends: 3.2_

        ## Task Dependency Graph
        ```json
        {"waves": [{"id": 1, "tasks": ["3.2"]}, {"id": 3, "tasks": ["1.4"]}]}
        ```
    "#};
    let after = indoc! {r#"
        - [ ] 1. Cart
          - [ ] 1.1 Add
            - _Requirements: 3.2_
        - [ ] 2. Pay
        - [ ] 2.1 Charge
          - _Depends: 1.1_

        ## Task Dependency Graph
        ```json
        {"waves": [{"id": 1, "tasks": ["1.1"]}, {"id": 3, "tasks": ["2.1"]}]}
        ```
    "#};
    assert_eq!(kiro(before).plan_verb(Verb::Renumber).unwrap(), after);
}

#[test]
fn a_list_that_goes_on_from_another_keeps_its_start() {
    let after = kiro("- [ ] 18. Pay\n- [ ] 17. Add\n").plan_verb(Verb::Renumber);
    assert_eq!(after.unwrap(), "- [ ] 17. Pay\n- [ ] 18. Add\n");
}

#[test]
fn an_id_takes_the_number_of_its_group() {
    for heading in ["## 2. Pay", "## Phase 2: Pay", "## PHASE 2: Pay", "## 💳 phase  2"] {
        let before = format!("{heading}\n- [ ] 1.3 Charge\n- [ ] 2.1 Refund\n");
        let after = format!("{heading}\n- [ ] 2.1 Charge\n- [ ] 2.2 Refund\n");
        assert_eq!(openspec(&before).plan_verb(Verb::Renumber).unwrap(), after);
    }
}

#[test]
fn positional_ids_keep_their_numbers() {
    let before = "## Phase 1\n- [ ] **Add**\n- [ ] **1.3 Count**\n- [ ] **1.2 Remove**\n  - **Depends on**: Task 1.3\n";
    let after = "## Phase 1\n- [ ] **Add**\n- [ ] **1.2 Count**\n- [ ] **1.3 Remove**\n  - **Depends on**: Task 1.2\n";
    assert_eq!(lifecycle(before).plan_verb(Verb::Renumber).unwrap(), after);
}

#[test]
fn after_a_merge_each_side_keeps_its_own_dependencies() {
    let before = indoc! {"
        - [ ] T001 Ours
        - [ ] T002 Ours next (depends on T001)
        - [ ] T001$0 Theirs
        - [ ] T002 Theirs next (depends on T001)
    "};
    let after = indoc! {"
        - [ ] T001 Ours
        - [ ] T002 Ours next (depends on T001)
        - [ ] T003 Theirs
        - [ ] T004 Theirs next (depends on T003)
    "};
    let title = "Renumber the tasks (can't be sure which task is meant by T001 on line 2, T001 on line 4)";
    assert_eq!(spec_kit(before).after(title), after);
}

#[test]
fn a_dependency_on_a_missing_task_is_not_given_to_another() {
    let refusal = spec_kit("- [ ] T001 Add\n- [ ] T003 Pay\n- [ ] T004 Ship (depends on T002)\n")
        .plan_verb(Verb::Renumber);
    assert_eq!(
        refusal.unwrap_err(),
        "the dependency T002 on line 3 names no task, and would name the wrong one after renumbering; correct it first"
    );
}

#[test]
fn an_editor_offers_it_only_where_ids_are_out_of_order() {
    let offers = |text| spec_kit(text).titles().contains(&"Renumber the tasks".to_owned());
    assert!(offers("- [ ] T002 Add$0\n- [ ] T001 Pay\n"));
    assert!(!offers("- [ ] T001 Add$0\n- [ ] T005 Pay\n"));
}

#[test]
fn a_range_of_groups_stays() {
    let plan = |id: &str| format!("## 1. A\n- [ ] {id} a\n## 2. B\n- [ ] 2.1 b\n\nWeek 1: Tasks 1-2\n");
    assert_eq!(openspec(&plan("1.4")).plan_verb(Verb::Renumber).unwrap(), plan("1.1"));
}

#[test]
fn an_id_that_holds_a_word_is_not_replaced() {
    let refusal = spec_kit("- [ ] T001 a\n- [ ] T009-Urgent b\n").plan_verb(Verb::Renumber).unwrap_err();
    assert_eq!(refusal, "a new id would drop the word in T009-Urgent; move it to the title first");
}

#[test]
fn a_number_that_opens_a_word_is_no_mention() {
    let plan = |id: &str| format!("## Phase 2\n- [ ] **{id} a**\n\nTask {id} is the task 2.4GHz needs.\n");
    assert_eq!(lifecycle(&plan("2.4")).plan_verb(Verb::Renumber).unwrap(), plan("2.1"));
}

#[test]
fn a_free_id_for_a_duplicate_keeps_its_word() {
    let changed = spec_kit("- [ ] T009-Urgent a\n- [ ] T009-Urgent b$0\n").after("Change the id");
    assert_eq!(changed, "- [ ] T009-Urgent a\n- [ ] T010-Urgent b\n");
}
