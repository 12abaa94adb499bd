//! Where each branch gives one thing its own value, planls picks none.

use super::{assert_conflicts, assert_merges, checklist};
use crate::tests::fixture::file;

#[test]
fn two_dates_are_a_conflict() {
    for line in [
        "- [ ] Renew the certificate before 2026-04-01",
        "- [ ] Ship\n  - Due: 2026-04-01",
        "Deadline: 2026-04-01",
        "The old API is switched off as of 2026-04-01",
        "Delete accounts last modified 2026-04-01 or earlier",
        "The docs must be updated by 2026-04-01.",
        "## Sprint until 2026-04-01",
        "| Launch | 2026-04-01 |\n|---|---|",
        "```\nLast updated: 2026-04-01\n```",
        "Last updated: 2026-01-01, due 2026-04-01",
    ] {
        let base = checklist(&format!("- [ ] Index\n\n{line}\n"));
        assert_conflicts(&base, &[("04-01", "03-01")], &[("04-01", "04-15")]);
        assert_conflicts(&base, &[("04-01", "04-02 (agreed)")], &[("04-01", "04-15 (asked)")]);
    }
    let base = checklist("- [ ] Renew\n");
    assert_conflicts(
        &base,
        &[("[ ] Renew", "[x] Renew (until 2027-01-01)")],
        &[("[ ] Renew", "[x] Renew (until 2028-01-01)")],
    );
}

#[test]
fn of_two_stamps_the_true_one_stays() {
    for line in ["**Last updated**: 2026-04-01", "_Updated 2026-04-01_", "---\nlast_updated: 2026-04-01\n---"]
    {
        let later = [("04-01", "04-15")];
        assert_merges(&checklist(&format!("{line}\n\n- [ ] Index\n")), &[("04-01", "04-02")], &later, &later);
    }
    let earlier = [("[ ] Index\n", "[x] Index\n  - Completed: 2026-04-02\n")];
    let later = [("[ ] Index\n", "[x] Index\n  - Completed: 2026-04-15\n")];
    assert_merges(&checklist("- [ ] Index\n"), &earlier, &later, &earlier);
}

#[test]
fn a_tick_and_a_remark_that_sets_the_task_aside_are_a_conflict() {
    for (path, text) in [
        ("specs/001-s/tasks.md", "- [ ] T001 Rank the hits\n"),
        ("tasks.md", "- [ ] Search\n  - [ ] Rank the hits\n"),
        ("docs/plans/cart.md", "### Task 1: Search\n- [ ] Rank the hits\n- [ ] Commit\n"),
    ] {
        let open = text.lines().find(|line| line.contains("Rank")).unwrap();
        for remark in
            ["(SKIPPED - not needed)", "(BLOCKED - no key)", "[Deferred]", "(not needed)", "❌ failed"]
        {
            let (ticked, parked) = (open.replace("[ ]", "[x]"), format!("{open} {remark}"));
            assert_conflicts(&file(path, text), &[(open, &ticked)], &[(open, &parked)]);
        }
    }
    let base = checklist("- [ ] Rank\n");
    assert!(
        super::merged(&base, &[("[ ]", "[x]")], &[("Rank\n", "Rank\n  - BLOCKED: no key\n")])
            .contains("<<<<<<<")
    );
    assert_conflicts(&base, &[("Rank", "Rank (SKIPPED - no need)")], &[("Rank", "Rank (BLOCKED - no key)")]);
}

#[test]
fn a_reopening_or_unblocking_is_not_outweighed() {
    let base =
        file("fix_plan.md", "## Progress\n\n- [x] Index\n- [BLOCKED:P2:external] Rank\n\n## Completed\n");
    let filed = [("- [x] Index\n", ""), ("Completed\n", "Completed\n\n- 2026-03-02 10:00 — Index\n")];
    assert_conflicts(&base, &[("[x] Index", "[ ] Index")], &filed);
    assert_conflicts(&base, &[("[BLOCKED:P2:external]", "[ ]")], &[("P2", "P0")]);
}

#[test]
fn one_new_key_with_two_values_is_a_conflict() {
    let text = "---\ntitle: Search\nteam: core\nyear: 2026\n---\n\n- [ ] Index\n  - **Why**: slow\n\n| Part | Owner |\n|---|---|\n| api | ann |\n| db | cy |\n";
    let base = checklist(text);
    for (behind, ours, theirs) in [
        ("Search\n", "owner: ann\n", "owner: bob\n"),
        ("ann |\n", "| ui | ann |\n", "| ui | bob |\n"),
        ("slow\n", "  - **Effort**: S\n", "  - **Effort**: L\n"),
    ] {
        assert_conflicts(
            &base,
            &[(behind, &format!("{behind}{ours}"))],
            &[(behind, &format!("{behind}{theirs}"))],
        );
    }
    assert_conflicts(&base, &[("title", "owner: ann\ntitle")], &[("2026\n", "2026\nowner: bob\n")]);
    for (ours, theirs) in [
        (" (urgent) (due Friday)", " (due Monday)"),
        (" — owner: ann", " — owner: bob"),
        (" [S]", " [L]"),
        ("\n  - Due: end of the first long sprint", "\n  - Due: end of the third long sprint"),
        ("\n  - 负责人：甲", "\n  - 负责人：乙"),
    ] {
        assert_conflicts(
            &base,
            &[("Index", &format!("Index{ours}"))],
            &[("Index", &format!("Index{theirs}"))],
        );
    }
    assert_conflicts(&base, &[("cy |\n", "cy |\n\n[spec]: a.md\n")], &[("cy |\n", "cy |\n\n[spec]: b.md\n")]);
}

#[test]
fn different_keys_and_remarks_both_stay() {
    let base = checklist("---\ntitle: Search\n---\n\n- [ ] Index\n");
    let ours = [("Search\n", "Search\nowner: ann\n"), ("Index\n", "Index\n  - Note: slow\n")];
    let theirs = [("Search\n", "Search\ntags:\n  - cli\n"), ("Index\n", "Index\n  - Note: large\n")];
    assert_eq!(
        super::merged(&base, &ours, &theirs),
        "---\ntitle: Search\nowner: ann\ntags:\n  - cli\n---\n\n- [ ] Index\n  - Note: slow\n  - Note: large\n"
    );
    let base = checklist("- [ ] Index\n");
    let [ours, theirs] = ["owner: ann", "team: core"].map(|key| format!("---\n{key}\n---\n\n- [ ] Index"));
    assert_eq!(
        super::merged(&base, &[("- [ ] Index", &ours)], &[("- [ ] Index", &theirs)]),
        "---\nowner: ann\nteam: core\n---\n\n- [ ] Index\n"
    );
}

#[test]
fn code_is_not_put_together() {
    let base = checklist("- [ ] Run make\n\n```sh\ncargo test\ncargo doc\n```\n");
    assert_conflicts(&base, &[("test", "test --release")], &[("test", "test --profile dev")]);
    assert_conflicts(&base, &[("cargo test", "cross test")], &[("test", "bench")]);
    assert_conflicts(&base, &[("test\n", "test\ncd docs\n")], &[("test\n", "test\nrm -r target\n")]);
    assert_conflicts(&base, &[("make", "make -j1")], &[("make", "make -j8")]);
    let (test, doc) = (("test", "test --release"), ("doc", "doc --open"));
    assert_merges(&base, &[test], &[doc], &[test, doc]);
}

#[test]
fn a_number_beside_a_counter_is_not_counted_anew() {
    let text = "## Phase 1: Search in 5 days (0/2 tasks complete)\n\n- [ ] **Index**\n- [ ] **Rank**\n";
    let base = file("plans/p/tasks.md", text).beside("prd.md", "# PRD\n");
    assert_conflicts(&base, &[("5 days", "3 days")], &[("5 days", "8 days")]);
}
