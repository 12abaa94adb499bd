use super::{assert_merges, file};

#[test]
fn ticks_under_neighbouring_headings_both_stay() {
    let base = file("docs/plans/cart.md", "### Task 1: Add\n- [ ] Commit\n### Task 2: Pay\n- [ ] Commit\n");
    let (add, pay) = (("Add\n- [ ]", "Add\n- [x]"), ("Pay\n- [ ]", "Pay\n- [x]"));
    assert_merges(&base, &[add], &[pay], &[add, pay]);
}

#[test]
fn headings_that_both_added_each_keep_their_boxes() {
    let base = file("docs/plans/cart.md", "### Task 1: Add\n- [ ] a\n");
    let merged = super::merged(
        &base,
        &[("a\n", "a\n\n### Task 2: Pay\n- [ ] Commit\n")],
        &[("a\n", "a\n\n### Task 2: Ship\n- [ ] Commit\n")],
    );
    let expected =
        "### Task 1: Add\n- [ ] a\n\n### Task 2: Pay\n- [ ] Commit\n\n### Task 2: Ship\n- [ ] Commit\n";
    assert_eq!(merged, expected);
}

#[test]
fn a_finished_status_outranks_a_started_one() {
    let base = file("task_plan.md", "### Phase 1: Add\n- [ ] a\n- **Status:** pending\n");
    let done = [("[ ]", "[x]"), ("pending", "complete")];
    assert_merges(&base, &done, &[("pending", "in_progress")], &done);
}

#[test]
fn a_claim_behind_a_title_stays_there() {
    let base = file("TASKS.md", "## P0\n- [ ] Add the cart page\n  - **ID**: add\n");
    let (claim, reword) = (("page", "page (@ann)"), ("the cart", "the new cart"));
    assert_merges(&base, &[claim], &[reword], &[claim, reword]);
    let finish = [("[ ]", "[x]"), ("page", "page (@bob)")];
    assert_merges(&base, &[claim], &finish, &finish);
}
