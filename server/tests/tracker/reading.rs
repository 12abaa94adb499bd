use indoc::indoc;

use super::{NOTHING, tracker};
use crate::tests::fixture::file;

#[test]
fn a_heading_or_both_reasons_make_a_schema_tracker() {
    let both_reasons = indoc! {"
        - [ ] a
          - **Why**: b
          - **How to apply**: c
    "};
    let neither = indoc! {"
        ## Progress so far
        - [ ] a
          - **Why**: b
    "};
    assert_eq!(tracker("## Progress\n").dialect(), "fix-plan");
    assert_eq!(tracker(both_reasons).dialect(), "fix-plan");
    assert_eq!(tracker(neither).dialect(), "ralph");
}

#[test]
fn a_checklist_is_a_tracker_only_in_the_schema() {
    assert!(file("checklist.md", "## Plan Drafts\n").is_plan());
    assert!(!file("checklist.md", "- [ ] a\n").is_plan());
}

#[test]
fn tags_that_are_text_are_neither_counted_nor_reported() {
    let fixture = tracker(indoc! {"
        - [x] a
        - [2026-01-29] note
        - [REVIEW_FEEDBACK] b
        - [docs](x.md)
        - [~] = doing
    "});
    assert_eq!(fixture.count(), (1, 1));
    assert_eq!(fixture.findings(), NOTHING);
}

#[test]
fn the_markers_of_other_systems_are_unknown() {
    let fixture = tracker(indoc! {"
        - [~] a
        - [/] b
        - [WIP] c
        - [DONE] d
    "});
    assert_eq!(fixture.marked("unknown-status-marker"), ["[~]", "[/]", "[WIP]", "[DONE]"]);
}

#[test]
fn a_tag_that_is_glued_to_its_bullet_is_read_in_any_case() {
    assert_eq!(tracker("-[BLOCKED:P1:selfable] a\n").next(), ["a"]);
    assert_eq!(tracker("-[blocked:P1:selfable] a\n").next(), ["a"]);
}

#[test]
fn html_in_an_item_hides_nothing() {
    let fixture = tracker(indoc! {"
        - [ ] a
          <details>
          <summary>Log</summary>

          text
          - [ ] b
          </details>

        - [x] c
    "});
    assert_eq!(fixture.count(), (1, 3));
    assert_eq!(fixture.marked("hidden-task"), NOTHING);
}

#[test]
fn only_commits_are_taken_for_commits() {
    let fixture = tracker(indoc! {"
        ## Progress
        - [ ] [CLAIMED:7c1e90ab:2026-03-02T09:15] See 4f9c2e1, 20260302, v1.2.3, #a1b2c3d, ed25519,
          defaced and 123e4567-e89b-12d3-a456-426614174000
        - [x] 5a5a5a5
    "});
    assert_eq!(fixture.marked("unknown-commit"), ["4f9c2e1"]);
}

fn points_elsewhere(text: &str) -> bool {
    tracker(text).cx(|cx| cx.behaviour.pointer(cx).is_some())
}

#[test]
fn the_only_line_of_the_work_section_points_elsewhere() {
    assert!(points_elsewhere(indoc! {"
        ## Progress
        <!-- items live in docs/work.md -->
    "}));
    assert!(points_elsewhere(indoc! {"
        # Fix
        Moved to `docs/work.md`.
    "}));
}

#[test]
fn a_remark_about_a_moved_file_points_nowhere() {
    assert!(!points_elsewhere(indoc! {"
        ## Tasks
        ## Learnings
        - The tasks moved to `docs/api.md`
    "}));
    assert!(!points_elsewhere(indoc! {"
        ## Log
        - API docs moved to `docs/api.md`
    "}));
}

fn stage_with(lines: &[&str]) -> String {
    tracker(&format!("## Progress\n{}\n", lines.join("\n"))).stage()
}

#[test]
fn the_reason_for_moving_finished_items_also_says_why_nothing_can_start() {
    let reason = |item: &str| tracker(&format!("## Progress\n- [x] a\n{item}\n")).status().reason;
    let to_move = "1 finished item can move to the Completed section";
    assert_eq!(reason("- [ ] b"), to_move);
    assert!(reason("- [BLOCKED:P1:external] b").ends_with(&format!("the first is “b”; {to_move}")));
}

#[test]
fn the_stage_follows_the_items() {
    assert_eq!(stage_with(&["(none)"]), "Empty → -");
    assert_eq!(stage_with(&["- [ ] [CLAIMED:rival:2026-03-02T09:00] a"]), "Working → -");
    assert_eq!(stage_with(&["- [BLOCKED] a", "## Hold", "- [ ] b"]), "Waiting → -");
    assert_eq!(stage_with(&["- [x] a"]), "Done → fix-plan move");
    assert_eq!(stage_with(&["- [x] a", "- [WIP] b"]), "Working → fix-plan move");
}
