//! Plans whose tasks are headings.

use indoc::indoc;

use super::NONE;
use crate::tests::fixture::{Fixture, file};

fn superpowers(text: &str) -> Fixture {
    file("docs/superpowers/plans/search.md", text)
}

#[test]
fn a_task_that_is_marked_done_over_open_steps_is_reported_once() {
    let plan = superpowers(indoc! {"
        ### Task 1: Index ✅
        - [ ] Commit
        ### Task 2: Rank
        - [ ] Sort by score (DONE)
        - [ ] Commit
    "});
    assert_eq!(plan.findings().len(), 2);
    assert_eq!(plan.marked("done-with-open-criteria").len(), 1);
    assert_eq!(plan.marked("title-says-done"), ["DONE"]);
}

#[test]
fn a_step_that_says_why_it_stays_open_is_no_fault() {
    let plan = superpowers("### Task 1: Index ✅\n- [ ] **Stem words.** Deferred by decision\n");
    assert_eq!(plan.findings(), NONE);
}

#[test]
fn a_phase_that_is_marked_done_over_open_tasks() {
    let plan = superpowers("## Phase 1 (DONE)\n### Task 1: Index\n- [ ] Write it\n");
    assert_eq!(plan.findings(), ["open-under-done-heading DONE"]);
}

#[test]
fn steps_need_no_tick_where_a_ledger_has_the_task() {
    let plan = superpowers("### Task 1: Index\n- [ ] Commit\n")
        .with(".superpowers/sdd/search/progress.md", "Task 1: complete\n");
    assert_eq!(plan.count(), (1, 1));
    assert_eq!(plan.findings(), NONE);
}
