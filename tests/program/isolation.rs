//! One dialect's reading never reaches another's rules or edits.

use indoc::indoc;

use crate::support::Project;

const POINTER: &str = indoc! {"
    ## Progress

    The items live in docs/tasks.md
"};

#[test]
fn a_pointer_makes_a_tracker_of_a_plain_task_list() {
    let project = Project::new(&[("fix_plan.md", POINTER), ("docs/tasks.md", "- [ ] Index the notes\n")]);
    project.run("add Rank --why slow --how sort").exits(0);
    project.run("tidy --only format").exits(0);
    assert_eq!(
        project.read("docs/tasks.md"),
        indoc! {"
            - [ ] Index the notes
            - [ ] Rank
              - Why: slow
              - How: sort
        "}
    );
}

#[test]
fn a_pointer_leaves_the_task_list_of_another_system_as_it_is() {
    let tasks = "- [x] **1.1 Index the notes** `[P0]` `[S]`\n";
    let project =
        Project::new(&[("fix_plan.md", POINTER), ("docs/tasks.md", tasks), ("docs/prd.md", "# Search\n")]);
    assert!(project.run("tidy").exits(1).err.contains("not a tracker"));
    assert_eq!(project.read("docs/tasks.md"), tasks);
}

#[test]
fn two_dialects_read_one_file_of_requirements_each_in_its_own_way() {
    let spec = indoc! {"
        ### User Story 1 - Search (Priority: P1)

        - **FR-1**: Find a note by any word.
        - **QG-1**: The tests pass.
    "};
    let lifecycle = indoc! {"
        <!-- PRD: specs/001-search/spec.md -->
        - [ ] **1.1 Index** `[P0]` `[M]`
          - **Depends on**: None
          - **Requirements**: FR-1
          - **Acceptance Criteria**:
            - [ ] New notes are found
    "};
    let project = Project::new(&[
        ("specs/001-search/spec.md", spec),
        ("specs/001-search/tasks.md", "- [ ] T001 [US1] Index\n- [ ] T002 [US2] Rank\n"),
        ("plans/search/tasks.md", lifecycle),
    ]);
    // The files are checked in parallel, so either dialect may read the spec first.
    for _ in 0..10 {
        assert_eq!(
            project.check(""),
            [
                "plans/search/tasks.md:1 unreferenced-requirement",
                "specs/001-search/tasks.md:2 unknown-requirement"
            ]
        );
    }
}
