use indoc::indoc;

use super::{NONE, checklist, kiro, spec_kit, tracker};
use crate::analysis::operation::{self, Operation, Selector};
use crate::model::Verb;

const RULE: &str = "already-done";
const MERGED: &str = indoc! {"
    ## High Priority
    - [ ] Retry failed $0uploads
      - with a back-off
    - [ ] Log errors

    ## Completed
    - [x] retry  failed uploads (done in 4f2a9c1)
"};

#[test]
fn an_open_copy_is_reported_and_not_offered() {
    let plan = tracker(MERGED);
    assert_eq!(plan.marked(RULE), ["Retry failed uploads"]);
    assert_eq!(plan.next(), ["Log errors"]);
    assert_eq!(plan.fixed(), plan.text());
    let copy = "- [ ] Retry failed uploads\n  - with a back-off\n";
    assert_eq!(plan.after("Remove the open copy"), plan.text().replace(copy, ""));
    assert_eq!(tracker(&MERGED.replace('\n', "\r\n")).next(), ["Log errors"]);
}

#[test]
fn naming_a_copy_starts_it_with_a_caution() {
    let start = Operation { selector: Selector::Item(":2".into()), verb: Verb::Claim };
    let caution = checklist(MERGED).cx(|cx| operation::decide(cx, &start).unwrap().caution);
    assert_eq!(caution.unwrap(), "starts a task that is already done on line 7");
}

#[test]
fn with_the_rule_off_a_copy_is_work() {
    let mut plan = tracker(MERGED);
    plan.settings.severities.insert(RULE.into(), None);
    assert_eq!(plan.next(), ["Retry failed uploads", "Log errors"]);
}

#[test]
fn a_copy_holds_up_no_turn_and_is_named_when_nothing_else_is_left() {
    let copies = "- [X] T001 Index the notes\n- [ ] T002 Index the notes\n";
    assert_eq!(spec_kit(&format!("{copies}- [ ] T003 Rank\n")).next(), ["Rank"]);
    assert_eq!(spec_kit(copies).status().reason, "T002 “Index the notes” is already done on line 1");
}

#[test]
fn an_id_finds_an_item_that_was_reworded_as_it_was_ticked() {
    let plan = tracker(indoc! {"
        ## Next
        - [ ] **R14** Create the job store
        - [ ] **R15** Create the worker
        ## Done
        - [x] **R14** The job store wraps Redis, with 12 cases
    "});
    assert_eq!(plan.next(), ["R15 Create the worker"]);
    let plan = spec_kit("## A\n- [ ] T007 Parse dates\n## B\n- [X] T007 Parse dates, in all zones\n");
    assert_eq!(plan.marked(RULE), ["T007"]);
}

#[test]
fn the_same_words_or_number_may_be_other_work() {
    for text in [
        "## Phase 1\n- [x] Wire up the cart\n## Phase 2\n- [ ] Wire up the cart\n",
        "## Phase 1\n- [x] 1. Run tests\n## Phase 2\n- [ ] 1. Run tests\n",
        "## Cart\n- [x] 1.1 Define the model\n## Orders\n- [ ] 1.1 Define the model\n",
        "- [x] Cart\n  - [x] Define the model\n- [ ] Orders\n  - [ ] Define the model\n",
        "- Cart\n  - [x] Define the model\n- Orders\n  - [ ] Define the model\n",
        "**Cart**\n- [x] Define the model\n\n**Orders**\n- [ ] Define the model\n",
        "- [x] Index\n- [x] Commit\n- [ ] Rank\n- [ ] Commit\n",
        "## Next\n- [ ] Update the docs\n## Completed\n- [x] Update the docs\n",
        "- [x] Cart\n  - [x] Add items\n- [ ] Cart\n  - [ ] Remove items\n",
        "- [x] Port the parser\n  to Rust\n- [ ] Port the parser\n  to Go\n",
        "- [x] S3 upload retries\n- [ ] S3 upload\n",
        "- [x] [US1] Login form fields\n- [ ] [US1] Login form\n",
        "- [x] **AUTH-12** Design the token store\n- [ ] **AUTH-12** Build the token store\n",
        "- [x] **AUTH-12** Token store\n- [ ] **AUTH-12** Token store expiry\n",
    ] {
        assert_eq!(checklist(text).marked(RULE), NONE, "{text}");
    }
    for text in [
        "- [x] 1. Cart\n- [x] 1.1 Define the model\n- [ ] 2. Orders\n- [ ] 2.1 Define the model\n",
        "- [x] 3. Punto de control\n- [x] 4. Carrito\n- [ ] 5. Punto de control\n",
    ] {
        assert_eq!(kiro(text).marked(RULE), NONE, "{text}");
    }
}

#[test]
fn two_tasks_that_were_given_one_id_are_both_work() {
    let plan = spec_kit(indoc! {"
        - [X] T020 Add the cart model in src/app/models/cart.py
        - [ ] T020 Add the order model in src/app/models/order.py
    "});
    assert_eq!(plan.findings(), ["duplicate-task-id T020"]);
    assert_eq!(plan.next().len(), 1);
}
