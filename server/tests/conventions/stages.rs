use super::{Fixture, file, phases, ralphex, superpowers, tasks};
use crate::analysis::status::Summary;
use crate::model::Rank;

const UNTICKED: &str = "### Task 1: Add\n- [ ] a\n### Task 2: Pay\n- [ ] b\n### Task 3: Ship\n- [ ] c\n";
const BUILD: &str = "superpowers:subagent-driven-development";

fn is_recommended(plan: &Fixture, searched: &str) -> bool {
    let mut summary = plan.cx(Summary::of_stage);
    summary.demote_if_sample(&[std::path::Path::new("/repository").join(searched)]);
    summary.status.rank != Rank::Idle
}

#[test]
fn an_untracked_plan_is_recommended_only_while_it_is_the_newest_or_is_named() {
    let plan = superpowers(UNTICKED);
    assert_eq!(plan.stage(), format!("Progress unknown → {BUILD}"));
    assert_eq!(plan.next(), ["Add"]);
    assert!(is_recommended(&plan, ""));

    let older = plan.clone().beside("2026-03-02-search.md", UNTICKED);
    assert!(!is_recommended(&older, ""));
    assert!(is_recommended(&older, "docs/superpowers/plans/2026-03-01-cart.md"));
}

#[test]
fn the_ledger_of_superpowers_gives_the_states() {
    let log = "Task 1: complete (review clean)\nTask 1: fix round 2\n- Task 2: in progress\n";
    let plan = superpowers(UNTICKED).with(".superpowers/sdd/2026-03-01-cart/progress.md", log);
    assert_eq!(tasks(&plan), ["1|Add|Done", "2|Pay|Active", "3|Ship|Open"]);
    assert_eq!(plan.stage(), format!("In build → {BUILD}"));
}

#[test]
fn a_hover_quotes_the_ledger_only_while_it_agrees_with_the_task() {
    let hover = |sign: char| {
        let plan = superpowers(&format!("### Task 1: Add$0\n- [{sign}] a\n"));
        plan.with(".superpowers/sdd/2026-03-01-cart/progress.md", "Task 1: in progress\n").hover().unwrap()
    };
    assert!(hover(' ').contains("progress.md says that Task 1 is in progress"));
    assert!(!hover('x').contains("progress.md"));
}

#[test]
fn a_flat_ledger_counts_only_for_the_plan_that_it_names() {
    let with_log = |log: &str| superpowers(UNTICKED).with(".superpowers/sdd/progress.md", log).count();
    assert_eq!(with_log("Task 1: complete\n"), (0, 3));
    assert_eq!(with_log("Plan: 2026-03-01-cart.md\n- [x] Task 1: Add\n- [ ] Task 2: Complete it\n"), (1, 3));
    let two_logs = "Plan: 2026-03-01-cart.md\nTask 1: complete\n\nPlan: search.md\nTask 2: complete\n";
    assert_eq!(with_log(two_logs), (1, 3));
}

#[test]
fn a_finished_superpowers_plan_has_its_branch_left() {
    let plan = superpowers(&UNTICKED.replace("[ ]", "[x]"));
    assert_eq!(plan.stage(), "Done → superpowers:finishing-a-development-branch");
}

#[test]
fn ralphex_is_named_only_where_the_project_uses_it() {
    let plan = ralphex(&UNTICKED.replacen("[ ]", "[x]", 1));
    assert_eq!(plan.stage(), "In build → -");
    assert_eq!(plan.with(".ralphex/config", "").stage(), "In build → ralphex docs/plans/cart.md");
    assert_eq!(file("docs/plans/completed/cart.md", UNTICKED).stage(), "Archived → -");
}

#[test]
fn phases_run_in_turn() {
    let plan =
        phases("### Phase 1: Add\nStatus: complete\n### Phase 2: Pay\n- [ ] a\n### Phase 3: Ship\n- [ ] b\n");
    assert_eq!(plan.next(), ["Pay"]);
}

#[test]
fn a_list_with_nowhere_to_tick_is_not_tracked() {
    let plan = file(".kiro/specs/cart/tasks.md", "### Task 1.1: Add\n- Files: a\n");
    assert_eq!(plan.stage(), "Progress unknown → /spec run cart");
}

#[test]
fn a_half_ticked_task_is_offered_unless_the_ledger_says_that_it_is_in_progress() {
    let plan = superpowers(&UNTICKED.replace("- [ ] a", "- [x] a\n- [ ] z"));
    assert_eq!(plan.next(), ["Add"]);
    let running = plan.with(".superpowers/sdd/2026-03-01-cart/progress.md", "Task 1: fix round 1\n");
    assert!(running.next().is_empty());
}

#[test]
fn a_ledger_at_the_top_of_the_repository_counts_for_the_plan_that_it_names() {
    const WEB: &str = "web/docs/superpowers/plans/cart.md";
    const API: &str = "api/docs/superpowers/plans/cart.md";
    let project = file(WEB, UNTICKED).with(API, UNTICKED).with(".git", "").with(
        ".superpowers/sdd/cart/progress.md",
        &format!("# SDD ledger — plan: {API}\nTask 1: complete\n"),
    );
    assert_eq!(project.count(), (0, 3));
    let project = project
        .with(".superpowers/sdd/cart-plans/progress.md", "Task 1: complete\nTask 2: complete\n")
        .with(".superpowers/sdd/cart-plans/plan-path", &format!("{WEB}\n"));
    assert_eq!(project.count(), (2, 3));
    assert_eq!(project.looking_at(API).count(), (1, 3));
}

#[test]
fn a_task_is_blocked_until_the_ledger_goes_on_with_it() {
    let with_log =
        |log: &str| superpowers(UNTICKED).with(".superpowers/sdd/2026-03-01-cart/progress.md", log);
    let log = "Task 1: complete\nTask 2: fix round 5/5\nTask 2: BLOCKED — no key\n";
    assert_eq!(tasks(&with_log(log))[1], "2|Pay|Blocked");
    assert_eq!(tasks(&with_log(&format!("{log}Task 2: dispatched\n")))[1], "2|Pay|Active");
}
