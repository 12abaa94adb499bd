//! Which files hold an OpenSpec change's tasks, and how OpenSpec itself counts them.

use indoc::indoc;

use super::{NO_FINDINGS, openspec};
use crate::analysis::status;
use crate::model::State;
use crate::tests::fixture::{Fixture, file};

const API: &str = "openspec/changes/shop/api/tasks.md";
const WEB: &str = "openspec/changes/shop/web/tasks.md";

/// `change: done/all`, as `status` shows it.
fn progress(plan: &Fixture) -> String {
    let summary = plan.cx(|cx| status::summary(cx, None));
    let name = summary.root.file_name().unwrap().display();
    format!("{name}: {}/{}", summary.counts.of(State::Done), summary.counts.total())
}

fn tracking(plan: Fixture, tracks: &str) -> Fixture {
    let schema = format!("name: lean\napply:\n  requires: [steps]\n  tracks: {tracks}\n");
    plan.with("openspec/config.yaml", "schema: lean\n").with("openspec/schemas/lean/schema.yaml", &schema)
}

#[test]
fn several_task_files_are_one_change_from_whichever_is_open() {
    let proposal = "openspec/changes/shop/proposal.md";
    let change = file(API, "- [x] 1.1 a\n").with(WEB, "- [ ] 1.1 b\n").with(proposal, "");
    for path in [API, WEB, proposal] {
        let plan = change.clone().looking_at(path);
        assert_eq!(progress(&plan), "shop: 1/2");
        assert_eq!(plan.stage(), "In build → /opsx:apply");
        assert_eq!(plan.findings(), NO_FINDINGS);
    }
    assert_eq!(change.with(WEB, "- [x] 1.1 b\n").stage(), "Done → /opsx:archive");
}

#[test]
fn a_file_beside_a_task_file_belongs_to_that_one() {
    let design = "openspec/changes/shop/web/design.md";
    let change = file(API, "- [ ] 1.1 a\n").with(WEB, "- [ ] 1.1 b\n").with(design, "");
    assert!(change.looking_at(design).cx(|cx| cx.place.main.ends_with(WEB)));
}

#[test]
fn changes_that_are_sorted_into_a_folder_stay_apart() {
    let area = file(API, "- [x] 1.1 a\n")
        .beside("proposal.md", "")
        .with(WEB, "- [ ] 1.1 b\n")
        .with("openspec/changes/shop/web/proposal.md", "");
    assert_eq!(progress(&area), "api: 1/1");
    assert_eq!(progress(&area.looking_at(WEB)), "web: 0/1");
}

#[test]
fn a_schema_names_the_file_that_is_tracked() {
    let change = openspec("- [x] 1.1 a\n").beside("steps.md", "- [x] 1.1 a\n- [ ] 1.2 b\n- [ ] 1.3 c\n");
    assert_eq!(progress(&change), "c: 1/1");
    assert_eq!(progress(&tracking(change.clone(), "steps.md")), "c: 1/3");
    assert_eq!(progress(&tracking(change, "\"*.md\"")), "c: 2/4");
}

#[test]
fn a_changes_own_schema_goes_before_the_projects() {
    let change = openspec("- [x] 1.1 a\n")
        .beside("steps.md", "- [ ] 1.1 a\n")
        .beside(".openspec.yaml", "schema: spec-driven\n");
    assert_eq!(progress(&tracking(change, "steps.md")), "c: 1/1");
}

#[test]
fn boxes_that_only_openspec_counts_get_a_note() {
    let change = openspec(indoc! {"
        - [x] 1.1 a
        ```
        - [ ] an example
        ```
        <!--
        - [ ] 1.2 put off
        -->
    "});
    assert_eq!(change.count(), (1, 1));
    assert_eq!(change.findings(), NO_FINDINGS);
    assert_eq!(change.stage(), "Done → /opsx:archive");
    let note = "`openspec list` shows 1/3, since it also counts checkboxes in code blocks and comments";
    assert_eq!(change.status().notes[1..], [note]);
}

#[test]
fn a_fence_without_boxes_gets_no_note() {
    assert!(openspec("- [ ] 1.1 a\n```\nmake\n```\n").status().notes.is_empty());
}
