//! One cause gives one finding.

use indoc::formatdoc;

use super::plan;
use crate::analysis::check;
use crate::tests::fixture::Fixture;

/// How many related places each finding of `rule` has.
fn related(fixture: &Fixture, rule: &str) -> Vec<usize> {
    let findings = fixture.cx(check::findings);
    findings.iter().filter(|finding| finding.rule.name == rule).map(|finding| finding.related.len()).collect()
}

fn tasks(count: usize, first_line: &str, field: &str) -> Fixture {
    let task = formatdoc! {"
        - {first_line}
          - {field}
    "};
    plan(&format!("## Phase 1\n- [ ] First\n{}", task.repeat(count)))
}

#[test]
fn an_undeclared_label_is_reported_once_with_its_other_places() {
    let fixture = tasks(8, "[ ] A", "**Requirements**: FR-1, FR-8, FR-9");
    assert_eq!(fixture.marked("unknown-requirement"), ["FR-8", "FR-9"]);
    assert_eq!(related(&fixture, "unknown-requirement"), [7, 7]);
    assert_eq!(
        fixture.messages("unknown-requirement")[0],
        "prd.md has no requirement FR-8; correct the label or declare it there (also in 7 other places)"
    );
}

#[test]
fn a_marker_tag_or_id_that_many_tasks_get_wrong_is_reported_once() {
    let fixture = tasks(6, "[/] A `[P3]`", "**Depends on**: Task 9.9");
    for rule in ["unknown-status-marker", "invalid-tag", "unknown-dependency"] {
        assert_eq!(related(&fixture, rule), [5], "{rule}");
    }
}

#[test]
fn a_few_slips_keep_their_own_findings() {
    let fixture = tasks(2, "[/] A `[P3]`", "**Depends on**: Task 9.9");
    for rule in ["unknown-status-marker", "invalid-tag", "unknown-dependency"] {
        assert_eq!(related(&fixture, rule), [0, 0], "{rule}");
    }
}

#[test]
fn one_open_task_below_many_finished_ones_is_reported_once() {
    let fixture = tasks(6, "[x] A", "**Depends on**: Task 1.1");
    assert_eq!(fixture.marked("done-before-dependency"), ["Task 1.1"]);
}
