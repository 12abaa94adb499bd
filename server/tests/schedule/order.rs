use indoc::{formatdoc, indoc};

use super::{NONE, kiro, lifecycle, openspec, spec_kit};
use crate::dialects::lifecycle::DIALECT;
use crate::model::{Cx, Dialect, ImpliedOrder, Layout, Order, Place, Schedule};
use crate::tests::fixture::{Fixture, file};

/// A feature in which the tasks with these ids are ticked.
fn feature(done: &[&str]) -> Fixture {
    let mut text = indoc! {"
        ## Phase 1: Setup
        - [ ] T001 Repository
        - [ ] T002 [P] Linter
        - [ ] T003 [P] Formatter
        - [ ] T004 CI
        ## Phase 2: Search
        ### Tests
        - [ ] T005 [P] [US1] Test
        ### Implementation
        - [ ] T006 [P] [US1] Index
        - [ ] T007 [US1] Release
    "}
    .to_owned();
    for id in done {
        text = text.replace(&format!("[ ] {id}"), &format!("[x] {id}"));
    }
    spec_kit(&text)
}

fn side_by_side(plan: &Fixture) -> Vec<String> {
    plan.cx(|cx| {
        let schedule = cx.schedule();
        let parallel = schedule.startable().iter().filter(|&&task| schedule.is_parallel(task));
        parallel.map(|&task| cx.title(task)).collect()
    })
}

#[test]
fn in_spec_kit_a_task_waits_for_those_above_it() {
    assert_eq!(feature(&[]).next(), ["Repository"]);
    assert_eq!(feature(&["T001", "T003"]).next(), ["Linter"]);
    assert_eq!(feature(&["T001", "T002", "T003"]).next(), ["CI"]);
    assert_eq!(feature(&[]).findings(), NONE);
}

#[test]
fn parallel_neighbours_start_together_unless_a_heading_parts_them() {
    assert_eq!(side_by_side(&feature(&["T001"])), ["Linter", "Formatter"]);
    assert_eq!(side_by_side(&feature(&[])), NONE);
    assert_eq!(feature(&["T001", "T002", "T003", "T004"]).next(), ["Test"]);
}

#[test]
fn a_task_that_the_plan_has_moved_past_comes_last_and_holds_nothing_up() {
    let plan = feature(&["T001", "T003", "T004", "T005"]);
    assert_eq!(plan.next(), ["Index", "Linter"]);
    assert_eq!(side_by_side(&plan), ["Index"]);
}

#[test]
fn one_early_tick_leaves_the_order_as_it_is() {
    assert_eq!(feature(&["T005"]).next(), ["Repository"]);
    assert_eq!(feature(&["T007"]).next(), ["Repository"]);
    assert_eq!(feature(&["T001", "T002", "T003", "T005"]).next(), ["CI"]);
    let with_parts = "- [ ] 1.1 A\n- [x] 2.1 B\n  - [x] 2.1.1 Part\n- [ ] 3.1 C\n";
    assert_eq!(openspec(with_parts).next(), ["A"]);
}

#[test]
fn tasks_that_the_plan_has_moved_past_keep_their_order() {
    let done = "- [x] T003 C\n- [x] T004 D\n- [x] T005 E\n- [x] T006 F\n";
    let plan = spec_kit(&format!("- [ ] T001 A\n- [ ] T002 B\n{done}- [ ] T007 G\n"));
    assert_eq!(plan.next(), ["G", "A"]);
    assert_eq!(plan.rewritten(&plan.text().replace("[ ] T001", "[x] T001")).next(), ["G", "B"]);
}

#[test]
fn one_tick_is_enough_to_pass_a_checkpoint() {
    let plan = spec_kit("- [x] T001 A\n- [ ] T002 Checkpoint: try it\n- [x] T003 B\n- [ ] T004 C\n");
    assert_eq!(plan.next(), ["C", "Checkpoint: try it"]);
}

#[test]
fn numbered_tasks_that_were_left_behind_rank_last_where_there_is_no_order() {
    let tasks = "- [ ] 1. A\n- [x] 2. B\n- [x] 3. C\n- [ ] 4. D\n";
    assert_eq!(kiro(tasks).next(), ["D", "A"]);
    assert_eq!(file("fix_plan.md", "- [ ] A\n- [x] B\n- [x] C\n- [ ] D\n").next(), ["A", "D"]);
}

#[test]
fn a_blocked_task_holds_up_what_follows_and_work_that_is_set_aside_does_not() {
    let with =
        |remark: &str| spec_kit(&format!("## Base\n- [ ] T001 Base {remark}\n## Story\n- [ ] T002 B\n"));
    for remark in ["(BLOCKED - no key)", "- on hold", "- **blocked**, no printer"] {
        assert_eq!(with(remark).next(), NONE, "{remark}");
    }
    assert!(with("(BLOCKED - no key)").status().reason.starts_with("T001 is blocked (no key); 1 more task"));
    for remark in ["(DEFERRED)", "(SKIPPED - not needed)", "[FUTURE]"] {
        assert_eq!(with(remark).next(), ["B"], "{remark}");
    }
    assert_eq!(with("(optional)").next()[0], "B");
    assert_eq!(spec_kit("## Blocked\n- [ ] T001 A\n## Story\n- [ ] T002 B\n").next(), ["B"]);
}

#[test]
fn openspecs_groups_run_in_turn() {
    let tasks = "## 1. Store\n- [ ] 1.1 A\n- [ ] 1.2 B\n## 2. Show\n- [ ] 2.1 C\n- [ ] 2.2 D\n";
    assert_eq!(openspec(tasks).next(), ["A", "B"]);
    assert_eq!(openspec(&tasks.replace("[ ] 1.", "[x] 1.")).next(), ["C", "D"]);
    assert_eq!(openspec("## Store\n- [ ] A\n## Show\n- [ ] B\n").next(), ["A"]);
    assert_eq!(openspec("- [ ] 1.1 A\n- [ ] 2.1 B\n").next(), ["A"]);
}

#[test]
fn a_dependency_that_a_formatter_has_wrapped_is_read() {
    for wrapped in ["(depends\n      on {})", "(depends on\n      {})", "\n      (depends on {})"] {
        let plan =
            spec_kit(&format!("- [ ] T001 [P] A\n- [ ] T002 [P] B {}\n", wrapped.replace("{}", "T001")));
        assert_eq!(plan.next(), ["A"], "{wrapped}");
        let change = openspec(&format!("- [ ] 1.1 A\n- [ ] 1.2 B {}\n", wrapped.replace("{}", "1.1")));
        assert_eq!(change.next(), ["A"], "{wrapped}");
    }
}

#[test]
fn without_implied_order_only_stated_dependencies_hold() {
    let plan = spec_kit(indoc! {"
        - [ ] T001 A
        - [ ] T002 B (depends on T001)
        - [ ] T003 C
    "});
    let titles: Vec<String> = plan.cx(|cx| {
        Schedule::of(cx, ImpliedOrder::Ignore).startable().iter().map(|&task| cx.title(task)).collect()
    });
    assert_eq!(titles, ["A", "C"]);
}

#[test]
fn a_dependency_on_a_later_task_outranks_the_implied_order() {
    let plan = spec_kit(indoc! {"
        - [ ] T001 A (depends on T002)
        - [ ] T002 B
        - [ ] T003 C
    "});
    assert_eq!(plan.next(), ["B"]);
}

#[test]
fn a_task_that_waits_for_one_left_behind_keeps_its_turn() {
    let plan = spec_kit(indoc! {"
        ## Phase 1
        - [ ] T001 A
        ## Phase 2
        - [x] T002 B
        - [x] T003 B2
        - [ ] T004 C (depends on T001)
        - [ ] T005 D
    "});
    assert_eq!(plan.next(), ["A"]);
}

#[test]
fn in_spec_kit_a_dependency_may_stand_below_its_task() {
    let with = |line: &str| {
        spec_kit(&formatdoc! {"
            - [ ] T001 [P] A
            - [ ] T002 [P] B
              {line}
        "})
    };
    for line in [
        "- Depends on: T001",
        "- **Depends on**: T001 (the schema)",
        "- Dependencies: T001",
        "Depends on T001",
    ] {
        assert_eq!(with(line).next().len(), 1, "{line}");
    }
    for line in ["- Depends on: None (beside T001)", "- Dependencies are those of T001", "- Blocks: T001"] {
        assert_eq!(with(line).next(), ["A", "B"], "{line}");
    }
}

#[test]
fn a_dialect_can_say_that_its_tasks_run_in_turn() {
    static IN_TURN: Dialect =
        Dialect { order: Order::InTurn, layout: Layout::PLAIN, skeleton: None, ..DIALECT };
    let text = indoc! {"
        - [ ] A
        - [x] B
        - [x] B2
        - [-] C
        - [ ] D
        - [ ] E
    "};
    let titles: Vec<String> = file("tasks.md", text).cx(|cx| {
        let place = Place { dialect: &IN_TURN, ..cx.place.clone() };
        Cx { place: &place, ..*cx }.schedule().startable().iter().map(|&task| cx.title(task)).collect()
    });
    assert_eq!(titles, ["D", "A"]);
}

fn with_waves(tasks: &str) -> Fixture {
    kiro(&formatdoc! {r#"
        {tasks}
        ## Task Dependency Graph

        ```json
        {{"waves": [{{"id": 0, "tasks": ["1.1", "3"]}}, {{"id": 1, "tasks": ["1.2"]}}]}}
        ```
    "#})
}

#[test]
fn kiros_waves_run_in_turn_and_an_unlisted_checkpoint_follows_the_tasks_above_it() {
    let tasks = indoc! {"
        - [ ] 1. Store
          - [ ] 1.1 Write
          - [ ] 1.2 Read
        - [ ] 2. Checkpoint
        - [ ] 3. Icons
          - [ ] 3.1 Draw
    "};
    assert_eq!(side_by_side(&with_waves(tasks)), ["Write", "Draw"]);
    assert_eq!(with_waves(tasks).next(), ["Write", "Draw"]);
    let tasks = tasks.replace("[ ] 1.1", "[x] 1.1").replace("[ ] 3", "[x] 3");
    assert_eq!(with_waves(&tasks).next(), ["Read"]);
    assert_eq!(with_waves(&tasks.replace("[ ] 1", "[x] 1")).next(), ["Checkpoint"]);
}

#[test]
fn when_nothing_can_start_the_stage_says_what_everything_waits_for() {
    let plan = with_waves(indoc! {"
        - [-] 1.1 Write
        - [ ] 1.2 Read
        - [ ] 2. Checkpoint
    "});
    assert_eq!(plan.next(), NONE);
    assert_eq!(plan.status().reason, "1.1 “Write” is in progress; 2 more tasks have to wait");
}

#[test]
fn elsewhere_the_order_is_only_a_ranking() {
    let tasks = indoc! {"
        - [ ] 1.1 A
        - [ ] 1.2 B
    "};
    for plan in [kiro(tasks), openspec(tasks)] {
        assert_eq!(plan.next(), ["A", "B"]);
        assert_eq!(side_by_side(&plan), NONE);
    }
}

#[test]
fn the_steps_of_an_ordered_ac_wave_run_in_turn() {
    let with = |heading: &str| {
        let text = formatdoc! {"
            ## Steps
            ### {heading}
            - [ ] **Step 1**: A
            - [ ] **Step 2**: B
            ### Wave 2
            - [ ] **Step 3**: C
        "};
        file(".ac/plans/search/plan.md", &text)
    };
    assert_eq!(with("Wave 1").next(), ["A", "B"]);
    assert_eq!(with("Wave 1 (sequential)").next(), ["A"]);
}

#[test]
fn lifecycle_tasks_run_side_by_side_where_the_plan_states_its_dependencies() {
    let tasks = indoc! {"
        - [ ] **1.1 A**
        - [ ] **1.2 B**
        - [ ] **1.3 C**
    "};
    assert_eq!(side_by_side(&lifecycle(tasks)), NONE);
    assert_eq!(side_by_side(&lifecycle(&format!("{tasks}  - **Depends on**: Task 1.1\n"))), ["A", "B"]);
}

#[test]
fn a_blocked_stage_names_the_work_that_can_start() {
    let plan = lifecycle(indoc! {"
        - [!] **1.1 Pay**
          - **Blocked**: No key
        - [ ] **1.2 Search**
    "});
    assert_eq!(plan.next(), ["Search"]);
    assert_eq!(plan.status().reason, "1.1 is blocked: “No key”; meanwhile 1.2 “Search” can start");
}

#[test]
fn a_hover_names_the_tasks_whose_turn_it_is() {
    let plan = spec_kit(indoc! {"
        - [ ] T001 A
        - [ ] T002 B$0
    "});
    assert!(plan.hover().unwrap().contains("**Waits for** T001 “A”"));
}
