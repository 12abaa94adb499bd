use indoc::indoc;

use super::{MOVE, NOTHING, after, refusal, tracker};
use crate::dialects::tracker::tidy::sort::sort;
use crate::model::{NewTask, Verb};
use crate::text::apply;

#[test]
fn a_label_stays_with_its_list_and_a_footer_stays_last() {
    let before = indoc! {"
        - [ ] a
        **Backend:**
        - [ ] b
        ## Completed (newest first)

        ---

        Footer
    "};
    let expected = indoc! {"
        **Backend:**
        - [ ] b
        ## Completed (newest first)

        - [x] a

        ---

        Footer
    "};
    assert_eq!(after(before, "a", &[MOVE]), expected);
}

#[test]
fn nothing_moves_into_a_fence_or_comment_that_is_not_closed() {
    let endings: [&[&str]; 3] =
        [&["```", "open fence"], &["```", "open fence", "<<<<<<< a"], &["## Done", "<!--", "======="]];
    for ending in endings {
        let text = format!("- [ ] a\n\n{}\n", ending.join("\n"));
        assert!(refusal(&text, "a", MOVE).contains("not closed"), "{text}");
    }
}

/// The lines that are left above a ruler once the item between them and it has moved.
fn left_above_ruler(lines: &[&str]) -> Vec<String> {
    let text = [lines, &["- [x] a", "---", "## Completed"]].concat().join("\n");
    let moved = after(&text, ":3", &[MOVE]);
    moved.lines().take_while(|&line| line != "---").map(String::from).collect()
}

#[test]
fn a_move_makes_no_heading_of_the_text_above_a_ruler() {
    assert_eq!(left_above_ruler(&["## Work", "For now"]), ["## Work", "For now", ""]);
    assert_eq!(left_above_ruler(&["## Progress", ""]), ["## Progress", "", "(none)", ""]);
    assert_eq!(left_above_ruler(&["## Work", "- [ ] b"]), ["## Work", "- [ ] b"]);
}

fn unblocked_into(progress: &str) -> String {
    tracker(&["## Progress", progress, "## Hold", "- [BLOCKED] a$0", ""].join("\n")).after("Unblock")
}

#[test]
fn only_a_bare_none_gives_way_to_an_item() {
    let replaced = indoc! {"
        ## Progress
        - [ ] a

        ## Hold
    "};
    for placeholder in ["(none)", "_(None)_", "- (none)", "(none).  "] {
        assert_eq!(unblocked_into(placeholder), replaced);
    }
    for remark in ["(none\n)", "(none) 😀", "(none) ?"] {
        assert!(unblocked_into(remark).contains(remark), "{remark}");
    }
}

#[test]
fn no_action_takes_a_file_out_of_the_schema() {
    let fixture = tracker(indoc! {"
        ## TODO
        - [ ] a$0
          - **Why**: b
          - **How to apply**: c
    "});
    for (title, text) in fixture.actions() {
        assert_eq!(tracker(&text).dialect(), "fix-plan", "{title}");
    }
}

const PLAIN: &str = indoc! {"
    ## Work
    - [ ] a
"};

#[test]
fn a_new_item_leaves_a_ralph_file_in_its_style() {
    let add = Verb::Add(NewTask {
        title: "b".into(),
        why: Some("c".into()),
        how: Some("d".into()),
        ..NewTask::default()
    });
    let expected = indoc! {"
        ## Work
        - [ ] a
        - [ ] b
          - Why: c
          - How: d
    "};
    assert_eq!(tracker(PLAIN).plan_verb(add).unwrap(), expected);
    assert_eq!(tracker(expected).dialect(), "ralph");
}

#[test]
fn a_ralph_file_takes_no_draft() {
    let draft = Verb::Defer {
        title: "b".into(),
        reason: "c".into(),
        trigger: "d".into(),
        deliverable: "plan".into(),
    };
    assert!(tracker(PLAIN).plan_verb(draft).unwrap_err().contains("stricter fix-plan rules"));
}

#[test]
fn notes_are_never_touched() {
    let fixture = tracker(indoc! {"
        ## Progress
        (none)
        ## Notes
        -[x] a$0
        - [ ] [BLOCKED] b
    "});
    assert_eq!(fixture.fixed(), fixture.text());
    assert_eq!(fixture.titles(), NOTHING);
}

const STEPS: &str = indoc! {"
    Steps:
    1. [ ] a
    2. [ ] b
    3. [ ] c
    ## Completed
    - [x] d
"};

#[test]
fn a_numbered_list_that_loses_its_first_item_is_parted_from_the_text_above() {
    let expected = indoc! {"
        Steps:

        2. [ ] b
        3. [ ] c
        ## Completed
        - [x] d
        - [x] a
    "};
    assert_eq!(after(STEPS, ":2", &[MOVE]), expected);
}

#[test]
fn a_numbered_list_that_loses_a_later_item_is_left_as_it_is() {
    let expected = indoc! {"
        Steps:
        1. [ ] a
        3. [ ] c
        ## Completed
        - [x] d
        - [x] b
    "};
    assert_eq!(after(STEPS, ":3", &[MOVE]), expected);
}

#[test]
fn a_numbered_sub_list_stays_a_list() {
    let before = indoc! {"
        - [ ] a
          1. [x] b (PR #4)
          2. [ ] c
        ## Completed
        - [x] d
    "};
    let expected = indoc! {"
        - [ ] a

          2. [ ] c
        ## Completed
        - [x] d
        - [x] b (PR #4)
    "};
    assert_eq!(after(before, ":2", &[MOVE]), expected);
}

#[test]
fn a_numbered_item_takes_the_next_number_of_the_list_that_it_joins() {
    let before = indoc! {"
        ## High Priority
        9. [ ] a
        ## Low Priority
        1. [ ] b
           - detail
    "};
    let expected = indoc! {"
        ## High Priority
        9. [ ] a
        10. [ ] b
            - detail
        ## Low Priority
    "};
    assert_eq!(after(before, "b", &[Verb::Priority(1)]), expected);
}

#[test]
fn a_sorted_list_keeps_its_numbers_in_order() {
    let before = indoc! {"
        Steps:
        1. [BLOCKED:P2:external] a
        2. [BLOCKED:P0:external] b
    "};
    let expected = indoc! {"
        Steps:
        1. [BLOCKED:P0:external] b
        2. [BLOCKED:P2:external] a
    "};
    let edits = tracker(before).tracker_cx(|cx| sort(cx).0).unwrap();
    assert_eq!(apply(before, edits), expected);
}

#[test]
fn under_indented_details_move_with_their_item() {
    let before = indoc! {"
        - [ ] a
        - [ ] b
         - a remark
        - Why: c
        - A note of its own
        ## Completed
        - [x] d
         - its remark
    "};
    let expected = indoc! {"
        - [ ] a
        - A note of its own
        ## Completed
        - [x] d
         - its remark
        - [x] b
         - a remark
        - Why: c
    "};
    assert_eq!(after(before, ":2", &[MOVE]), expected);
}

#[test]
fn a_sub_item_leaves_the_fields_of_its_parent_behind() {
    let fields = "  - **Why**: w\n  - **How to apply**: h\n";
    let moved = after(&format!("- [ ] Retry\n  - [x] Back off, PR #4\n{fields}"), ":2", &[MOVE]);
    assert!(moved.starts_with(&format!("- [ ] Retry\n{fields}\n## Completed\n")), "{moved}");
}

#[test]
fn html_that_comes_to_stand_at_the_margin_swallows_no_heading() {
    let before = "## High Priority\n- [ ] a\n## Low Priority\n\n  - [ ] b\n  <details>\n";
    let moved = after(before, "b", &[Verb::Priority(1)]);
    assert!(moved.contains("- [ ] b\n<details>\n\n## Low Priority"), "{moved}");
}
