use indoc::indoc;

use super::{NO_FINDINGS, kiro, openspec, spec_kit};
use crate::tests::fixture::{Fixture, file};

fn ids(plan: &Fixture) -> Vec<String> {
    plan.cx(|cx| cx.plan.tasks.iter().map(|task| task.id.to_string()).collect())
}

#[test]
fn the_path_decides_the_dialect() {
    assert_eq!(openspec("").dialect(), "openspec");
    assert_eq!(kiro("").dialect(), "kiro");
    assert_eq!(spec_kit("").dialect(), "spec-kit");
    assert_eq!(file(".specify/specs/001-s/tasks.md", "- [ ] a\n").dialect(), "spec-kit");
}

#[test]
fn a_folder_in_specs_needs_a_sign_of_spec_kit() {
    let path = "specs/s/tasks.md";
    assert_eq!(file(path, "- [ ] a\n").dialect(), "checklist");
    assert_eq!(file(path, "- [ ] a\n").with(".specify/x", "").dialect(), "spec-kit");
    assert_eq!(file(path, "- [ ] **T017b** a\n").dialect(), "spec-kit");
    assert_eq!(file(path, "- [WIP] T001 a\n").dialect(), "spec-kit");
}

#[test]
fn standing_specs_and_spec_kits_own_prompts_are_no_plans() {
    assert!(!file("specs/api/spec.md", "").is_plan());
    assert!(!file("openspec/specs/a/spec.md", "").is_plan());
    assert!(!file(".specify/templates/commands/tasks.md", "- [ ] T001 a\n").is_plan());
}

#[test]
fn a_heading_with_the_word_key_starts_no_legend() {
    let plan = openspec(indoc! {"
        ## Key deliverables
        - [ ] Complete the move
        ## API key
        - [ ] Open a ticket
    "});
    assert_eq!(plan.count(), (0, 2));
}

#[test]
fn a_spec_kit_id_may_stand_behind_tags_and_labels() {
    let plan = spec_kit(indoc! {"
        - [X] T001 a
        - [ ] [P] [US1] T002 b
        - [ ] 🔥 T003 c
        - [ ] Task T004: d
        - [ ] T004.1 e (depends on T004, blocks T009)
    "});
    assert_eq!(ids(&plan), ["T001", "T002", "T003", "T004", "T004.1"]);
    assert_eq!(plan.count(), (1, 5));
}

#[test]
fn spec_kit_counts_only_tasks_and_follows_their_references() {
    let plan = spec_kit(indoc! {"
        - [P] tasks = parallel
        - [Story] label
        - [ ] T001 [P] [US$01] a per FR-004
        - [ ] T002 [US2] b (depends on T001, T009) SC-001
        - [ ] Review
    "});
    assert_eq!(plan.count(), (0, 2));
    assert_eq!(plan.next(), ["a per FR-004"]);
    assert_eq!(
        plan.findings(),
        ["unknown-requirement FR-004", "unknown-requirement US2", "unknown-dependency T009"]
    );
    assert!(plan.hover().unwrap().contains("Buscar"));
}

#[test]
fn a_primed_id_is_another_task() {
    let plan = spec_kit(indoc! {"
        - [x] T001 Write the reader
        - [ ] T001' Write it again
        - [ ] T002 Test it (depends on T001')
    "});
    assert_eq!(ids(&plan), ["T001", "T001'", "T002"]);
    assert_eq!(plan.findings(), NO_FINDINGS);
    assert_eq!(plan.next(), ["Write it again"]);
}

#[test]
fn a_requirement_of_another_feature_is_not_looked_up() {
    let plan = spec_kit(indoc! {"
        - [ ] T001 Keep FR-009 from feature 001
        - [ ] T002 Keep FR-007 and FR-008 of the previous spec
        - [ ] T003 Keep 002's FR-006
        - [ ] T004 Meet FR-005 in the reader
    "});
    assert_eq!(plan.findings(), ["unknown-requirement FR-005"]);
}

#[test]
fn story_zero_marks_work_that_serves_no_story() {
    assert_eq!(spec_kit("- [ ] T001 [US0] Set up\n").findings(), NO_FINDINGS);
}

#[test]
fn a_kiro_id_may_end_in_a_letter() {
    let plan = kiro(indoc! {"
        - [ ] 1. Invoices
          - [ ] 1.1 Read the header
          - [ ] 1.V Verify it
        - [ ] 2.Export them
    "});
    assert_eq!(ids(&plan), ["1", "1.1", "1.V", "2"]);
    assert_eq!(plan.findings(), NO_FINDINGS);
}

#[test]
fn kiro_references_resolve_by_position() {
    let plan = kiro(indoc! {"
        - [ ] 1. a
          - _Requirements: 1.1-1.$02, 2.2, Requirement 3, all the rest_
          - **Validates: Requirements 2.1**
    "});
    assert_eq!(plan.marked("unknown-requirement"), ["2.2", "3"]);
    assert!(plan.hover().unwrap().contains("WHEN b"));
    assert_eq!(plan.beside("requirements.md", "Prose only.\n").findings(), NO_FINDINGS);
}

#[test]
fn a_feature_may_lie_in_a_folder_that_groups_features() {
    let tasks = file("specs/features/007-search/tasks.md", "- [ ] T001 a\n");
    assert_eq!(tasks.dialect(), "spec-kit");
    let spec = file("specs/web/later/007-search/spec.md", "# Search\n");
    assert_eq!(spec.stage(), "Specifying → /speckit.plan");
    assert_eq!(file("specs/features/007-search/tasks.md", "- [ ] a\n").dialect(), "checklist");
}

#[test]
fn the_specs_of_other_tools_are_checklists_in_a_spec_kit_project() {
    assert_eq!(
        file(".claude/specs/a/tasks.md", "- [ ] 1. a\n").with(".specify/a.md", "").dialect(),
        "checklist"
    );
}

#[test]
fn a_prd_alone_makes_no_lifecycle_plan() {
    let beside_prd = |path, tasks| file(path, tasks).beside("prd.md", "# Shop\n").dialect();
    assert_eq!(beside_prd("docs/TASKS.md", "- [ ] a\n  - **Depends on**: b\n"), "checklist");
    assert_eq!(beside_prd("specs/001-a/tasks.md", "- [ ] T001 a\n"), "spec-kit");
    assert_eq!(beside_prd("plans/a/tasks.md", "- [ ] a\n"), "lifecycle");
    assert_eq!(beside_prd("docs/tasks.md", "- [ ] a\n  - **Requirements**: FR-1\n"), "lifecycle");
    assert_eq!(beside_prd("docs/tasks.md", "- [ ] **a** `[P0]` `[S]`\n- [ ] b\n"), "lifecycle");
}
