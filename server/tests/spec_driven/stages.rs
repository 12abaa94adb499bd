use indoc::indoc;

use super::{kiro, openspec, spec_kit};
use crate::tests::fixture::file;

#[test]
fn an_openspec_change_is_applied_and_then_archived() {
    assert_eq!(openspec("- [ ] a\n").stage(), "Ready → /opsx:apply");
    assert_eq!(openspec("- [x] a\n").stage(), "Done → /opsx:archive");
    assert_eq!(file("openspec/changes/archive/c/tasks.md", "- [ ] a\n").stage(), "Archived → -");
}

#[test]
fn a_kiro_spec_is_written_and_then_run() {
    assert_eq!(kiro("").stage(), "Specifying → /spec k");
    assert_eq!(kiro("- [~] 1. a\n").stage(), "Ready → /spec run k");
    assert_eq!(kiro("- [-] 1. a\n").stage(), "In build → /spec run k");
    assert_eq!(kiro("- [x] 1. a\n  - [ ]* 1.1 b\n").stage(), "Done → -");
}

#[test]
fn a_spec_kit_feature_goes_from_plan_to_converge() {
    assert_eq!(spec_kit("").stage(), "Specifying → /speckit.plan");
    assert_eq!(spec_kit("").beside("plan.md", "").stage(), "Specifying → /speckit.tasks");
    assert_eq!(spec_kit("- [ ] T001 a\n").stage(), "Ready → /speckit.implement");
    assert_eq!(spec_kit("- [X] T001 a\n- [ ] T002 b\n").stage(), "In build → /speckit.implement");
    assert_eq!(spec_kit("- [X] T001 a\n").stage(), "Done → /speckit.converge");
}

#[test]
fn the_constitution_comes_before_the_first_spec() {
    let bare = file("specs/002-t/research.md", "").with(".specify/x", "");
    assert_eq!(bare.stage(), "Specifying → /speckit.constitution");
    let founded = bare.with(".specify/memory/constitution.md", "# Ours");
    assert_eq!(founded.stage(), "Specifying → /speckit.specify");
}

#[test]
fn an_open_box_below_a_done_task_is_reported() {
    let nested = openspec(indoc! {"
        - [x] 1.1 a
          - [ ] 1.1.1 b
    "});
    assert_eq!(nested.count(), (1, 2));
    assert_eq!(nested.findings(), ["done-with-open-criteria [x]"]);
    assert_eq!(spec_kit("- [X] T001 a\n  - [ ] b\n").findings(), ["done-with-open-criteria [X]"]);
}
