use indoc::{formatdoc, indoc};

use super::{NONE, plan};
use crate::tests::fixture::file;

#[test]
fn ids_are_written_or_positional() {
    let fixture = plan(indoc! {"
        ## Phase 2a: X
        - [ ] **3.1 A**
        - [ ] **3.2** B
        - [ ] **Task 3.3: C**
        - [ ] 2 factor login
        ## Risks
        - [ ] D
    "});
    let names: Vec<String> = fixture.cx(|cx| cx.plan.tasks.keys().map(|task| cx.name(task)).collect());
    assert_eq!(names, ["3.1 “A”", "3.2 “B”", "3.3 “C”", "2a.4 “2 factor login”", "L7 “D”"]);
}

#[test]
fn legends_links_criteria_examples_and_coverage_rows_are_no_tasks() {
    let fixture = plan(indoc! {"
        Legend:
        - [~] in progress
        - [x] = done

        ## Phase 1
        - [a](b)
        - [2026-01-29] note
        - [x] A
          - [x] criterion

        ```
        - [ ] example
        ```

        > - [ ] quoted

        ## Requirements Coverage
        - [ ] FR-1
    "});
    assert_eq!(fixture.count(), (1, 1));
}

#[test]
fn a_legend_is_no_task_even_while_it_is_typed() {
    let fixture = plan(indoc! {"
        - [~] = in progress
        - [!] =
        - [ ] => arrows
    "});
    assert_eq!(fixture.count(), (0, 1));
}

#[test]
fn a_reason_may_follow_a_dash_or_an_emoji() {
    let fixture = plan(indoc! {"
        - [-] A
          - **Skipped** — out of scope
        - [!] B
          - ⚠️ **Blocked**: no key
    "});
    assert_eq!(fixture.status().before, NONE);
}

#[test]
fn a_field_that_every_task_lacks_is_reported_once() {
    let fixture = plan(indoc! {"
        - [ ] A `[P0]` `[S]`
          - [ ] c
        - [ ] B `[P0]`
          - [ ] c
        - [ ] C `[P0]` `[S]`
          - [ ] c
    "});
    assert_eq!(fixture.marked("missing-field"), ["A", "B"]);
    assert_eq!(fixture.marked("missing-requirements"), ["A"]);
}

const IGNORE: &str = "<!-- planls: ignore unknown-status-marker -->";

fn unknown_markers(text: &str) -> Vec<String> {
    file("tasks.md", text).marked("unknown-status-marker")
}

#[test]
fn an_ignore_comment_silences_the_next_item() {
    let above_the_first = formatdoc! {"
        # T
        {IGNORE}
        - [?] a
        - [/] b
    "};
    assert_eq!(unknown_markers(&above_the_first), ["[/]"]);
    let between = formatdoc! {"
        # T
        - [?] a
        {IGNORE}
        - [/] b
    "};
    assert_eq!(unknown_markers(&between), ["[?]"]);
}

#[test]
fn an_ignore_comment_behind_a_title_silences_that_item() {
    let text = formatdoc! {"
        # T
        - [?] a {IGNORE}
        - [/] b
    "};
    assert_eq!(unknown_markers(&text), ["[/]"]);
}

#[test]
fn an_ignore_comment_above_the_title_silences_the_file() {
    let text = formatdoc! {"
        {IGNORE}
        # T
        - [?] a
        - [/] b
    "};
    assert_eq!(unknown_markers(&text), NONE);
}

#[test]
fn an_ignore_comment_in_code_silences_nothing() {
    let text = formatdoc! {"
        ```
        {IGNORE}
        ```
        # T
        - [?] a `{IGNORE}`
    "};
    assert_eq!(unknown_markers(&text), ["[?]"]);
}
