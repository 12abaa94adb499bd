use indoc::indoc;

use super::{NONE, kiro, openspec};
use crate::model::{Cx, TaskIndex, Verb};
use crate::tests::fixture::file;

const FLUSH: &str = indoc! {"
    - [ ] 1. Store
    - [ ] 1.1 Write
    - [ ] 1.2 Read
    - [ ] 1.2.1 Parse
    - [ ] 10. Ship
"};

#[test]
fn dotted_ids_make_parents_without_indentation() {
    assert_eq!(kiro(FLUSH).next(), ["Write", "Parse", "Ship"]);
    assert_eq!(openspec(FLUSH).next(), ["Write", "Parse", "10. Ship"]);
    for name in ["tasks.md", "fix_plan.md"] {
        assert_eq!(file(name, FLUSH).next(), ["1.1 Write", "1.2.1 Parse", "10. Ship"], "{name}");
    }
}

#[test]
fn a_number_that_counts_something_makes_no_parent() {
    let plan = file(
        "tasks.md",
        indoc! {"
            - [ ] 2 antennas
            - [ ] 2.4 GHz scan
        "},
    );
    assert_eq!(plan.next().len(), 2);
}

#[test]
fn the_step_for_a_parent_whose_children_are_done_is_to_tick_it() {
    let plan = kiro(indoc! {"
        - [ ] 1. Store
        - [x] 1.1 Write
        - [ ] 2. Ship
    "});
    assert_eq!(plan.next(), ["Ship"]);
    assert_eq!(
        plan.status().reason,
        "task 1 “Store” can be ticked, since its sub-tasks are done; task 2 “Ship” can start"
    );
}

#[test]
fn a_task_whose_children_are_all_optional_is_work() {
    let plan = kiro(indoc! {"
        - [ ] 1. Store
          - [ ]* 1.1 Test it
    "});
    assert_eq!(plan.next(), ["Store"]);
}

#[test]
fn what_holds_a_parent_back_holds_its_children() {
    let plan = kiro(indoc! {"
        - [ ]* 1. Polish
        - [ ] 1.1 Icons
        - [ ] 2. Pay (BLOCKED - no key)
        - [ ] 2.1 Refund
    "});
    assert_eq!(plan.next(), NONE);
}

#[test]
fn ticking_a_parent_leaves_a_skipped_child_open() {
    let before = indoc! {"
        - [ ] 1. Store
          - [x] 1.1 Write
          - [ ] 1.2 Zip (SKIPPED - small enough)
    "};
    let after = before.replace("[ ] 1. ", "[x] 1. ");
    assert_eq!(kiro(before).verb("1", Verb::DONE), Ok(after.clone()));
    assert_eq!(kiro(&after).marked("done-with-open-criteria"), NONE);
}

#[test]
fn an_id_that_is_a_bare_number_is_called_a_task_and_can_be_passed_back() {
    let plan = kiro("- [ ] 1. Store\n- [ ] 1.1 Write\n- [ ] 2. Ship\n");
    let names = |name: fn(&Cx, TaskIndex) -> String| {
        plan.cx(|cx| Vec::from_iter(cx.plan.tasks.keys().map(|task| name(cx, task))))
    };
    assert_eq!(names(|cx, task| cx.short_name(task)), ["task 1", "1.1", "task 2"]);
    assert_eq!(names(|cx, task| cx.id_and_title(task)), ["1 “Store”", "1.1 “Write”", "2 “Ship”"]);
    for name in ["task 2", "task 2 “Ship”", "Task 2 “Ship”"] {
        assert!(plan.verb(name, Verb::DONE).unwrap().ends_with("- [x] 2. Ship\n"), "{name}");
    }
}
