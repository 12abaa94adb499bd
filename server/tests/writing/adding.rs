use indoc::indoc;

use super::{kiro, lifecycle, openspec, spec_kit};
use crate::model::{NewTask, Relation, Verb};
use crate::tests::fixture::file;

fn titled(title: &str) -> NewTask {
    NewTask { title: title.into(), ..NewTask::default() }
}

fn add(title: &str) -> Verb {
    Verb::Add(titled(title))
}

fn add_under(title: &str) -> Verb {
    Verb::Add(NewTask { relation: Relation::Under, ..titled(title) })
}

fn add_waiting(title: &str, ids: &[&str]) -> Verb {
    Verb::Add(NewTask { depends_on: ids.iter().map(|&id| id.into()).collect(), ..titled(title) })
}

#[test]
fn a_spec_kit_task_gets_the_next_id_its_neighbours_story_and_its_dependencies() {
    let before = indoc! {"
        * [X] **T001** [P] [US1] Model
        * [ ] **T002** [US2] View (depends on T001-T004)

        T005 was dropped.
    "};
    let after = indoc! {"
        * [X] **T001** [P] [US1] Model
        * [ ] **T006** [US1] Seed (depends on T001)
        * [ ] **T002** [US2] View (depends on T001-T004)

        T005 was dropped.
    "};
    assert_eq!(spec_kit(before).verb("T001", add_waiting("Seed", &["t001"])).unwrap(), after);
}

#[test]
fn a_kiro_task_goes_behind_its_neighbours_parts_or_under_its_parent() {
    let plan = kiro(indoc! {"
        - [ ] 1. Cart
          - [ ]* 1.1 Add
            - _Requirements: 1.1_

        - [ ] 2. Pay
          - Use the gateway
    "});
    let beside = indoc! {"
        - [ ] 1. Cart
          - [ ]* 1.1 Add
            - _Requirements: 1.1_

        - [ ] 3. Ship
          - _Depends: 1.1_

        - [ ] 2. Pay
          - Use the gateway
    "};
    assert_eq!(plan.verb("1", add_waiting("Ship", &["1.1"])).unwrap(), beside);
    assert!(plan.verb("1", add_under("Remove")).unwrap().contains("1.1_\n  - [ ] 1.2 Remove\n\n- [ ] 2."));
    assert!(plan.verb("2", add_under("Refund")).unwrap().ends_with("gateway\n  - [ ] 2.1 Refund\n"));
}

#[test]
fn children_that_are_flush_left_stay_so() {
    let plan = kiro("- [ ] 1. Cart\n- [ ] 1.1 Add\n- [ ] 2. Pay\n");
    assert!(plan.verb("1", add("Ship")).unwrap().contains("1.1 Add\n- [ ] 3. Ship\n"));
    assert!(plan.verb("2", add_under("Refund")).unwrap().ends_with("2. Pay\n- [ ] 2.1 Refund\n"));
}

#[test]
fn an_openspec_task_takes_its_groups_number_and_waits_for_what_it_names() {
    let before = "## 1. Cart\r\n- [ ] 1.1 Add\r\n\r\n## 2. Pay\r\n- [ ] 2.1 Charge";
    let after = openspec(before).plan_verb(add_waiting("Refund", &["1.1", "2.1"])).unwrap();
    assert_eq!(after, format!("{before}\r\n- [ ] 2.2 Refund (depends on 1.1, 2.1)"));
    assert_eq!(openspec(&after.replace("[ ] 1.1", "[x] 1.1")).next(), ["Charge"]);
}

#[test]
fn a_lifecycle_task_has_its_neighbours_tags_and_fields_and_is_counted() {
    let before = indoc! {"
        ## Phase 1: Cart (1/1 tasks complete)

        - [x] **1.1 Add** `[P0]` `[S]`
          - **Depends on**: None
          - **Requirements**: FR-1
          - **Acceptance Criteria**:
            - [x] It is listed
    "};
    let added = indoc! {"
        - [ ] **1.2 Remove \\*all** `[P0]` `[S]`
          - **Depends on**: Task 1.1
          - **Requirements**: FR-1
          - **Acceptance Criteria**:
            - [ ] Remove *all
    "};
    let after = lifecycle(before).plan_verb(add_waiting("Remove *all", &["1.1"])).unwrap();
    assert_eq!(after, before.replace("1/1", "1/2") + added);
    assert_eq!(lifecycle(&after).findings(), lifecycle(before).findings());
}

#[test]
fn positional_ids_and_ranges_keep_their_meaning() {
    let before = indoc! {"
        ## Phase 1
        - [ ] **Add**
        - [ ] **Remove**
        ## Phase 2
        - [ ] **Pay**
        - [ ] **Ship**
          - **Depends on**: Tasks 1.1–2.1
    "};
    let after = indoc! {"
        ## Phase 1
        - [ ] **Add**
        - [ ] **1.3 Count**
        - [ ] **1.2 Remove**
        ## Phase 2
        - [ ] **Pay**
        - [ ] **Ship**
          - **Depends on**: Tasks 1.1–1.2, 2.1
    "};
    assert_eq!(lifecycle(before).verb("1.1", add("Count")).unwrap(), after);
    assert!(
        lifecycle(before)
            .plan_verb(add("Bill"))
            .unwrap()
            .ends_with("- [ ] **Bill**\n  - **Depends on**: None\n")
    );
}

#[test]
fn under_a_lifecycle_task_it_is_a_criterion() {
    let before = "## Phase 1\n- [ ] **1.1 Add**\n";
    let first = lifecycle(before).verb("1.1", add_under("It is listed")).unwrap();
    assert_eq!(first, format!("{before}  - **Acceptance Criteria**:\n    - [ ] It is listed\n"));
    assert_eq!(lifecycle(&first).verb("1.1", add_under("Once")).unwrap(), format!("{first}    - [ ] Once\n"));
}

#[test]
fn an_ac_step_goes_behind_unindented_details_and_is_counted() {
    let before = "**Steps**: 1\n\n## Steps\n\n- [ ] **Step 1**: Add\n\n**Type**: code\n\n## Risks\n";
    let after = file(".ac/plans/cart/plan.md", before).plan_verb(add("Pay")).unwrap();
    assert!(after.starts_with("**Steps**: 2\n"), "{after}");
    assert!(after.contains("**Type**: code\n- [ ] **Step 2**: Pay\n  - **Type**: code\n"), "{after}");
}

#[test]
fn a_plain_list_keeps_its_bullets_and_needs_no_reasons() {
    assert_eq!(file("tasks.md", "9) [x] Add\n").plan_verb(add("Pay")).unwrap(), "9) [x] Add\n10) [ ] Pay\n");
    let tracker = file("fix_plan.md", "- [ ] Add\n- [ ] Pay\n");
    assert_eq!(tracker.plan_verb(add("Ship")).unwrap(), "- [ ] Add\n- [ ] Pay\n- [ ] Ship\n");
    assert_eq!(tracker.verb("Add", add_under("Count")).unwrap(), "- [ ] Add\n  - [ ] Count\n- [ ] Pay\n");
}

#[test]
fn a_schema_tracker_needs_reasons_for_an_item_and_none_for_a_part() {
    let before = "## Progress\n\n- [ ] Add\n  - **Why**: a\n  - **How to apply**: b\n";
    let plan = file("fix_plan.md", before);
    assert!(plan.plan_verb(add("Pay")).unwrap_err().contains("--why and --how"));
    assert_eq!(plan.verb("Add", add_under("Count")).unwrap(), format!("{before}  - [ ] Count\n"));
    let reasoned = NewTask { why: Some("c".into()), how: Some("d".into()), ..titled("Pay") };
    let added = "- [ ] Pay\n  - **Why**: c\n  - **How to apply**: d\n";
    assert_eq!(plan.verb("Add", Verb::Add(reasoned)).unwrap(), format!("{before}{added}"));
}

#[test]
fn the_first_task_of_a_file_has_its_dialects_first_id() {
    assert_eq!(spec_kit("# Tasks\n").plan_verb(add("Add")).unwrap(), "# Tasks\n\n- [ ] T001 Add\n");
    assert_eq!(kiro("").plan_verb(add("Add")).unwrap(), "- [ ] 1. Add\n");
}

#[test]
fn the_title_stays_text() {
    for (title, written) in [
        ("Retry (blocked by T001)", "Retry \\(blocked by T001)"),
        ("[P] Two\nlines <!-- a", "\\[P\\] Two lines \\<!-- a"),
        ("Parse (depends on T001)", "Parse \\(depends on T001)"),
    ] {
        let after = spec_kit("- [ ] T001 Add\n").plan_verb(add(title)).unwrap();
        assert_eq!(after, format!("- [ ] T001 Add\n- [ ] T002 {written}\n"));
    }
    let after = kiro("- [ ] 1. Add\n").plan_verb(add("Read _Depends: 1_")).unwrap();
    assert!(after.ends_with("2. Read _Depends\\: 1_\n"), "{after}");
}

#[test]
fn refusals_name_their_cause() {
    let phases = lifecycle(
        "## Phase 1\n- [ ] **1.1 Add**\n## Phase 2\n- [ ] **2.1 Pay**\n  - **Depends on**: Phase 1\n",
    );
    for (outcome, cause) in [
        (phases.plan_verb(add(" \n")), "the title is empty"),
        (phases.plan_verb(add_waiting("Ship", &["2.9"])), "no task has the id “2.9”"),
        (phases.verb("1.1", add_waiting("Ship", &["2.1"])), "a task that waits for it"),
        (phases.plan_verb(add("Ship (DEFERRED)")), "would be read as deferred"),
        (kiro("- [x] 1. Cart\n  - [x] 1.1 Add\n").verb("1.1", add("Pay")), "reopen that first"),
        (kiro("- [ ] 1. Cart\n  ```\n").plan_verb(add("Pay")), "not closed"),
        (
            file("tasks.md", "- [ ] Add\n").plan_verb(add_waiting("Pay", &["1"])),
            "no way to write a dependency",
        ),
    ] {
        let refusal = outcome.unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn an_editor_offers_it_on_a_tasks_first_line() {
    assert_eq!(
        openspec("- [ ] 1.1 Add$0\n").after("Add a task below"),
        "- [ ] 1.1 Add\n- [ ] 1.2 New task\n"
    );
}

#[test]
fn an_id_that_is_written_down_leaves_its_task_parked() {
    let plan = lifecycle("## Phase 1\n- [ ] a$0\n- [ ] **DEFERRED** b\n");
    let added = plan.after("Add a task below");
    assert_eq!(added, "## Phase 1\n- [ ] a\n- [ ] 1.3 New task\n- [ ] 1.2 **DEFERRED** b\n");
    assert_eq!(plan.rewritten(&added).next(), ["a", "New task"]);
    assert_eq!(plan.after("Write ids"), "## Phase 1\n- [ ] 1.1 a\n- [ ] 1.2 **DEFERRED** b\n");
}

#[test]
fn a_remark_on_the_neighbours_requirements_is_not_copied() {
    let before = "- [ ] a$0\n  - **Requirements**: FR-1 (only the export), FR-2\n    - see Ann\n";
    let added = lifecycle(before).after("Add a task below");
    assert_eq!(added, before.replace("$0", "") + "- [ ] New task\n  - **Requirements**: FR-1, FR-2\n");
}
