//! The conventions whose tasks are boxes.

use indoc::indoc;

use super::{DONE, Fixture, NONE, add, block, file, tasks};
use crate::model::{NewTask, Verb};

#[test]
fn a_conductor_title_is_without_its_label_and_commit() {
    let text = "## Phase 1\n- [x] Task: Add [1a2b3c4]\n- [ ] Task: Pay\n    - [ ] Card\n    - [ ] Cash\n";
    let plan = file("conductor/tracks/cart/plan.md", text);
    assert_eq!(tasks(&plan), ["|Add|Done", "|Pay|Open", "|Card|Open", "|Cash|Open"]);
    assert_eq!(plan.stage(), "In build → /conductor:conductor-implement");
    assert_eq!(plan.next(), ["Card"]);
    assert_eq!(plan.verb("Card", Verb::Claim).unwrap(), text.replace("[ ] Card", "[~] Card"));
    assert_eq!(plan.plan_verb(add("Ship")).unwrap(), format!("{text}- [ ] Task: Ship\n"));
    assert!(!file("conductor/tracks.md", "- [ ] Track: Cart\n").is_plan());
}

fn spec_workflow(text: &str) -> Fixture {
    file(".spec-workflow/specs/cart/tasks.md", text)
}

#[test]
fn spec_workflow_blocks_with_a_tilde_and_a_reason() {
    let blocked = spec_workflow("- [ ] 1. Add\n").verb("1", block("no key")).unwrap();
    assert_eq!(blocked, "- [~] 1. Add\n  - _Blocked: no key_\n");
    assert_eq!(spec_workflow(&blocked).next(), NONE);
    let again = spec_workflow(&blocked).verb("1", block("no time")).unwrap();
    assert_eq!(again, "- [~] 1. Add\n  - _Was Blocked: no key_\n  - _Blocked: no time_\n");
    let reopened = spec_workflow(&blocked).verb("1", Verb::Reopen).unwrap();
    assert_eq!(reopened, "- [ ] 1. Add\n  - _Was Blocked: no key_\n");
}

#[test]
fn spec_workflow_follows_its_own_kind_of_reference() {
    let text = indoc! {"
        - [ ] 1. Add
          - _Requirements: REQ-CART-001, REQ-CART-007, NFR-9_
          - _Prompt: Do it | _Requirements: 8.1_
    "};
    let plan = spec_workflow(text).beside("requirements.md", "### REQ-CART-001: Add\n");
    assert_eq!(plan.findings(), ["unknown-requirement 007"]);
}

const QUEUE: &str = indoc! {"
    ## P0

    - [ ] Add (@ann)
      - **ID**: add

    ## P1

    - [ ] Pay
      - **Blocked by**: add
    - [ ] Ship
      - **Blocked by**: pack
"};

#[test]
fn in_tasks_md_a_blocker_that_is_gone_is_resolved() {
    let plan = file("TASKS.md", QUEUE);
    assert_eq!(plan.stage(), "Working → /next-task");
    assert_eq!(plan.next(), ["Ship"]);
    assert_eq!(plan.findings(), NONE);
}

#[test]
fn tasks_md_is_edited_in_its_own_words() {
    let plan = file("TASKS.md", QUEUE);
    let claimed = plan.verb("Ship", Verb::Claim).unwrap();
    assert_eq!(claimed, QUEUE.replace("Ship", "Ship (@me)"));
    assert_eq!(plan.rewritten(&claimed).verb("Ship", Verb::Release).unwrap(), QUEUE);
    assert!(plan.verb("add", Verb::Claim).unwrap_err().contains("claimed by ann"));
    assert_eq!(plan.verb("Ship", DONE).unwrap(), QUEUE.replace("[ ] Ship", "[x] Ship"));
    assert_eq!(plan.verb("Ship", block("no key")).unwrap(), format!("{QUEUE}  - **Blocked**: no key\n"));

    let new = NewTask { title: "Tell".into(), depends_on: vec!["add".into()], ..NewTask::default() };
    let added = plan.plan_verb(Verb::Add(new)).unwrap();
    assert_eq!(added, format!("{QUEUE}- [ ] Tell\n  - **Blocked by**: add\n"));
}

#[test]
fn where_finished_tasks_are_deleted_none_has_vanished() {
    for path in ["TASKS.md", "IMPLEMENTATION_PLAN.md"] {
        let plan = file(path, "## P0\n- [ ] Pay\n");
        assert!(plan.findings_since("## P0\n- [ ] Add\n- [ ] Pay\n").is_empty(), "{path}");
    }
}
