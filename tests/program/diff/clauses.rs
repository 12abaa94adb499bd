//! Criteria and requirements.

use indoc::indoc;

use super::{NOTHING, after, branched, of_scope, replace};

const STRONG: &str = "Finds a bird among 10,000 records in 100 ms";
const WEAK: &str = "Finds a bird among 10 records in 100 s";
/// Each path with a text in which `@` stands for the criterion.
const CRITERIA: [(&str, &str); 20] = [
    (
        "plans/a/tasks.md",
        "## Phase 1\n- [ ] Search `[P0]` `[S]`\n  - **Acceptance Criteria**:\n    - [ ] @\n",
    ),
    ("fix_plan.md", "## High Priority\n- [ ] Search\n  - [ ] @\n"),
    ("TASKS.md", "## P0\n- [ ] Search\n  - **Acceptance**: @\n"),
    ("TODO.md", "- [ ] Search\n\n## Success criteria\n- [ ] @\n"),
    (".kiro/specs/b/tasks.md", "- [ ] 1. Search\n  - @\n  - _Requirements: 1.1_\n"),
    (".kiro/specs/b/requirements.md", "### Requirement 1\n#### Acceptance Criteria\n1. @\n"),
    ("specs/001-c/tasks.md", "## Phase 1\n**Independent Test**: @\n\n- [ ] T001 Search\n"),
    ("specs/001-c/spec.md", "## Outcomes\n- **SC-001**: @\n"),
    ("specs/002-d/spec.md", "### User Story 1\n**Acceptance Scenarios**:\n\n1. @\n"),
    ("specs/003-e/tasks.md", "- [ ] T001 Search\n- [ ] T002 @\n- [ ] T003 Ship\n"),
    (
        "openspec/changes/f/specs/find/spec.md",
        "### Requirement: Search\n#### Scenario: Quick\n- **THEN** @\n",
    ),
    (".ac/plans/g/plan.md", "## Steps\n### Wave 1\n- [ ] **Step 1**: Search\n  - **Done when**: @\n"),
    (
        ".turbo/plans/h.md",
        "---\nstatus: ready\n---\n## Implementation Steps\n1. **Search**\n## Acceptance Criteria\n- @\n",
    ),
    ("docs/superpowers/plans/i.md", "### Task 1: Search\n- [ ] **Step 1: Time it**\n\nExpected: @\n"),
    ("docs/plans/j.md", "### Task 1: Search\n- [ ] @\n"),
    ("task_plan.md", "### Phase 1: Search\n- [ ] @\n- **Status:** pending\n"),
    ("conductor/tracks/k/spec.md", "## Acceptance Criteria\n- @\n"),
    (
        ".architext/global/roadmap.json",
        r#"{"tasks": [{"id": "A", "title": "Search", "status": "pending", "goal": "@"}]}"#,
    ),
    (
        ".architext/tasks/A_T/plan.json",
        r#"{"tests": {"automated": [{"id": "t1", "title": "@", "done": false}]}}"#,
    ),
    (".architext/tasks/A_T/spec.md", "# Search\n```gherkin\nScenario: Quick\n  Then @\n```\n"),
];

const SPEC_PATH: &str = "specs/001-birds/spec.md";
const SPEC: &str = indoc! {"
    # Birds

    ## Requirements

    - **FR-001**: The atlas MUST keep each sighting for 5 years, as FR-002 needs
    - **FR-002**: Wardens MUST be able to export a county as CSV
    - **FR-003**: A photo MUST be ≤ 2.5 MB

    ## Notes

    We must ask the wardens about owls.

    ## Out of scope

    - Bats MUST be counted
"};

const TASKS_PATH: &str = "plans/birds/tasks.md";
const TASKS: &str = indoc! {"
    ## Phase 1
    - [ ] Store the sightings `[P0]` `[S]`
      - **Acceptance Criteria**:
        - [ ] A sighting without a place is refused
        - [ ] Two wardens can save at once
    - [ ] Draw the map `[P1]` `[M]`
"};

#[test]
fn a_weakened_criterion_is_shown_in_every_dialect() {
    let project = branched(&[]);
    for (path, text) in CRITERIA {
        project.write(path, text.replace('@', STRONG));
    }
    project.commit();
    for (path, _) in CRITERIA {
        replace(&project, path, STRONG, WEAK);
    }
    let report = project.run("diff HEAD --strict --format json").exits(1).json();
    let changes = report["changes"].as_array().unwrap();
    for (path, _) in CRITERIA {
        let change = changes.iter().find(|change| change["path"] == path).expect(path);
        assert_eq!(change["change"], "criterion-changed", "{path}");
        assert!(change["before"].as_str().unwrap().ends_with(STRONG), "{change}");
        assert!(change["after"].as_str().unwrap().ends_with(WEAK), "{change}");
    }
    assert_eq!(changes.len(), CRITERIA.len());
}

#[test]
fn a_must_that_became_may_is_shown_though_no_task_changed() {
    let specifications = [
        ("plans/a/prd.md", "FR-1: The atlas MUST hide nests\n"),
        ("docs/wishes.md", "| FR-1 | The atlas MUST hide nests | open |\n"),
        ("specs/001-b/spec.md", "The atlas MUST hide nests.\n"),
        (".spec-workflow/specs/c/requirements.md", "### REQ-1: Nests\nThe atlas MUST hide nests\n"),
        ("openspec/changes/d/specs/map/spec.md", "### Requirement: Nests\nThe atlas MUST hide nests.\n"),
        ("work/prd.md", "- The atlas MUST hide nests\n"),
    ];
    let lists = [
        ("plans/e/tasks.md", "<!-- PRD: docs/wishes.md -->\n- [ ] Hide\n"),
        ("work/tasks.md", "- [ ] Hide\n"),
    ];
    let project = branched(&[&specifications[..], &lists].concat());
    for (path, _) in specifications {
        assert_eq!(after(&project, path, "MUST", "MAY"), ["requirement-changed"], "{path}");
    }
}

#[test]
fn each_way_to_weaken_a_requirement_is_shown() {
    let project = branched(&[(SPEC_PATH, SPEC)]);
    for (old, new) in [
        ("≤", "≥"),
        ("2.5", "25"),
        ("as CSV", "as CSV, unless it is large"),
        ("as CSV", "as CSV (optional)"),
        (
            "Wardens MUST be able to export a county as CSV",
            "~~Wardens MUST be able to export a county as CSV~~",
        ),
        ("Wardens MUST be able to export a county as CSV", "Nothing is needed here"),
    ] {
        assert_eq!(after(&project, SPEC_PATH, old, new), ["requirement-changed"], "{new}");
    }
    let line = "- **FR-003**: A photo MUST be ≤ 2.5 MB\n";
    for new in [String::new(), format!("<!--\n{line}-->\n"), format!("\n## Future work\n\n{line}")] {
        assert_eq!(after(&project, SPEC_PATH, line, &new), ["requirement-removed"], "{new}");
    }
}

#[test]
fn the_old_words_in_another_file_do_not_hide_a_change() {
    let project = branched(&[(SPEC_PATH, SPEC)]);
    project.write("review.md", SPEC);
    assert_eq!(after(&project, SPEC_PATH, "photo MUST", "photo MAY"), ["requirement-changed"]);
}

#[test]
fn a_requirement_in_another_form_or_place_is_not_changed() {
    let project = branched(&[(SPEC_PATH, SPEC)]);
    for (old, new) in [
        ("\n", "\r\n"),
        ("each sighting ", "each\n  sighting\n  "),
        ("MUST", "**MUST**"),
        ("- **FR", "* **FR"),
        ("FR-00", "FR-01"),
        ("as CSV", "as [CSV](formats.md). ✅"),
        ("as CSV", "as CSV (done in 4f2a9c1)"),
        ("Wardens", "Wardnes"),
        ("5 years, as", "5 years\n\n  as"),
        ("## Requirements", "## What we want"),
        ("- **FR-001**", "- **FR-000**: A warden MUST sign in\n- **FR-001**"),
        ("must ask", "may ask"),
        ("Bats MUST", "Bats MAY"),
    ] {
        assert_eq!(after(&project, SPEC_PATH, old, new), NOTHING, "{new}");
    }
    let line = "- **FR-003**: A photo MUST be ≤ 2.5 MB\n";
    project.write("specs/001-birds/photos.md", line);
    assert_eq!(after(&project, SPEC_PATH, line, ""), NOTHING);
}

#[test]
fn ticks_and_evidence_do_not_change_a_criterion() {
    let project = branched(&[(TASKS_PATH, TASKS)]);
    let open = "[ ] Two wardens can save at once";
    for new in [
        "[x] Two wardens can save at once",
        "[x] Two wardens can save at once — 14 tests, no failures",
        "[x] Two wardens can save their counts at once",
        "[x] ~~Two wardens can save at once~~",
        "[ ] Two wardens (not yet tried) can save at once",
        "[ ] Two wardens can save at once\n      Evidence: the log of the load test",
        "[ ] Two wardens can save at once\n  - Note: this must wait for the new disk",
    ] {
        assert_eq!(after(&project, TASKS_PATH, open, new), NOTHING, "{new}");
    }
    for new in [
        "[x] Two wardens can save at once (skipped)",
        "[x] Two wardens can save in turn",
        "[x] Two wardens can save at once on some days",
        "[ ] Two wardens can save their counts at once",
    ] {
        assert_eq!(after(&project, TASKS_PATH, open, new), ["criterion-changed"], "{new}");
    }
}

#[test]
fn a_translation_and_a_review_checklist_change_no_scope() {
    let (spec, review) = ("specs/001-owls/spec.md", "specs/001-owls/checklists/requirements.md");
    let tasks = ("specs/001-owls/tasks.md", "- [ ] T001 Count\n");
    let project = branched(&[
        tasks,
        (spec, "- **FR-001**: 系统必须记录每一只猫头鹰\n"),
        (review, "- [ ] It MUST be clear\n"),
    ]);
    assert_eq!(after(&project, review, "[ ] It MUST be clear", "[x] All is plain"), NOTHING);
    project.write(spec, "- **FR-001**: The system MUST record each owl\n");
    project.run("diff --strict").exits(0).complains("has been translated");
}

#[test]
fn a_formatter_and_a_review_inside_the_specification_change_no_scope() {
    let spec = "specs/001-owls/spec.md";
    let scenario = "**Given** a nest, **When** it is counted, **Then** it shows in `/Owl Maps/`";
    let review = "## Review Checklist\n### Requirement Completeness\n- [ ] All is measurable\n\
        ## Requirements\n- It MUST [what it does]\n- It MUST keep nests for [NEEDS CLARIFICATION: how long?]\n";
    let text = format!("### Acceptance Scenarios\n\n**Nests**\n12. {scenario}\n\n{review}");
    let project = branched(&[("specs/001-owls/tasks.md", "- [ ] T001 Count\n"), (spec, &text)]);
    for (old, new) in [("**\n12.", "** 12."), ("Owl Maps", "Owl%20Maps"), (review, "")] {
        assert_eq!(after(&project, spec, old, new), NOTHING, "{new}");
    }
}

#[test]
fn a_tick_does_not_excuse_a_deleted_criterion_but_tidying_later_does() {
    let project = branched(&[(TASKS_PATH, TASKS)]);
    let line = "    - [ ] Two wardens can save at once\n";
    replace(&project, TASKS_PATH, "[ ] Store", "[x] Store");
    assert_eq!(after(&project, TASKS_PATH, line, ""), ["criterion-removed"]);
    project.commit();
    project.git("branch -f main");
    assert_eq!(after(&project, TASKS_PATH, line, ""), NOTHING);
}

#[test]
fn a_deleted_specification_loses_its_requirements() {
    let project = branched(&[(SPEC_PATH, SPEC), ("specs/001-birds/tasks.md", "- [ ] T001 Count\n")]);
    project.git(&format!("rm -q {SPEC_PATH}"));
    assert_eq!(of_scope(&project), ["requirement-removed"; 3]);
}
