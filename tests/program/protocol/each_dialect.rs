//! In each dialect a faulty task is typed key by key. The findings stay as they were until the cursor leaves it.

use super::keyboard::{AFTER_DELAY, Keyboard};
use crate::support::each;

const PRD: (&str, &str) = ("plans/p/prd.md", "# PRD\n\n- **FR-1**: Find\n");

/// `keys` are typed at the `$0` of the first file, and leave a finding of `rule`.
fn is_left_in_peace(files: &[(&'static str, &str)], keys: &str, rule: &str) {
    for saves_itself in [false, true] {
        let mut keyboard = Keyboard::open(files);
        let before = keyboard.seen();
        let count_before = before[0].iter().filter(|name| *name == rule).count();
        for key in keys.chars() {
            assert_eq!(keyboard.press(key), before, "{}", keyboard.text);
            if saves_itself {
                assert_eq!(keyboard.saves(AFTER_DELAY), before, "saved:\n{}", keyboard.text);
            }
        }
        keyboard.goes_behind("");
        keyboard.client.published(keyboard.path, |params| {
            let rules = each(&params["diagnostics"], "code");
            rules.iter().filter(|name| **name == rule).count() > count_before
        });
    }
}

#[test]
fn lifecycle() {
    let plan = "# Tasks\n\n## Phase 1 (0/1 tasks complete)\n\n- [ ] **Index**\n  - **Requirements**: FR-1\n$0\n\n\
        ## Phase 2 (1/1 tasks complete)\n\n- [ ] **Show**\n  - **Depends on**: Task 1.1\n  - **Requirements**: FR-7\n";
    let keys = "- [ ] **Rank** `[P1]` `[M]`\n  - **Depends on**: Task 1.1\n  - **Requirements**: FR-09";
    is_left_in_peace(&[("plans/p/tasks.md", plan), PRD], keys, "unknown-requirement");
}

#[test]
fn tracker() {
    let plan = "# Fix\n\n## Progress\n\n- [ ] Retry\n  - **Why**: a\n  - **How to apply**: b\n$0\n- [x] Trim\n\n## Completed\n";
    is_left_in_peace(
        &[("fix_plan.md", plan)],
        "- [BLOCKED:P1:externl] Renew\n  - **Why**: c",
        "invalid-blocked-tag",
    );
}

#[test]
fn ralph() {
    let plan = "# Fix\n## High Priority\n- [ ] A\n$0\n## Low Priority\n- [ ] C\n## Completed\n- [x] D\n";
    is_left_in_peace(&[("fix_plan.md", plan)], "- [ ] B\n  - [?] c", "unknown-status-marker");
}

#[test]
fn spec_kit() {
    let plan = "## Phase 1\n- [X] T001 A\n$0\n- [ ] T003 C (depends on T007)\n";
    let keys = "- [ ] T002 [P] B (depends on T001, T009)";
    is_left_in_peace(&[("specs/001-s/tasks.md", plan)], keys, "unknown-dependency");
}

#[test]
fn spec_kit_with_headings() {
    let plan = "## Phase 1\n### T001: A\n- [ ] a\n\n$0\n";
    is_left_in_peace(&[("specs/002-h/tasks.md", plan)], "### T001: B\n\n- [ ] b", "duplicate-task-id");
}

#[test]
fn kiro() {
    let plan = "# Plan\n- [ ] 1. A\n  - _Requirements: 4.4_\n$0\n- [ ] 9. Z\n";
    let requirements = (".kiro/specs/k/requirements.md", "### Requirement 1\n1. WHEN a\n");
    let keys = "- [ ] 91. B\n  - [ ] 91.1 C\n    - _Requirements: 1.1, 9.2_";
    is_left_in_peace(&[(".kiro/specs/k/tasks.md", plan), requirements], keys, "unknown-requirement");
}

#[test]
fn openspec() {
    let plan = "## 1. G\n- [x] 1.1 A\n$0\n- [ ] 2.1 C\n";
    is_left_in_peace(&[("openspec/changes/c/tasks.md", plan)], "- [ ] 1.1 B", "duplicate-task-id");
}

#[test]
fn ac() {
    let plan = "# Plan: P\n**Steps**: 1\n**Waves**: 1\n## Steps\n### Wave 1\n- [ ] **Step 1**: A\n  - **Type**: code\n\n$0\n";
    is_left_in_peace(
        &[(".ac/plans/p/plan.md", plan)],
        "- [ ] **Step 2**: B\n  - **Type**: cod",
        "invalid-field",
    );
}

#[test]
fn turbo() {
    let plan = "---\nstatus: ready\n---\n# P\n## Implementation Steps\n1. **A**\n## Context Files\n$0\n";
    is_left_in_peace(&[(".turbo/plans/p.md", plan)], "- `src/gone.rs` - b", "missing-path");
}

#[test]
fn superpowers() {
    let plan = "# P\n### Task 1: A\n- [x] **Step 1: a**\n\n$0\n";
    let keys = "### Task 1: B\n\n- [ ] **Step 1: b**";
    is_left_in_peace(&[("docs/superpowers/plans/p.md", plan)], keys, "duplicate-task-id");
}

#[test]
fn ralphex() {
    let plan = "# P\n### Task 1: A\n- [x] a\n\n$0\n";
    is_left_in_peace(&[("docs/plans/p.md", plan)], "### Task 1: B\n- [ ] b", "duplicate-task-id");
}

#[test]
fn planning_with_files() {
    let plan = "# P\n### Phase 1: A\n- [x] a\n- **Status:** complete\n\n$0\n";
    let keys = "### Phase 2: B\n- [ ] b\n- **Status:** complete";
    is_left_in_peace(&[("task_plan.md", plan)], keys, "done-with-open-criteria");
}

#[test]
fn conductor() {
    let plan = "## Phase 1\n- [~] Task: B\n  - [ ] D\n$0\n";
    is_left_in_peace(
        &[("conductor/tracks/t/plan.md", plan)],
        "- [ ] Task: E\n  - [?] F",
        "unknown-status-marker",
    );
}

#[test]
fn spec_workflow() {
    let requirements = (".spec-workflow/specs/s/requirements.md", "### REQ-1: A\n");
    let files = [(".spec-workflow/specs/s/tasks.md", "- [ ] 1. A\n$0\n"), requirements];
    is_left_in_peace(&files, "- [ ] 1. C\n  - _Requirements: REQ-1_", "duplicate-task-id");
}

#[test]
fn tasks_md() {
    let plan = "## P0\n- [ ] A\n  - **ID**: ab\n## P1\n$0\n- [ ] C\n  - **Blocked by**: ab\n";
    is_left_in_peace(&[("TASKS.md", plan)], "- [?] B\n  - **Blocked by**: ab", "unknown-status-marker");
}

#[test]
fn checklist() {
    let plan = "# Plan\n## Priority 1\n- [x] A\n$0\n";
    is_left_in_peace(&[("IMPLEMENTATION_PLAN.md", plan)], "- [?] B", "unknown-status-marker");
}

#[test]
fn architext() {
    let plan = r#"{ "version": 1, "projectStatus": "active", "lastUpdated": "2026-03-02", "tasks": [
        { "id": "FEAT-01", "phase": "core", "title": "A", "status": "pending", "deps": ["FEAT-02"$0] },
        { "id": "FEAT-02", "phase": "core", "title": "B", "status": "pending", "deps": ["FEAT-99"] }
    ] }"#;
    is_left_in_peace(&[(".architext/global/roadmap.json", plan)], ", \"FEAT-98\"", "unknown-dependency");
}
