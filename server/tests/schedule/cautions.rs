use indoc::indoc;

use super::{kiro, lifecycle, spec_kit};
use crate::analysis::operation::{self, Operation, Selector};
use crate::model::Verb;
use crate::tests::fixture::Fixture;

fn caution(plan: &Fixture, item: &str, verb: Verb) -> Option<String> {
    let operation = Operation { selector: Selector::Item(item.into()), verb };
    plan.cx(|cx| operation::decide(cx, &operation).unwrap().caution)
}

#[test]
fn starting_or_finishing_a_task_with_an_obstacle_says_so() {
    let plan = lifecycle(indoc! {"
        - [!] **1.1 Pay**
        - [ ] **1.2 Refund**$0
          - **Depends on**: Task 1.1
        - [ ] **1.3 Search**
    "});
    assert_eq!(caution(&plan, "1.1", Verb::Claim).unwrap(), "starts a task that is blocked");
    assert_eq!(caution(&plan, "1.2", Verb::DONE).unwrap(), "finishes a task that waits for 1.1 “Pay”");
    assert_eq!(caution(&plan, "1.3", Verb::DONE), None);
    assert!(plan.titles().contains(&"Start task (starts a task that waits for 1.1 “Pay”)".to_owned()));
}

#[test]
fn naming_a_task_overrides_its_turn_and_its_parking() {
    let plan = spec_kit(indoc! {"
        - [ ] T001 Pay (DEFERRED - no key)
        - [ ] T002 Search
        - [ ] T003 Ship
    "});
    assert_eq!(caution(&plan, "T001", Verb::DONE).unwrap(), "finishes a task that is deferred (no key)");
    assert_eq!(caution(&plan, "T002", Verb::DONE), None);
    assert_eq!(caution(&plan, "T003", Verb::DONE).unwrap(), "finishes a task that waits for T002 “Search”");
}

#[test]
fn finishing_a_parent_by_id_before_its_children_says_so() {
    let plan = kiro(indoc! {"
        - [ ] 1. Store
        - [ ] 1.1 Write
    "});
    assert_eq!(caution(&plan, "1", Verb::DONE).unwrap(), "finishes a task whose sub-tasks are still open");
}
