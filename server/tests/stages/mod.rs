//! The lifecycle's stage table, row by row.

mod reviews;

use indoc::indoc;

use super::fixture::{Fixture, file};
use crate::analysis::current::{self, Activities};
use crate::analysis::status::{self, Summary};

const DONE: &str = indoc! {"
    ## Phase 1
    - [x] **A** `[P0]` `[S]`
"};

fn plan(tasks: &str) -> Fixture {
    file("plans/p/tasks.md", tasks).beside("prd.md", "# P\n")
}

fn reviewed(review: &str) -> Fixture {
    plan(DONE).beside("review.md", review)
}

#[test]
fn before_there_are_tasks() {
    let prd = file("plans/p/prd.md", "# P\n");
    assert_eq!(prd.stage(), "Scoped → prd-to-design");
    assert!(prd.status().notes[0].contains("straight to `design-to-tasks`"));
    assert_eq!(prd.clone().beside("design.md", "").stage(), "Designed → design-to-tasks");
    let only_an_example = indoc! {"
        # Tasks

        ```
        - [ ] an example
        ```
    "};
    assert_eq!(plan(only_an_example).stage(), "Scoped → prd-to-design");
    for audit in ["ui-audit", "security-review", "performance-review"] {
        assert_eq!(file(&format!("plans/{audit}-2026-03-01/prd.md"), "").stage(), "Scoped → design-to-tasks");
    }
    assert_eq!(file("plans/p/design.md", "").stage(), "Unscoped → idea-to-prd");
    assert_eq!(file("plans/p/adr/0001-store.md", "").stage(), "Unscoped → idea-to-prd");
    assert_eq!(file("README.md", "").looking_at("plans/p").stage(), "Empty → idea-to-prd");
    assert!(!file("plans/p/notes.md", "").is_plan() && !file("docs/design.md", "").is_plan());
}

#[test]
fn archived_and_closing_outrank_the_markers() {
    assert_eq!(
        file("plans/archive/p/tasks.md", "- [!] A\n").beside("prd.md", "").beside("retro.md", "").stage(),
        "Archived → -"
    );
    assert_eq!(plan("- [!] A\n").beside("retro.md", "").stage(), "Closing → plan-retrospective");
}

/// A plan with a clean review and a Go verdict.
fn shipped(tasks: &str) -> Fixture {
    plan(tasks).beside("review.md", "Fine.\n").beside("release-checklist.md", "**Go / No-Go**: GO\n")
}

#[test]
fn a_blocked_task_outranks_a_go_verdict_and_its_reason_is_quoted() {
    let blocked = shipped(indoc! {"
        ## Phase 1
        - [~] A
        - [!] B
          - **Blocked**: No key
        - [!] C
          - **Blocked**: No data
    "});
    assert_eq!(blocked.stage(), "Blocked → -");
    let status = blocked.status();
    assert!(["No key", "No data"].iter().all(|part| status.reason.contains(part)));
    assert!(["the user", "idea-to-prd", "prd-to-design"].iter().all(|part| status.notes[0].contains(part)));
}

#[test]
fn a_task_in_progress_outranks_a_go_verdict() {
    let mid_task = shipped(indoc! {"
        ## Phase 1
        - [ ] A
        - [~] B
    "});
    assert_eq!(mid_task.stage(), "Mid-task → tasks-to-code");
    assert_eq!(mid_task.status().reason, "1.2 “B” is in progress");
}

#[test]
fn open_or_hidden_work_outranks_a_go_verdict() {
    for open in [
        indoc! {"
            - [x] A
            - [ ] B
        "},
        indoc! {"
            - [x] A
            - [?] B
        "},
        indoc! {"
            - [x] A
            ```
            - [ ] B
        "},
        "### 1. [ ] B\n",
        indoc! {"
            - Group
              - [ ] B
        "},
    ] {
        assert_eq!(shipped(open).stage(), "In build → tasks-to-code", "{open}");
    }
}

#[test]
fn in_build_names_the_best_task_whose_dependencies_are_met() {
    let tasks = indoc! {"
        ## Phase 1
        - [ ] A `[P2]`
        - [ ] B `[P0]`
          - **Depends on**: Task 1.1
        - [ ] C `[P1]`
    "};
    assert_eq!(plan(tasks).status().reason, "1.3 “C” can start");
}

#[test]
fn a_review_is_suggested_until_the_next_phase_has_begun() {
    let boundary = plan(indoc! {"
        ## Phase 1
        - [x] A
        - [-] B
        ## Phase 2
        - [ ] C
        - [ ] D
    "});
    assert_eq!(boundary.status().reason, "2.1 “C” can start");
    assert_eq!(boundary.status().notes, ["Phase 1 is finished, so this is a good time to run `code-review`"]);
    let begun = plan(indoc! {"
        ## Phase 1
        - [x] A
        - [-] B
        ## Phase 2
        - [x] C
        - [ ] D
    "});
    assert_eq!(begun.status().reason, "2.2 “D” can start");
    assert!(begun.status().notes.is_empty());
}

#[test]
fn skipped_tasks_are_out_of_scope_and_a_skipped_p0_is_noted() {
    let skipped = plan(indoc! {"
        ## Phase 1
        - [x] A `[P1]`
        - [-] B `[P0]`
          - **Skipped**: Not needed
    "});
    assert_eq!(skipped.stage(), "Built, unreviewed → code-review");
    assert_eq!(
        skipped.status().notes,
        ["These tasks are marked as skipped, although they have the top priority, P0: 1.2"]
    );
}

#[test]
fn errors_and_repairs_come_before_and_drift_is_noted() {
    let tasks = indoc! {"
        <!-- PRD: prd.md -->
        ## Phase 1 (2/2 tasks complete)
        - [~] A
          - **Depends on**: 9.9
        - [~] B
    "};
    let status = file("plans/p/tasks.md", tasks).status();
    assert!(status.before[0].starts_with("Fix line 4: 1.1 depends on 9.9"), "{:?}", status.before);
    assert_eq!(
        status.before[1..],
        [
            "Finish or reopen all but one of the 2 tasks in progress: 1.1, 1.2",
            "Run `idea-to-prd` to write the missing prd.md, which holds the requirements"
        ]
    );
    assert!(status.notes[0].contains("counts written in the plan disagree"));
}

#[test]
fn the_plan_nearest_to_shipping_is_recommended() {
    let plans = [
        reviewed("Fine.\n").beside("release-checklist.md", "**Go / No-Go**: GO"),
        reviewed("Fine.\n"),
        plan(DONE),
        plan(indoc! {"
            - [x] A
            - [ ] B
        "}),
        plan("- [ ] A\n"),
        plan(indoc! {"
            - [x] A
            - [~] B
        "}),
        plan("- [!] A\n"),
        plan("").beside("design.md", ""),
        plan(""),
        plan(DONE).beside("retro.md", ""),
        file("plans/archive/p/prd.md", ""),
    ];
    let mut summaries: Vec<Summary> =
        plans.iter().rev().map(|plan| plan.cx(|cx| status::summary(cx, None))).collect();
    assert_eq!(current::order(&mut summaries, &Activities::default()), [10, 9, 8, 7, 6, 5, 4, 3, 2, 1]);
}

#[test]
fn a_checklist_is_never_done_while_work_is_open_or_nothing_was_read() {
    let stage = |text| file("tasks.md", text).status().stage;
    assert_eq!(stage("- a\n"), "No tasks");
    assert_eq!(stage("- [x] a\n"), "Done");
    let nested = indoc! {"
        - [x] a
          - [ ] b
    "};
    assert_eq!(stage(nested), "In progress");
    let in_a_heading = indoc! {"
        - [x] a
        ### 2. [ ] b
    "};
    assert_eq!(stage(in_a_heading), "In progress");
}
