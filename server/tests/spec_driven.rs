use super::fixture::{Fixture, file};
use crate::model::Verb;

fn openspec(text: &str) -> Fixture {
    file("openspec/changes/c/tasks.md", text)
}

fn kiro(text: &str) -> Fixture {
    file(".kiro/specs/k/tasks.md", text).beside(
        "requirements.md",
        "### 要件 1: A\n#### Criteria\n1. WHEN a\n1. WHEN b\n### 要件 2\n1. WHEN c\n",
    )
}

fn spec_kit(text: &str) -> Fixture {
    file("specs/001-s/tasks.md", text).beside(
        "spec.md",
        "### Historia 1 - Buscar (Prioridad: P1)\n### Session 2026-01-02\n- **FR-001**: Find\n",
    )
}

#[test]
fn the_path_decides_the_dialect() {
    assert_eq!(
        [openspec("").dialect(), kiro("").dialect(), spec_kit("").dialect()],
        ["openspec", "kiro", "spec-kit"]
    );
    assert_eq!(file("specs/s/tasks.md", "- [ ] **T017b** a\n").dialect(), "spec-kit");
    assert_eq!(file("specs/s/tasks.md", "- [ ] a\n").with(".specify/x", "").dialect(), "spec-kit");
    assert_eq!(file("specs/s/tasks.md", "- [ ] a\n").dialect(), "checklist");
    assert!(!file("specs/api/spec.md", "").is_plan() && !file("openspec/specs/a/spec.md", "").is_plan());
}

#[test]
fn unfinished_work_is_never_reported_as_done() {
    let nested = openspec("- [x] 1.1 a\n  - [ ] 1.1.1 b\n");
    assert_eq!((nested.count(), nested.findings()), ((1, 2), vec!["done-with-open-criteria [x]".into()]));
    for text in [
        "- [x] 1.1 a\n- [?] 1.2 b\n",
        "- [x] 1.1 a\n```\n- [ ] 1.2 b\n",
        "- [x] 1.1 a\n### 1. [ ] b\n",
        "- [x] 1.1 a\n\n<details>\n- [ ] 1.2 b\n",
        "- [x] 1.1 a\n<!--\n- [ ] 1.2 b\n",
    ] {
        assert_eq!(
            (openspec(text).status().stage, openspec(text).findings().len()),
            ("In build", 1),
            "{text}"
        );
    }
    assert_eq!(openspec("1. a\n2. b\n").stage(), "Specifying → /opsx:continue");
    let fenced = openspec("- [x] 1.1 a\n```\n- [ ] example\n```\n");
    assert_eq!(
        (fenced.count(), fenced.findings(), fenced.stage()),
        ((1, 1), vec![], "Done → /opsx:archive".into())
    );
}

#[test]
fn a_task_in_any_other_style_holds_the_plan_open() {
    for line in [
        "- [WIP] 1.2 b",
        "- [BLOCKED:P1] b",
        "- 1.2 [ ] b",
        "- **[ ] 1.2 b**",
        "[ ] 1.2 b",
        "\n1.2 [ ] b",
        "- - [ ] b",
        "### 1.2 [~] b",
        "### Task 1.2 Do it [ ]",
    ] {
        let fixture = openspec(&format!("- [x] 1.1 a\n{line}\n"));
        assert_eq!((fixture.status().stage, fixture.findings().len()), ("In build", 1), "{line}");
    }
    assert_eq!(
        openspec("## Key deliverables\n- [ ] Complete the move\n## API key\n- [ ] Open a ticket\n").count(),
        (0, 2)
    );
    assert_eq!(spec_kit("- [X] T001 a\n- [ ] [P] [US1] T002 b\n- [ ] 🔥 T003 c\n- [ ] Task T004: d\n- [ ] T004.1 e (depends on T004, blocks T009)\n").count(), (1, 5));
    assert_eq!(spec_kit("- [X] T001 a\n  - [ ] b\n").findings(), ["done-with-open-criteria [X]"]);
}

#[test]
fn renaming_a_story_leaves_other_numbers_alone() {
    let fixture =
        spec_kit("## Phase 1: Setup (P1)\n## Phase 3: User Story 1 (Priority: P1)\n- [ ] T001 [US1$0] a\n");
    let renamed = fixture.cx(|cx| crate::analysis::rename::rename(cx, fixture.cursor, "US4").unwrap());
    let texts: Vec<String> =
        renamed.into_iter().map(|file| crate::text::apply(file.source.doc.as_str(), file.edits)).collect();
    assert!(texts[0].starts_with("### Historia 4 - "));
    assert_eq!(
        texts[1],
        "## Phase 1: Setup (P1)\n## Phase 3: User Story 4 (Priority: P1)\n- [ ] T001 [US4] a\n"
    );
}

#[test]
fn stages() {
    assert_eq!(
        [openspec("- [ ] a\n").stage(), file("openspec/changes/archive/c/tasks.md", "- [ ] a\n").stage()],
        ["Ready → /opsx:apply", "Archived → -"]
    );
    let kiro =
        ["", "- [~] 1. a\n", "- [-] 1. a\n", "- [x] 1. a\n  - [ ]* 1.1 b\n"].map(|text| kiro(text).stage());
    assert_eq!(kiro, ["Specifying → /spec k", "Ready → /spec run k", "In build → /spec run k", "Done → -"]);
    let spec_kit = [
        spec_kit(""),
        spec_kit("").beside("plan.md", ""),
        spec_kit("- [ ] T001 a\n"),
        spec_kit("- [X] T001 a\n- [ ] T002 b\n"),
        spec_kit("- [X] T001 a\n"),
    ];
    let expected = [
        "Specifying → /speckit.plan",
        "Specifying → /speckit.tasks",
        "Ready → /speckit.implement",
        "In build → /speckit.implement",
        "Done → /speckit.converge",
    ];
    assert_eq!(spec_kit.map(|plan| plan.stage()), expected);
    let bare = file("specs/002-t/research.md", "").with(".specify/x", "");
    assert_eq!(bare.stage(), "Specifying → /speckit.constitution");
    assert_eq!(
        bare.with(".specify/memory/constitution.md", "# Ours").stage(),
        "Specifying → /speckit.specify"
    );
}

#[test]
fn edits_write_the_dialects_own_markers_and_no_state_that_it_lacks() {
    assert_eq!(
        kiro("- [ ] 1. a$0\n").actions(),
        [("Mark done".into(), "- [x] 1. a\n".into()), ("Start task".into(), "- [-] 1. a\n".into())]
    );
    assert_eq!(spec_kit("- [ ] T001 a$0\n").actions(), [("Mark done".into(), "- [X] T001 a\n".into())]);
    assert!(
        kiro("- [ ] 1. a\n")
            .verb("1", Verb::Skip { note: "no".into() })
            .unwrap_err()
            .contains("kiro plans have no `skip`")
    );
    assert_eq!(
        kiro("- [ ] 1. a\n  - [ ]* 1.1 b\n").verb("1", Verb::DONE).unwrap(),
        "- [x] 1. a\n  - [ ]* 1.1 b\n"
    );
}

#[test]
fn spec_kit_counts_only_tasks_and_follows_their_references() {
    let fixture = spec_kit(
        "- [P] tasks = parallel\n- [Story] label\n- [ ] T001 [P] [US1] a per FR-004\n- [ ] T002 [US2] b (depends on T001, T009) SC-001\n- [ ] Review\n",
    );
    assert_eq!((fixture.count(), fixture.next()), ((0, 2), vec!["a per FR-004".into()]));
    assert_eq!(
        fixture.findings(),
        ["unknown-requirement FR-004", "unknown-requirement US2", "unknown-dependency T009"]
    );
    assert!(spec_kit("- [ ] T001 [US$01] a\n").hover().unwrap().contains("Buscar"));
}

#[test]
fn kiro_references_resolve_by_position() {
    let fixture = kiro(
        "- [ ] 1. a\n  - _Requirements: 1.1-1.$02, 2.2, Requirement 3, all the rest_\n  - **Validates: Requirements 2.1**\n",
    );
    assert_eq!(fixture.marked("unknown-requirement"), ["2.2", "3"]);
    assert!(fixture.hover().unwrap().contains("WHEN b"));
    assert_eq!(fixture.beside("requirements.md", "Prose only.\n").findings(), [""; 0]);
}

#[test]
fn an_id_behind_a_state_word_marks_a_spec_kit_file() {
    assert_eq!(file("specs/s/tasks.md", "- [WIP] T001 a\n").dialect(), "spec-kit");
}
