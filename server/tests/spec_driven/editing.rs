use indoc::indoc;

use super::{kiro, openspec, spec_kit};
use crate::analysis::rename::rename;
use crate::model::Verb;
use crate::text::apply;

#[test]
fn a_dialect_offers_its_own_states_and_no_others() {
    let plan = kiro("- [ ] 1. a$0\n");
    assert_eq!(plan.titles(), ["Mark done", "Start task", "Block", "Skip", "Add a task below"]);
    assert_eq!(plan.after("Mark done"), "- [x] 1. a\n");
    assert_eq!(plan.after("Start task"), "- [-] 1. a\n");
    let refusal = plan.verb("1", Verb::Priority(1)).unwrap_err();
    assert!(refusal.contains("kiro plans do not support `priority`"));
    assert_eq!(spec_kit("- [ ] T001 a$0\n").titles(), ["Mark done", "Block", "Skip", "Add a task below"]);
}

#[test]
fn an_optional_subtask_stays_open() {
    let before = indoc! {"
        - [ ] 1. a
          - [ ]* 1.1 b
    "};
    let after = indoc! {"
        - [x] 1. a
          - [ ]* 1.1 b
    "};
    assert_eq!(kiro(before).verb("1", Verb::DONE).unwrap(), after);
}

#[test]
fn the_first_tick_has_the_dialects_letter() {
    assert_eq!(spec_kit("- [ ] T001 a\n").verb("T001", Verb::DONE).unwrap(), "- [X] T001 a\n");
    assert_eq!(openspec("- [ ] 1.1 a\n").verb("1.1", Verb::DONE).unwrap(), "- [x] 1.1 a\n");
}

#[test]
fn a_spec_kit_file_keeps_its_small_letter() {
    let before = indoc! {"
        - [x] T001 a
        - [ ] T002 b
    "};
    let after = indoc! {"
        - [x] T001 a
        - [x] T002 b
    "};
    assert_eq!(spec_kit(before).verb("T002", Verb::DONE).unwrap(), after);
}

#[test]
fn a_file_with_both_letters_gets_its_more_usual_one() {
    let before = indoc! {"
        - [X] 1.1 a
        - [X] 1.2 b
        - [x] 1.3 c
        - [ ] 1.4 d
    "};
    let after = indoc! {"
        - [X] 1.1 a
        - [X] 1.2 b
        - [x] 1.3 c
        - [X] 1.4 d
    "};
    assert_eq!(openspec(before).verb("1.4", Verb::DONE).unwrap(), after);
}

#[test]
fn renaming_a_story_leaves_other_numbers_alone() {
    let plan = spec_kit(indoc! {"
        ## Phase 1: Setup (P1)
        ## Phase 3: User Story 1 (Priority: P1)
        - [ ] T001 [US1$0] a
    "});
    let after = indoc! {"
        ## Phase 1: Setup (P1)
        ## Phase 3: User Story 4 (Priority: P1)
        - [ ] T001 [US4] a
    "};
    let mut texts = Vec::new();
    for file in plan.cx(|cx| rename(cx, plan.cursor, "US4").unwrap().files) {
        texts.push(apply(file.source.doc.as_str(), file.edits));
    }
    assert!(texts[0].starts_with("### Historia 4 - "));
    assert_eq!(texts[1], after);
}
