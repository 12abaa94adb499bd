use indoc::indoc;

use super::{NONE, file, phases, ralphex, superpowers, tasks};
use crate::analysis::outline;

#[test]
fn a_heading_is_a_task_and_its_boxes_are_criteria() {
    let plan = ralphex(indoc! {"
        ## Success criteria
        - [ ] It is fast
        ### Task 1: Add
        - [x] a
        ### Task 2: Pay
        - [x] b
        #### Checks
        - [ ] c
        ### Task 2b: Ship
        - [ ] d
        ```
        ### Task 9: Sample
        ```
        ## Notes
        - [x] e
    "});
    assert_eq!(tasks(&plan), ["1|Add|Done", "2|Pay|Active", "2b|Ship|Open"]);
    assert_eq!(plan.status().notes, ["1 open checkbox outside the tasks is not counted as a task"]);
    assert_eq!(plan.findings(), NONE);
}

#[test]
fn headings_are_read_as_people_write_them() {
    for (heading, read) in [
        ("## Task 2.5 — Pay", "2.5|Pay|Open"),
        ("### **Task 3: Pay**", "3|Pay|Open"),
        ("### Task 3: Pay ✅", "3|Pay|Done"),
        ("### ✅ Task 3: Pay", "3|Pay|Done"),
        ("### Task 3: Pay — COMPLETE (2026-03-01)", "3|Pay|Done"),
        ("### Task 3: Mark the order as COMPLETE", "3|Mark the order as COMPLETE|Open"),
        ("### Task 3 Pay", "3|Pay|Open"),
        ("### 任务 3：付款", "3|付款|Open"),
    ] {
        assert_eq!(tasks(&superpowers(&format!("{heading}\n- [ ] a\n"))), [read]);
    }
}

#[test]
fn other_documents_in_docs_plans_are_no_plans() {
    for text in [
        "# Design\n## Tasks\n- [ ] Think\n",
        "# Roadmap\n## Iteration 1: Cart\nSoon.\n",
        "# Review\n## Task 3 notes\n- [ ] Ask\n",
        "# Template\n### Task N: Name\n- [ ] Step\n",
        "# Design\nNext, use superpowers:writing-plans.\n## 1. Goals\n",
    ] {
        assert!(!ralphex(text).is_plan(), "{text}");
    }
}

#[test]
fn a_plan_that_names_a_superpowers_skill_is_one_of_its_plans() {
    let text = "# Cart\n> Use superpowers:executing-plans.\n### Task 1: Add\n- [ ] a\n";
    for path in ["docs/plans/cart.md", ".turbo/plans/cart.md"] {
        assert_eq!(file(path, text).dialect(), "superpowers");
        assert_eq!(file(path, text).stage(), "Progress unknown → superpowers:executing-plans");
    }
}

#[test]
fn a_status_line_outranks_the_boxes() {
    let plan = phases(indoc! {"
        ### Phase 1: Add
        - [ ] a
        - **Status:** complete
        ### Phase 2: Pay [in_progress]
        ### 阶段三：发布
        **状态：** 已完成
        ### Phase 4: Tell
        - [x] b
    "});
    assert_eq!(tasks(&plan), ["1|Add|Done", "2|Pay|Active", "三|发布|Done", "4|Tell|Done"]);
}

#[test]
fn a_task_plan_whose_phases_are_items_is_a_checklist() {
    let boxes = phases("## Phases\n- [x] Phase 1: Add\n- [ ] Phase 2: Pay\n## Phase 2: Pay\n- [ ] Card\n");
    assert_eq!(boxes.count(), (1, 3));
    let words = phases("## Phases\n- [complete] Add\n- [in_progress] Pay\n- [pending] Ship\n");
    assert_eq!(tasks(&words), ["|Add|Done", "|Pay|Active", "|Ship|Open"]);
    assert_eq!(words.findings(), NONE);
}

#[test]
fn lists_of_other_dialects_may_be_headings() {
    let spec_kit = file("specs/001-cart/tasks.md", "### T001: Add ✅\n### T002 [P] Pay\n- [ ] a\n");
    assert_eq!(tasks(&spec_kit), ["T001|Add|Done", "T002|Pay|Open"]);
    for path in [".kiro/specs/cart/tasks.md", "tasks.md"] {
        let plan = file(path, "### 1. [x] Add\n### 2. [ ] Pay\n");
        assert_eq!(tasks(&plan), ["1|Add|Done", "2|Pay|Open"]);
        assert_eq!(plan.findings(), NONE);
    }
    assert_eq!(file("tasks.md", "## Task 1: Add\n- [x] a\n- [ ] b\n").count(), (1, 2));
}

#[test]
fn a_flat_ac_plan_has_steps() {
    let plan = file(".ac/plans/cart.md", "### Step 1 [mid]: Add\n\n**Step 2**: Pay\n\n### Risks\n");
    assert_eq!(tasks(&plan), ["1|Add|Open", "2|Pay|Open"]);
}

#[test]
fn the_outline_lists_a_heading_once() {
    let entries = ralphex("## Steps\n### Task 1: Add\n- [ ] a\n#### Notes\n").cx(outline::entries);
    let names: Vec<String> = entries.into_iter().map(|entry| entry.name).collect();
    assert_eq!(names, ["Steps", "1 Add", "Notes"]);
}

#[test]
fn a_hover_names_the_files_of_a_superpowers_task() {
    let plan = superpowers("### Task 1: A$0dd\n**Files:**\n- Create: `src/cart.rs`\n\n- [ ] a\n");
    assert!(plan.hover().unwrap().contains("Create: src/cart.rs"), "{:?}", plan.hover());
}
