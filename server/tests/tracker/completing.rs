use indoc::indoc;

use super::{MOVE, after, refusal, tracker};
use crate::model::{Placement, Verb};

const CLAIMED_WITH_DETAILS: &str = indoc! {"
    ## Progress
    - [ ] [CLAIMED:me:2026-03-02T09:00] a$0
      - **Why**: b
    - [ ] c

    ## REPEAT
"};

#[test]
fn ticking_in_place_notes_when_and_by_whom() {
    let expected = indoc! {"
        ## Progress
        - [x] a (2026-03-02 10:00 completed: me)
          - **Why**: b
        - [ ] c

        ## REPEAT
    "};
    assert_eq!(tracker(CLAIMED_WITH_DETAILS).verb("a", Verb::DONE).unwrap(), expected);
}

#[test]
fn a_missing_completed_is_created_above_repeat() {
    let expected = indoc! {"
        ## Progress
        - [ ] c

        ## Completed

        - 2026-03-02 10:00 — a (completed: me)

        ## REPEAT
    "};
    assert_eq!(tracker(CLAIMED_WITH_DETAILS).after("Move to Completed as one line"), expected);
    assert!(
        tracker(expected).verb("a", Verb::Reopen).unwrap().starts_with("## Progress\n- [ ] c\n- [ ] a\n")
    );
}

#[test]
fn an_entry_is_dated_by_its_note_and_its_finished_parts_lose_their_boxes() {
    let before = indoc! {"
        ## Progress

        - [x] b (2026-02-02 08:30 completed: me)
          - [x] part
          - [-] dropped

        ## Completed

        - 2026-02-01 09:00 — a
    "};
    let expected = indoc! {"
        ## Progress

        (none)

        ## Completed

        - 2026-02-01 09:00 — a
        - 2026-02-02 08:30 — b (completed: me)
          - ✓ part
          - [-] dropped
    "};
    assert_eq!(after(before, "b", &[MOVE]), expected);
}

/// The lines of Completed once `item` has joined `entries` there.
fn completed(item: &str, entries: &[&str]) -> Vec<String> {
    let lines = [&["## Progress", item, "## Completed"], entries].concat();
    let moved = after(&lines.join("\n"), ":2", &[MOVE]);
    let (_, section) = moved.split_once("## Completed").unwrap();
    section.trim().lines().map(String::from).collect()
}

#[test]
fn an_entry_is_placed_in_the_order_of_its_section() {
    let item = "- [x] b (2026-02-02 08:30 completed: me)";
    let early = "- 2026-02-01 09:00 — a";
    let entry = "- 2026-02-02 08:30 — b (completed: me)";
    let late = "- 2026-02-03 09:00 — c";
    assert_eq!(completed(item, &[early, late]), [early, entry, late]);
    assert_eq!(completed(item, &[late, early]), [late, entry, early]);
}

#[test]
fn the_notes_of_other_writers_date_an_entry_and_stay() {
    assert_eq!(completed("- [x] a (2026-01-05, PR #4)", &[]), ["- 2026-01-05 00:00 — a (2026-01-05, PR #4)"]);
    assert_eq!(
        completed("- [x] a (slow; completed 2026-01-06, twice)", &[]),
        ["- 2026-01-06 00:00 — a (slow; completed 2026-01-06, twice)"]
    );
}

#[test]
fn a_date_in_a_title_is_no_completion_note() {
    assert_eq!(completed("- [x] Renew by (2027-06-01)", &[]), ["- 2026-03-02 10:00 — Renew by (2027-06-01)"]);
}

const PARTLY_DONE: &str = indoc! {"
    ## Progress
    - [ ] a
      - [x] b (PR #4)
      - [x] c
      - [ ] d"};

#[test]
fn an_item_with_open_sub_items_does_not_move() {
    assert!(refusal(PARTLY_DONE, "a", MOVE).contains("1 open sub-task"));
}

#[test]
fn only_a_sub_item_that_cites_a_pr_leaves_its_open_parent() {
    let expected = indoc! {"
        ## Progress
        - [ ] a
          - [x] c
          - [ ] d

        ## Completed

        - 2026-03-02 10:00 — b (PR #4)"};
    assert_eq!(after(PARTLY_DONE, ":3", &[MOVE]), expected);
    assert_eq!(after(PARTLY_DONE, ":4", &[MOVE]), PARTLY_DONE);
}

#[test]
fn in_a_ralph_file_an_item_moves_as_a_ticked_box() {
    let before = indoc! {"
        - [ ] a
          - why

        ## Done
        - [x] b
    "};
    let expected = indoc! {"
        ## Done
        - [x] b
        - [x] a
          - why
    "};
    assert_eq!(after(before, "a", &[MOVE]), expected);
}

const DONE: Verb = Verb::Done { all: true, placement: Placement::ByHabit, note: None };

#[test]
fn a_file_without_completed_ticks_in_place() {
    let before = indoc! {"
        ## Phase 1
        - [x] a
        - [ ] b
    "};
    let expected = indoc! {"
        ## Phase 1
        - [x] a
        - [x] b
    "};
    assert_eq!(after(before, "b", &[DONE]), expected);
}

#[test]
fn the_entry_of_a_template_does_not_outweigh_a_tick_in_place() {
    let before = indoc! {"
        ## High Priority
        - [x] a
        - [ ] b
        ## Completed
        - [x] Set up
    "};
    let expected = indoc! {"
        ## High Priority
        - [x] a
        - [x] b
        ## Completed
        - [x] Set up
    "};
    assert_eq!(after(before, "b", &[DONE]), expected);
}

#[test]
fn a_file_that_keeps_most_finished_work_in_completed_moves_it() {
    let before = indoc! {"
        ## Tasks
        - [x] a
        - [ ] b
        ## Completed
        - [x] c
        - [x] d
    "};
    let expected = indoc! {"
        ## Tasks
        - [x] a
        ## Completed
        - [x] c
        - [x] d
        - [x] b
    "};
    assert_eq!(after(before, "b", &[DONE]), expected);
}

#[test]
fn the_ticked_letter_follows_the_file() {
    let before = indoc! {"
        - [X] a
        - [ ] b
          - [ ] c
    "};
    let ticked = indoc! {"
        - [X] a
        - [X] b
          - [X] c
    "};
    let moved = indoc! {"
        - [X] a

        ## Completed

        - [X] b
          - [X] c
    "};
    assert_eq!(after(before, "b", &[DONE]), ticked);
    assert_eq!(
        after(before, "b", &[Verb::Done { all: true, placement: Placement::Move, note: None }]),
        moved
    );
}

#[test]
fn sub_items_are_items_again_when_their_entry_is_reopened() {
    let before = indoc! {"
        ## Progress

        - [ ] Upload
          - **Why**: a
          - a note
          - [x] first
          - [ ] second
            - [ ] inner
          - [-] dropped

        ## Completed
    "};
    let expected = indoc! {"
        ## Progress

        - [ ] Upload
          - **Why**: a
          - a note
          - [x] first
          - [x] second
            - [x] inner
          - [-] dropped

        ## Completed
    "};
    assert_eq!(after(before, "Upload", &[DONE, Verb::Reopen]).trim_end(), expected.trim_end());
}

#[test]
fn a_reopened_item_gets_no_rank_that_it_did_not_have() {
    let before = indoc! {"
        ## High Priority
        - [ ] a

        ## Medium Priority
        - [ ] b

        ## Completed
        - [x] c
    "};
    let expected = indoc! {"
        ## High Priority

        ## Medium Priority
        - [ ] b

        ## Reopened

        - [ ] a
        - [ ] c

        ## Completed
    "};
    let reopened = after(before, "a", &[DONE, Verb::Reopen]);
    assert_eq!(after(&reopened, "c", &[Verb::Reopen]), expected);
}
