use indoc::indoc;

use super::{NOTHING, tracker};
use crate::tests::fixture::{Fixture, file};

fn in_loop(text: &str) -> Fixture {
    file(".ralph/fix_plan.md", text)
}

#[test]
fn bullets_that_the_loop_misses_are_respelled() {
    let fixture = in_loop(indoc! {"
        - [x] a
        1. [ ] b
        + [ ] c
    "});
    let fixed = indoc! {"
        - [x] a
        - [ ] b
        - [ ] c
    "};
    assert_eq!(fixture.count(), (1, 3));
    assert_eq!(fixture.marked("invisible-to-loop"), ["1. [ ]", "+ [ ]"]);
    assert_eq!(fixture.fixed(), fixed);
}

#[test]
fn the_loop_misses_a_box_behind_a_bom() {
    assert_eq!(in_loop("\u{feff}- [ ] a\n").marked("invisible-to-loop"), ["- [ ]"]);
}

#[test]
fn the_loop_exits_with_blocked_work_left() {
    let fixture = in_loop(indoc! {"
        - [x] a$0
        - [BLOCKED:P1:selfable] b
    "});
    let warning = "The Ralph loop counts 0 open and 1 done, so it would exit with 1 item unfinished";
    assert_eq!(fixture.findings(), ["loop-exits-early [BLOCKED:P1:selfable]"]);
    assert_eq!(fixture.status().notes, [warning]);
    assert_eq!(tracker(fixture.text()).findings(), NOTHING);
}

#[test]
fn the_loop_counts_boxes_in_a_fence() {
    let fixture = in_loop(indoc! {"
        - [x] a
        ```
        - [ ] example
        ```
    "});
    assert_eq!(fixture.status().notes, ["The Ralph loop counts 1 open and 1 done"]);
}

#[test]
fn no_fix_removes_a_box_that_the_loop_counts() {
    let hybrid = "- [ ] [BLOCKED:P1:external] a\n";
    assert_eq!(in_loop(hybrid).fixed(), hybrid);
}

#[test]
fn optional_sections_follow_ralphrc() {
    let fixture = in_loop(indoc! {"
        - [x] a
        ## Future
        ### Soon
        - [ ] b
        ## Someday
        - [ ] c
    "});
    assert_eq!(fixture.next(), ["c"]);
    assert_eq!(fixture.with(".ralphrc", r#"OPTIONAL_SECTIONS="Someday, Maybe""#).next(), ["b"]);
}

fn count_block_warnings(lines: &[&str]) -> usize {
    let titles = in_loop(&lines.join("\n")).titles();
    titles
        .iter()
        .filter(|title| title.starts_with("Block") && title.contains("ends a running Ralph loop"))
        .count()
}

#[test]
fn an_edit_that_would_end_the_loop_says_so() {
    assert_eq!(count_block_warnings(&["- [x] a", "- [ ] b$0"]), 2);
    assert_eq!(count_block_warnings(&["- [x] a", "- [ ] b$0", "- [ ] c"]), 0);
    assert_eq!(count_block_warnings(&["- [ ] b$0"]), 0);
}
