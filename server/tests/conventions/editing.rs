use indoc::indoc;

use super::{DONE, add, block, file, phases, ralphex, superpowers};
use crate::model::Verb;

const PLAN: &str = indoc! {"
    ### Task 1: Add

    - [x] **Step 1: Test**

    Text at the margin.

    - [ ] **Step 2: Code**

    ```md
    - [ ] A sample
    ```

    ### Task 2: Pay

    - [ ] **Step 1: Card**

    ## Review
"};

const PHASES: &str = "### Phase 1: Add\n- [ ] a\n- **Status:** pending\n\n## Notes\n";

#[test]
fn done_ticks_the_boxes_of_its_task_and_reopen_opens_them() {
    let done = superpowers(PLAN).verb("1", DONE).unwrap();
    assert_eq!(done, PLAN.replace("[ ] **Step 2", "[x] **Step 2"));
    assert_eq!(superpowers(&done).verb("1", Verb::Reopen).unwrap(), PLAN.replace("[x]", "[ ]"));
}

#[test]
fn done_marks_a_heading_without_boxes_and_reopen_takes_the_mark_off() {
    for (path, before, done) in [
        ("docs/superpowers/plans/a.md", "### Task 1: Add\n\nTest it.\n", "### Task 1: Add ✅\n\nTest it.\n"),
        ("tasks.md", "## Task 1: Add ##\r\n", "## Task 1: Add ✅ ##\r\n"),
        ("tasks.md", "### **Task 1: Add** (2 h)", "### **Task 1: Add** (2 h) ✅"),
        ("task_plan.md", "### 阶段 1：准备\n", "### 阶段 1：准备 ✅\n"),
    ] {
        assert_eq!(file(path, before).verb("1", DONE).unwrap(), done);
        assert_eq!(file(path, done).count(), (1, 1));
        assert_eq!(file(path, done).verb("1", Verb::Reopen).unwrap(), before);
    }
    let blocked = superpowers("### Task 1: Add (BLOCKED - no key)\n");
    assert_eq!(blocked.verb("1", DONE).unwrap(), "### Task 1: Add ✅\n");
}

#[test]
fn done_writes_no_mark_that_would_not_be_read() {
    let refusal = superpowers("### Task 1: Set it to COMPLETE\n").verb("1", DONE).unwrap_err();
    assert!(refusal.ends_with("would not count as done; give it a checkbox"), "{refusal}");
}

#[test]
fn a_new_phase_has_its_neighbours_punctuation_and_kind_of_number() {
    for (last, title, added) in [
        ("阶段 1：准备", "Ship", "阶段 2：Ship"),
        ("阶段1： 准备", "发布", "阶段2： 发布"),
        ("阶段 1 准备", "发布", "阶段 2 发布"),
        ("阶段 1 准备", "Ship", "阶段 2: Ship"),
        ("阶段一：准备", "发布", "阶段二：发布"),
        ("阶段十九：准备", "发布", "阶段二十：发布"),
        ("阶段 C：准备", "发布", "阶段 D：发布"),
        ("Phase A: Add", "Ship", "Phase B: Ship"),
    ] {
        let before = format!("### {last}\n- [ ] a\n");
        let after = phases(&before).plan_verb(add(title)).unwrap();
        assert_eq!(after, format!("{before}\n### {added}\n\n- [ ] {title}\n"));
    }
}

#[test]
fn reopen_takes_a_tick_from_the_heading() {
    let plan = ralphex("### Task 1: Add ✅\n- [x] a\n");
    assert_eq!(plan.verb("1", Verb::Reopen).unwrap(), "### Task 1: Add\n- [ ] a\n");
}

#[test]
fn a_heading_is_blocked_in_words() {
    let blocked = ralphex(PLAN).verb("1", block("no key")).unwrap();
    assert_eq!(blocked, PLAN.replace("Add", "Add (BLOCKED - no key)"));
    assert!(ralphex(&blocked).next().is_empty());
    assert_eq!(ralphex(&blocked).verb("1", Verb::Reopen).unwrap(), PLAN);
}

#[test]
fn a_new_heading_is_written_like_the_others() {
    let after = superpowers(PLAN).plan_verb(add("Ship")).unwrap();
    assert_eq!(after, PLAN.replace("## Review", "### Task 3: Ship\n\n- [ ] Ship\n\n## Review"));
    let after = phases(PHASES).plan_verb(add("Pay")).unwrap();
    let new = "### Phase 2: Pay\n\n- [ ] Pay\n- **Status:** pending\n\n## Notes";
    assert_eq!(after, PHASES.replace("## Notes", new));
}

#[test]
fn a_status_line_and_the_boxes_stay_in_step() {
    let started = phases(PHASES).verb("1", Verb::Claim).unwrap();
    assert_eq!(started, PHASES.replace("pending", "in_progress"));
    let done = phases(&started).verb("1", DONE).unwrap();
    assert_eq!(done, PHASES.replace("pending", "complete").replace("[ ]", "[x]"));
    assert_eq!(phases(&done).verb("1", Verb::Reopen).unwrap(), PHASES);
}

#[test]
fn a_word_in_place_of_a_box_stays_a_word() {
    assert_eq!(phases("- [pending] Add\n").verb("Add", DONE).unwrap(), "- [complete] Add\n");
}

#[test]
fn a_headings_own_box_takes_the_dialects_markers() {
    let plan = file(".kiro/specs/cart/tasks.md", "### 1. [ ] Add\n");
    assert_eq!(plan.verb("1", Verb::Claim).unwrap(), "### 1. [-] Add\n");
    assert_eq!(plan.verb("1", DONE).unwrap(), "### 1. [x] Add\n");
}

#[test]
fn a_box_at_the_end_of_a_heading_is_still_read_once_it_is_started() {
    let started = file("tasks.md", "### Task 1: Add [ ]\n").verb("1", Verb::Claim).unwrap();
    assert_eq!(started, "### Task 1: Add [~]\n");
    assert_eq!(file("tasks.md", &started).verb("1", DONE).unwrap(), "### Task 1: Add [x]\n");
}

#[test]
fn reopen_leaves_words_alone_whose_removal_would_uncover_a_tick() {
    let refusal =
        superpowers("### Task 1: [BLOCKED] [x] Add\n- [ ] a\n").verb("1", Verb::Reopen).unwrap_err();
    assert!(refusal.ends_with("remove those words by hand"), "{refusal}");
}

#[test]
fn a_phase_does_not_take_the_status_of_one_that_html_hides() {
    let text = "### Phase 1: Add\n- [ ] a\n\n<details>\n### Phase 2: Pay\n- **Status:** pending\n";
    assert_eq!(file("task_plan.md", text).verb("1", Verb::DONE).unwrap(), text.replace("[ ]", "[x]"));
}
