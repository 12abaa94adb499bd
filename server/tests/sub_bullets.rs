//! A line that is added below a task is a bullet, whatever the task ends in.

use indoc::indoc;

use super::fixture::file;
use crate::model::Verb;

fn blocked(text: &str) -> String {
    let block = Verb::Block { note: Some("No key".into()), priority: None, waits_on: None };
    file("plans/p/tasks.md", text).beside("prd.md", "").verb("1.1", block).unwrap()
}

#[test]
fn a_blank_line_ends_an_html_block() {
    let before = indoc! {"
        - [ ] **1.1 Deploy**
          <details>
          <summary>Log</summary>
          </details>
    "};
    let after = indoc! {"
        - [!] **1.1 Deploy**
          <details>
          <summary>Log</summary>
          </details>

          - **Blocked**: No key
    "};
    assert_eq!(blocked(before), after);
}

#[test]
fn a_tag_in_a_fence_is_no_html_block() {
    let before = indoc! {"
        - [ ] **1.1 Deploy**
          ```html
          <div>
          ```
    "};
    let after = indoc! {"
        - [!] **1.1 Deploy**
          ```html
          <div>
          ```
          - **Blocked**: No key
    "};
    assert_eq!(blocked(before), after);
}

#[test]
fn the_line_goes_above_a_block_that_is_never_closed() {
    let before = indoc! {"
        - [ ] **1.1 Deploy**
          ```sh
          make
    "};
    let after = indoc! {"
        - [!] **1.1 Deploy**
          - **Blocked**: No key
          ```sh
          make
    "};
    assert_eq!(blocked(before), after);
}
