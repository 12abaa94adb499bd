//! What `show` adds from a plan's other documents.

use indoc::indoc;
use serde_json::json;

use crate::support::{Project, assert_contains, each};

const SPEC: &str = "specs/001-loans/spec.md";
const FEATURE_TASKS: &str = indoc! {"
    # Tasks
    ## Phase 1: Setup
    **Purpose**: A place for the code
    - [ ] T001 Make the folders

    ## Phase 2: User Story 1 - Borrow a book
    **Goal**: A reader takes a book
    home

    **Independent Test**: Borrow one at the desk
    ### Tests
    - [ ] T002 [US1] Test the desk

    **Checkpoint**: The tests fail
    ### Code
    - [ ] T003 Write the desk
    ### Wiring
    - [ ] T004 [US2] Wire up the returns
    ```
    **Checkpoint**: An example
    ```
    **Checkpoint**: Books go out

    ---
    ## Phase 3: Polish
    - [ ] T005 [US7] Tidy up
"};
const STORIES: &str = indoc! {"
    ### User Story 1 - Borrow a book (Priority: P1)
    **Why this priority**: It is the point

    **Acceptance Scenarios**:

    1. **Given** a free book, **When** it is scanned, **Then** it is lent

    2. **Given** a lent book, **Then** it is refused

    **Notes**: none
    ### User Story 2 - Return a book (Priority: P2)
    A book comes back.

    ---
"};

/// Each passage as `title: text`.
fn context(project: &Project, item: &str) -> Vec<String> {
    let shown = project.run(&format!("show {item} --format json")).exits(0).json();
    let (titles, texts) = (each(&shown["context"], "title"), each(&shown["context"], "text"));
    titles.iter().zip(texts).map(|(title, text)| format!("{title}: {text}")).collect()
}

fn feature(spec: &str) -> Project {
    Project::new(&[("specs/001-loans/tasks.md", FEATURE_TASKS), (SPEC, spec)])
}

#[test]
fn a_spec_kit_task_has_its_phases_goal_test_and_checkpoint_and_its_storys_scenarios() {
    let project = feature(STORIES);
    let scenarios = "Acceptance scenarios of US1: 1. **Given** a free book, **When** it is scanned, **Then** it is \
        lent\n\n2. **Given** a lent book, **Then** it is refused";
    let (goal, test) = ("Goal: A reader takes a book\nhome", "Independent test: Borrow one at the desk");
    assert_eq!(context(&project, "T001"), ["Goal: A place for the code"]);
    assert_eq!(context(&project, "T002"), [goal, test, "Checkpoint: The tests fail", scenarios]);
    assert_eq!(context(&project, "T003"), [goal, test, "Checkpoint: Books go out", scenarios]);
    assert_eq!(context(&project, "T004")[3], "Story US2: A book comes back.");
    assert_eq!(context(&project, "T005"), [""; 0]);
    assert_contains(
        &project.run("show T002").out,
        &format!("Acceptance scenarios of US1 ({SPEC}:6)\n1. **Given**"),
    );
    assert_eq!(context(&feature(&STORIES.replace('\n', "\r\n")), "T002")[3], scenarios);
}

#[test]
fn a_long_passage_is_cut_to_keep_the_report_under_four_kilobytes_and_stays_text() {
    for step in ["1. Given \"ä\" \u{1b}[2J\n", "書"] {
        let project = feature(&format!("### User Story 1\n**Acceptance Scenarios**:\n{}", step.repeat(5000)));
        let (text, shown) = (project.run("show T002").exits(0).out, project.run("show T002 --format json"));
        assert!((3000..4000).contains(&shown.out.len()) && text.len() < 4000, "{text}");
        assert!(text.ends_with("The rest is in the file.\n") && !text.contains('\u{1b}'), "{text}");
        let context = &shown.json()["context"];
        assert_eq!((&context[2]["is_cut"], &context[3]["is_cut"]), (&json!(false), &json!(true)));
    }
}

fn change(design: &str) -> Project {
    let tasks = indoc! {"
        ## 1. Work
        - [ ] 1.1 Send overdue reminders by mail
        - [ ] 1.2 Read `fineCap` from the settings
        - [ ] 1.3 Set up the queue (design D2)
        - [ ] 1.4 Update the changelog for loans
        ## 2. Renewing loans
        - [ ] 2.1 Draw the button
    "};
    let proposal = indoc! {"
        ## Why
        Books come back late.
        ## What Changes
        - Send overdue reminders
          - once a week
        - Loans can be renewed
    "};
    let spec = indoc! {"
        ## ADDED Requirements
        ### Requirement: Overdue reminder
        A late reader SHALL be told.
        ### Requirement: Renew a loan
        A loan SHALL be renewable.
        ### Requirement: Fines
        A fine SHALL stop at `fineCap`.
        #### Scenario: Very late
        - **THEN** it is `fineCap`
    "};
    let project = Project::new(&[]);
    for (name, text) in
        [("tasks", tasks), ("proposal", proposal), ("design", design), ("specs/loans/spec", spec)]
    {
        project.write(&format!("openspec/changes/late/{name}.md"), text);
    }
    project
}

#[test]
fn an_openspec_task_has_the_parts_of_the_change_that_it_is_about_and_no_others() {
    let project = change(indoc! {"
        ## Decisions
        ### D1: One table
        It is small.
        ### D2: No broker
        A table will do.
        ## Alternatives
        ### Overdue reminders by mail
        On paper.
    "});
    let why = "Why: Books come back late.";
    let reminder = "Requirement: Overdue reminder: A late reader SHALL be told.";
    assert_eq!(
        context(&project, "1.1"),
        [reminder, "What changes: - Send overdue reminders\n  - once a week", why]
    );
    assert_contains(
        &context(&project, "1.2")[0],
        "Requirement: Fines: A fine SHALL stop at `fineCap`.\n#### Scenario",
    );
    assert_eq!(context(&project, "1.3"), ["Design: D2: No broker: A table will do.", why]);
    assert_eq!(context(&project, "1.4"), [why]);
    assert_contains(&context(&project, "2.1")[0], "Requirement: Renew a loan");
}

#[test]
fn decisions_may_be_a_list() {
    let project =
        change("## Decisions\n- **D2**: No broker\n- Alternative: set up the queue\n  - Set up the queue\n");
    assert_eq!(context(&project, "1.3"), ["Design: - **D2**: No broker", "Why: Books come back late."]);
}
