use indoc::indoc;

use super::{kiro, lifecycle, spec_kit};
use crate::model::Verb;

const TASK: &str = indoc! {"
    ## Phase 1
    - [ ] **1.1 Add**
      - **Acceptance Criteria**:
        - [x] It is stored
        - [ ] It is `listed`
        - [ ] It is listed once
"};

fn tick(text: &str) -> Verb {
    Verb::Tick { criterion: text.into() }
}

#[test]
fn one_criterion_is_ticked_and_the_task_stays_open() {
    for (query, line) in
        [("it is listed", "It is `listed`"), ("once", "It is listed once"), (":5", "It is `listed`")]
    {
        let after = TASK.replace(&format!("[ ] {line}"), &format!("[x] {line}"));
        assert_eq!(lifecycle(TASK).verb("1.1", tick(query)).unwrap(), after);
    }
    assert_eq!(lifecycle(TASK).verb("1.1", tick("stored")).unwrap(), TASK);
}

#[test]
fn a_text_that_fits_none_or_several_gets_the_list() {
    let several = "several criteria match “listed”; name one by its line:\n  \
                   :5  [ ] “It is `listed`”\n  :6  [ ] “It is listed once”";
    assert_eq!(lifecycle(TASK).verb("1.1", tick("listed")).unwrap_err(), several);
    assert!(lifecycle(TASK).verb("1.1", tick("paid")).unwrap_err().contains(":4  [x] “It is stored”"));
    assert!(kiro("- [ ] 1. Add\n").verb("1", tick("paid")).unwrap_err().contains("has no criteria"));
}

#[test]
fn a_sub_task_or_a_check_is_a_criterion_too() {
    let after = kiro("- [ ] 1. Cart\n  - [ ] 1.1 Add\n").verb("1", tick("Add"));
    assert_eq!(after.unwrap(), "- [ ] 1. Cart\n  - [x] 1.1 Add\n");
    let after = spec_kit("- [ ] T001 Add\n  - [ ] Listed$0\n").after("Tick criterion");
    assert_eq!(after, "- [ ] T001 Add\n  - [X] Listed\n");
}
