use indoc::indoc;
use pulldown_cmark::{Event, Parser, Tag};

use super::plan;
use crate::model::Verb;

fn block(note: &str) -> Verb {
    Verb::Block { note: Some(note.into()), priority: None, waits_on: None }
}

fn skip(note: &str) -> Verb {
    Verb::Skip { note: note.into() }
}

/// The text after each of `verbs` in turn, on the task in its first line.
fn after(text: &str, verbs: &[Verb]) -> String {
    let mut text = text.to_owned();
    for verb in verbs {
        text = plan(&text).verb(":1", verb.clone()).unwrap();
    }
    text
}

#[test]
fn only_the_latest_blocker_is_the_present_reason() {
    let text = after("- [ ] A\n", &[block("No key"), Verb::Reopen, block("No data")]);
    let expected = indoc! {"
        - [!] A
          - **Was Blocked**: No key
          - **Blocked**: No data
    "};
    assert_eq!(text, expected);
    assert_eq!(plan(&text).status().reason, "L1 is blocked: “No data”");
}

#[test]
fn a_finished_task_has_only_past_reasons() {
    let text = after("- [ ] A\n", &[block("No key"), Verb::Reopen, block("No data"), Verb::DONE]);
    let expected = indoc! {"
        - [x] A
          - **Was Blocked**: No key
          - **Was Blocked**: No data
    "};
    assert_eq!(text, expected);
}

#[test]
fn only_the_latest_reason_for_skipping_holds() {
    let expected = indoc! {"
        - [-] A
          - **Was Blocked**: No key
          - **Was Skipped**: Later
          - **Skipped**: Never
    "};
    assert_eq!(after("- [ ] A\n", &[block("No key"), skip("Later"), Verb::Reopen, skip("Never")]), expected);
}

#[test]
fn a_reason_that_stayed_behind_a_changed_marker_is_past() {
    let before = indoc! {"
        - [ ] A
          - **Blocked**: No key
    "};
    let blocked_again = indoc! {"
        - [!] A
          - **Was Blocked**: No key
          - **Blocked**: No data
    "};
    assert_eq!(after(before, &[block("No data")]), blocked_again);
    let done = indoc! {"
        - [x] A
          - **Was Blocked**: No key
    "};
    assert_eq!(after(before, &[Verb::DONE]), done);
}

#[test]
fn a_task_that_is_still_blocked_gains_each_further_reason_once() {
    let expected = indoc! {"
        - [!] A
          - **Blocked**: No keyboard; No key
    "};
    assert_eq!(after("- [ ] A\n", &[block("No keyboard"), block("No key"), block("No key")]), expected);
}

#[test]
fn a_further_reason_goes_above_the_fields_fence() {
    let before = indoc! {"
        - [!] A
          - **Blocked**: The build fails
            ```
            error 7
            ```
    "};
    let expected = indoc! {"
        - [!] A
          - **Blocked**: The build fails; No key
            ```
            error 7
            ```
    "};
    assert_eq!(after(before, &[block("No key")]), expected);
}

#[test]
fn a_reason_behind_html_is_a_bullet_and_can_be_read() {
    let before = indoc! {"
        - [ ] A
          <details>
          The log
          </details>
    "};
    let blocked = after(before, &[block("No key")]);
    assert_eq!(plan(&blocked).status().reason, "L1 is blocked: “No key”", "{blocked}");
    let items = Parser::new(&blocked).filter(|event| *event == Event::Start(Tag::Item));
    assert_eq!(items.count(), 2, "{blocked}");
}
