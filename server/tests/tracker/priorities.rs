use indoc::indoc;

use super::{after, offers, refusal, tracker};
use crate::model::{Verb, WaitsOn};

#[test]
fn selfable_items_start_by_priority_and_waiting_ones_not_at_all() {
    let fixture = tracker(indoc! {"
        ## Progress
        - [ ] open
        - [BLOCKED:P3:selfable] low
        - [BLOCKED:P0:external] outside
        - [BLOCKED:P1:selfable] high$0
        - [ ] [CLAIMED:rival:2026-03-02T09:00] taken
        ## Hold
        - [ ] held
        ## Plan Drafts
        - [BLOCKED:P0:selfable] draft
    "});
    assert_eq!(fixture.next(), ["high", "open", "low"]);
    assert!(fixture.hover().unwrap().contains("It is the next task to start"));
    let third = tracker(&fixture.text().replace("] low", "] low$0"));
    assert!(third.hover().unwrap().contains("It can start, with 2 tasks ahead of it"));
}

#[test]
fn without_the_schema_a_priority_is_a_tag_behind_the_box() {
    let before = "- [ ] a\n- [ ] b\n- [ ] c\n";
    let low = after(before, "a", &[Verb::Priority(3)]);
    assert_eq!(low, "- [ ] [P3] a\n- [ ] b\n- [ ] c\n");
    assert_eq!(tracker(&low).next(), ["b", "c", "a"]);
    let high = after(&low, "c", &[Verb::Priority(3), Verb::Priority(1)]);
    assert_eq!(high, "- [ ] [P3] a\n- [ ] b\n- [ ] [P1] c\n");
    assert_eq!(tracker(&high).next(), ["c", "b", "a"]);
}

#[test]
fn headings_rank_open_items() {
    let fixture = tracker(indoc! {"
        ## Low Priority
        - [ ] c
        ## 🚨 High Priority
        - [ ] a
        ## Other
        - [ ] b
    "});
    assert_eq!(fixture.next(), ["a", "b", "c"]);
}

#[test]
fn a_priority_moves_an_item_to_the_nearest_ranked_heading() {
    let before = indoc! {"
        ## High Priority

        - [ ] a

        ## Low Priority

        - [ ] b
    "};
    let expected = indoc! {"
        ## High Priority

        - [ ] a
        - [ ] b

        ## Low Priority

    "};
    assert_eq!(after(before, "b", &[Verb::Priority(0)]), expected);
    assert!(refusal(before, "b", Verb::Priority(2)).contains("add a heading for P2"));
}

#[test]
fn a_ranked_item_stays_in_its_phase() {
    let before = indoc! {"
        ## Phase 1
        ### High Priority
        ## Phase 2
        ### High Priority
        - [ ] a
        ### Medium Priority
        - [ ] b
        ## Optional
        ### Low Priority
    "};
    let expected = indoc! {"
        ## Phase 1
        ### High Priority
        ## Phase 2
        ### High Priority
        - [ ] a
        - [ ] b
        ### Medium Priority
        ## Optional
        ### Low Priority
    "};
    assert_eq!(after(before, "b", &[Verb::Priority(1)]), expected);
    assert!(refusal(before, "b", Verb::Priority(3)).contains("already under the heading nearest to P3"));
}

#[test]
fn without_ranked_headings_a_priority_leaves_the_item_in_place() {
    let before = indoc! {"
        - [ ] a
          <details>

          - [ ] b
          </details>
    "};
    let expected = indoc! {"
        - [ ] [P0] a
          <details>

          - [ ] b
          </details>
    "};
    assert_eq!(after(before, "a", &[Verb::Priority(0)]), expected);
}

const HELD: &str = indoc! {"
    ## Progress
    (none)
    ## Hold
    - [BLOCKED:P1:external] a$0
"};

#[test]
fn one_part_of_a_blocked_tag_changes_and_the_other_stays() {
    assert!(tracker(HELD).after("Set priority P3").contains("[BLOCKED:P3:external]"));
    assert!(tracker(HELD).after("Block as selfable").contains("[BLOCKED:P1:selfable]"));
}

#[test]
fn an_item_that_is_unblocked_in_hold_returns_to_progress() {
    let expected = indoc! {"
        ## Progress
        - [ ] a

        ## Hold
    "};
    assert_eq!(tracker(HELD).after("Unblock"), expected);
}

const DRAFT: &str = indoc! {"
    ## Plan Drafts
    - [BLOCKED:P2:selfable] a$0
      - **Resume trigger**: More load
      - **Expected deliverable**: code
"};

#[test]
fn a_draft_needs_its_fields_and_shows_its_trigger() {
    assert_eq!(tracker(DRAFT).findings(), ["missing-field a", "invalid-draft code"]);
    assert!(
        tracker(DRAFT).hover().unwrap().contains("“More load”; after that, run the skill `code-workflow`")
    );
}

#[test]
fn a_draft_is_promoted_and_not_unblocked() {
    let expected = indoc! {"
        ## Progress

        - [ ] a
          - **Resume trigger**: More load
          - **Expected deliverable**: code

        ## Plan Drafts
    "};
    assert_eq!(tracker(DRAFT).after("Promote draft"), expected);
    assert!(!offers(&tracker(DRAFT), "Unblock"));
}

#[test]
fn a_draft_waits_on_nobody() {
    let external = Verb::Block { note: None, priority: None, waits_on: Some(WaitsOn::Others) };
    assert!(refusal(DRAFT, "a", external).contains("a draft, so it can't be blocked"));
}

#[test]
fn an_item_that_is_unblocked_in_hold_returns_to_the_heading_of_its_rank() {
    let before = indoc! {"
        ## High Priority
        - [ ] a
        ## Medium Priority
        ## Hold
        - [BLOCKED:P1:external] b
    "};
    let expected = indoc! {"
        ## High Priority
        - [ ] a
        - [ ] b
        ## Medium Priority
        ## Hold
    "};
    assert_eq!(after(before, "b", &[Verb::Reopen]), expected);
}
