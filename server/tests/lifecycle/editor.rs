//! Hovers, graphs, renames and completion.

use indoc::{formatdoc, indoc};

use super::plan;
use crate::analysis::{complete, graph, rename};
use crate::text::{Edit, apply};

const HOSTILE_TASK: &str =
    "- [ ] $0[x](command:run) <img src=a> \"]; click t1 https://a.example `[b](c)` \u{1b}[2J\n";

#[test]
fn a_title_stays_text_in_a_hover() {
    let hover = plan(HOSTILE_TASK).hover().unwrap();
    let escaped = r#"\[x\](command:run) \<img src=a\> "\]; click t1 https\://a.example \`\[b\](c)\`"#;
    assert!(hover.contains(escaped), "{hover}");
    assert!(!hover.contains('\u{1b}'), "{hover}");
}

#[test]
fn a_title_stays_text_in_a_graph() {
    let graph = plan(HOSTILE_TASK).cx(graph::mermaid);
    let node = graph.lines().nth(1).unwrap();
    assert_eq!(node.matches('"').count(), 2, "{node}");
    assert!(!node.contains(['<', '`', '\u{1b}']), "{node}");
}

#[test]
fn a_graph_of_all_prior_tasks_stays_a_chain() {
    let task = indoc! {"
        - [ ] A
          - **Depends on**: All prior tasks
    "};
    let graph = plan(&format!("## Phase 1\n{}", task.repeat(50))).cx(graph::mermaid);
    assert!(graph.matches("-->").count() <= 50);
}

fn with_second_id(id: &str) -> String {
    formatdoc! {"
        - [ ] **1.1 A**
        - [ ] **{id} B**
        - [ ] **1.3 C**
        - [ ] **2.1 D**
          - **Depends on**: Tasks 1.1–1.3
          - **Notes**: After Task {id}, with TLS 1.2
    "}
}

fn second_id_renamed(name: &str) -> Result<String, String> {
    let fixture = plan(&with_second_id("1.2$0"));
    fixture.cx(|cx| {
        let mut files = rename::rename(cx, fixture.cursor, name)?.files;
        Ok(apply(cx.text, files.remove(0).edits))
    })
}

#[test]
fn a_rename_changes_the_id_and_its_mentions_but_no_version() {
    assert_eq!(second_id_renamed("1.2a"), Ok(with_second_id("1.2a")));
}

#[test]
fn a_rename_is_refused_where_it_would_change_a_range_or_give_no_free_id() {
    for (name, refusal) in [
        ("1.7", "range on line 5"),
        ("1.3", "Another task"),
        ("soon", "not a task id"),
        ("1.2\n- [x]", "not a valid name"),
    ] {
        assert!(second_id_renamed(name).unwrap_err().contains(refusal), "{name}");
    }
}

/// The text after the first completion at the cursor.
fn completed(text: &str) -> Option<String> {
    let fixture = plan(text);
    fixture.cx(|cx| {
        let completions = complete::at(cx, fixture.cursor);
        let first = completions.first()?;
        Some(apply(cx.text, vec![Edit::replace(first.span, &first.text)]))
    })
}

#[test]
fn markers_and_tags_are_completed() {
    assert_eq!(completed("- [$0]").unwrap(), "- [ ]");
    assert_eq!(completed("- [ ] A `[P$0]`").unwrap(), "- [ ] A `[P0]`");
}

#[test]
fn fields_and_labels_are_completed() {
    let with_field = |field: &str| format!("- [ ] A\n  - {field}");
    assert_eq!(completed(&with_field("**De$0")), Some(with_field("**Depends on**: ")));
    assert_eq!(completed(&with_field("**Requirements**: F$0")), Some(with_field("**Requirements**: FR-1")));
}

#[test]
fn nothing_is_completed_in_a_title_or_a_fence() {
    assert_eq!(completed("- [ ] A plain title$0"), None);
    let fenced = indoc! {"
        ```
        - [$0
        ```
    "};
    assert_eq!(completed(fenced), None);
}
