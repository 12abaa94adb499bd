use indoc::indoc;

use super::plan;
use crate::model::Verb;

#[test]
fn marking_done_ticks_begun_and_blocked_criteria_but_not_skipped_ones() {
    let before = indoc! {"
        - [ ] A$0
          - [~] b
          - [!] c
          - [-] d
    "};
    let after = indoc! {"
        - [x] A
          - [x] b
          - [x] c
          - [-] d
    "};
    assert_eq!(plan(before).after("Mark done, ticking 2"), after);
}

#[test]
fn the_criterion_at_the_cursor_is_ticked() {
    let before = indoc! {"
        - [ ] A
          - [ ] o$0ne
          - [ ] two
    "};
    let after = indoc! {"
        - [ ] A
          - [x] one
          - [ ] two
    "};
    assert_eq!(plan(before).after("Tick criterion"), after);
}

#[test]
fn a_priority_goes_in_front_of_the_effort() {
    assert_eq!(plan("- [ ] **A** `[M]`$0").after("Set priority P1"), "- [ ] **A** `[P1]` `[M]`");
}

#[test]
fn an_effort_replaces_the_old_one() {
    assert_eq!(plan("- [ ] **A** `[M]`$0").after("Set effort XL"), "- [ ] **A** `[XL]`");
}

#[test]
fn positional_ids_are_written_into_the_titles() {
    let before = indoc! {"
        ## Phase 1
        - [ ] **A** `[M]`$0
    "};
    let after = indoc! {"
        ## Phase 1
        - [ ] **1.1 A** `[M]`
    "};
    assert_eq!(plan(before).after("Write ids"), after);
}

#[test]
fn a_duplicate_id_becomes_the_next_free_one() {
    let before = indoc! {"
        - [ ] **1.1 A**
        - [ ] **1.2 B**
        - [ ] **1.1$0 C**
    "};
    let after = indoc! {"
        - [ ] **1.1 A**
        - [ ] **1.2 B**
        - [ ] **1.3 C**
    "};
    assert_eq!(plan(before).after("Change the id"), after);
}

#[test]
fn a_reason_that_was_never_filled_in_goes_with_its_state() {
    let before = indoc! {"
        - [!] A$0
          - **Blocked**: "};
    assert_eq!(plan(before).after("Reopen"), "- [ ] A");
}

#[test]
fn a_conflict_takes_no_edit_but_a_merge() {
    let fixture = plan(indoc! {"
        - [ ] A
        <<<<<<< ours
        - [ ] B$0
        =======
        - [x] B
        >>>>>>> theirs
    "});
    assert_eq!(fixture.findings(), ["merge-conflict <<<<<<< ours"]);
    assert_eq!(fixture.titles(), ["Merge both sides by item"]);
    assert!(fixture.verb(":3", Verb::DONE).unwrap_err().contains("merge conflict"));
    let after = indoc! {"
        - [x] A
        <<<<<<< ours
        - [ ] B
        =======
        - [x] B
        >>>>>>> theirs
    "};
    assert_eq!(fixture.verb("A", Verb::DONE).unwrap(), after);
}
