//! The lifecycle's stage table, row by row.

use super::fixture::{Fixture, file};
use crate::analysis::status::{self, Summary};

const DONE: &str = "## Phase 1\n- [x] **A** `[P0]` `[S]`\n";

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
    assert!(prd.status().reason.contains("straight to design-to-tasks"));
    assert_eq!(prd.clone().beside("design.md", "").stage(), "Designed → design-to-tasks");
    assert_eq!(plan("# Tasks\n\n```\n- [ ] an example\n```\n").stage(), "Scoped → prd-to-design");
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

#[test]
fn markers_outrank_artifacts() {
    let shipped = |tasks| {
        plan(tasks).beside("review.md", "Fine.\n").beside("release-checklist.md", "**Go / No-Go**: GO\n")
    };
    let blocked =
        shipped("## Phase 1\n- [~] A\n- [!] B\n  - **Blocked**: No key\n- [!] C\n  - **Blocked**: No data\n");
    assert_eq!(blocked.stage(), "Blocked → -");
    assert!(
        ["No key", "No data", "the user", "idea-to-prd", "prd-to-design"]
            .iter()
            .all(|part| blocked.status().reason.contains(part))
    );
    let mid_task = shipped("## Phase 1\n- [ ] A\n- [~] B\n");
    assert_eq!(
        (mid_task.stage(), mid_task.status().reason),
        ("Mid-task → tasks-to-code".into(), "1.2 “B” is in progress".into())
    );
    for open in [
        "- [x] A\n- [ ] B\n",
        "- [x] A\n- [?] B\n",
        "- [x] A\n```\n- [ ] B\n",
        "### 1. [ ] B\n",
        "- Group\n  - [ ] B\n",
    ] {
        assert_eq!(shipped(open).stage(), "In build → tasks-to-code", "{open}");
    }
}

#[test]
fn in_build_names_the_best_task_whose_dependencies_are_met() {
    let tasks = "## Phase 1\n- [ ] A `[P2]`\n- [ ] B `[P0]`\n  - **Depends on**: Task 1.1\n- [ ] C `[P1]`\n";
    assert_eq!(plan(tasks).status().reason, "1.3 “C” can start");
    let boundary = plan("## Phase 1\n- [x] A\n- [-] B\n## Phase 2\n- [ ] C\n- [ ] D\n");
    assert_eq!(
        boundary.status().reason,
        "2.1 “C” can start; Phase 1 is complete, so consider code-review first"
    );
    assert!(
        !boundary
            .rewritten(&boundary.text().replace("[ ] C", "[x] C"))
            .status()
            .reason
            .contains("code-review")
    );
}

#[test]
fn skipped_tasks_are_out_of_scope_and_a_skipped_p0_is_noted() {
    let skipped = plan("## Phase 1\n- [x] A `[P1]`\n- [-] B `[P0]`\n  - **Skipped**: Not needed\n");
    assert_eq!(skipped.stage(), "Built, unreviewed → code-review");
    assert_eq!(skipped.status().notes, ["P0 work is skipped: 1.2"]);
}

#[test]
fn open_blocking_findings_keep_a_plan_unreviewed() {
    for open in [
        "## Blocking Items\n- [ ] Leak\n",
        "## 🔴 Blocking\n### Storage\n- [ ] Leak\n",
        "🔴 **Blocking** — the leak must be fixed\n\n**Fix**: close it\n",
        "- 🔴 Leak\n",
        "- 🔴 **Blocking**: retries = 0, so uploads are lost\n",
        "### Finding 1: 🔴 Injection\n",
        "- Injection in the login 🔴\n",
        "- 🔴 Must fix before merge: injection\n",
        "🔴 Leak\n🔴 Race — fixed\n",
        "## Blocking\n- [ ] Two leaks\n  - [x] pool (fixed)\n  - [ ] socket\n",
        "## Blockers\n- [ ] The timeout is 30 s (fixed) and must be a setting\n",
        "**Blocking**\n\n- [ ] No blocking I/O may run on this thread\n",
        "## 🔴 Blocking\n1. Injection\n\n**Status: Ready to merge** once that is fixed\n",
        "### 🔴 The handle leaks on every retry\nSee above.\n",
        "**Status: Ready to merge**\n\n## Blocking\n- [ ] Found later\n",
        "## Blocking\n- [ ] Leak\n\n**Status: Not ready to merge**\n",
    ] {
        assert_eq!(reviewed(open).stage(), "Built, unreviewed → code-review", "{open}");
    }
    for clean in [
        "## Blocking\nNone.\n## Suggestions\n- [ ] Rename\n",
        "## Non-blocking\n- [ ] Rename\n",
        "## Blocking\n- [x] Leak\n  🔴 **Blocking** — it leaks\n",
        "## Blocking\n- [ ] Leak — **Fixed.**\n",
        "- 🔴 Leak (resolved)\n",
        "> `🔴 Blocking` · `🟡 Suggestion`\n",
        "Legend: 🔴 Blocking, 🟡 Suggestion\n",
        "🔴 Blocking: 0\n",
        "- 🔴 Blocking: 1\n- [x] 🔴 Leak\n",
        "- 🔴 **Blocking** — must fix before merge\n- 🟡 **Suggestion** — optional\n",
        "## 🔴 Blocking\n- None\n\nThere are no 🔴 findings.\n",
        "- 🔴 ~~Leak~~ Fixed in 4f9c2e1\n",
        "# Review: user blocking\n## Suggestions\n- [ ] Rename\n",
        "```\n🔴 **Blocking** — an example\n```\n",
        "## Blocking\n- [ ] Leak\n## Round 2\n**Status: Ready to merge** — 2026-03-01\n",
    ] {
        assert_eq!(reviewed(clean).stage(), "Shippable → release-checklist", "{clean}");
    }
}

#[test]
fn only_a_plain_go_ships() {
    let verdict = |line: &str| reviewed("Fine.\n").beside("release-checklist.md", line).stage();
    for go in ["**Go / No-Go**: GO", "**Go/No-Go:** ✅ GO — ship it", "- **Go / No-Go**: **Go**"] {
        assert_eq!(verdict(go), "Shipped → plan-retrospective", "{go}");
    }
    for other in [
        "NO-GO",
        "PENDING",
        "[PENDING / GO / NO-GO]",
        "[GO / NO-GO]",
        "GOOD question",
        "GO or NO-GO",
        "Go-live is postponed",
        "",
    ] {
        assert_eq!(
            verdict(&format!("## Go / No-Go\n**Go / No-Go**: {other}\n")),
            "Shippable → release-checklist",
            "{other}"
        );
    }
    assert_eq!(
        plan(DONE).beside("release-checklist.md", "**Go / No-Go**: GO").stage(),
        "Built, unreviewed → code-review"
    );
}

#[test]
fn reviewed_stands_only_for_a_review_without_a_file() {
    let vouched = |mut fixture: Fixture| {
        fixture.reviewed = true;
        fixture.stage()
    };
    assert_eq!(vouched(plan(DONE)), "Shippable → release-checklist");
    assert_eq!(vouched(reviewed("- 🔴 Leak\n")), "Built, unreviewed → code-review");
}

#[test]
fn before_and_notes() {
    let status = file(
        "plans/p/tasks.md",
        "<!-- PRD: prd.md -->\n## Phase 1 (2/2 tasks complete)\n- [~] A\n  - **Depends on**: 9.9\n- [~] B\n",
    )
    .status();
    assert!(status.before[0].starts_with("Fix unknown-dependency on line 4"), "{:?}", status.before);
    assert_eq!(
        status.before[1..],
        ["Reconcile 2 tasks in progress: 1.1, 1.2", "Rebuild the missing prd.md with idea-to-prd"]
    );
    assert!(status.notes[0].contains("statistics"));
}

#[test]
fn a_plan_is_idle_after_fourteen_days() {
    let notes = |since: &str| {
        let mut fixture = plan(DONE);
        fixture.idle_since = Some(since.parse::<jiff::Timestamp>().unwrap().as_second());
        fixture.status().notes
    };
    assert!(notes("2026-02-16T10:00Z")[0].starts_with("Idle for 14 days"));
    assert_eq!(notes("2026-02-16T10:01Z"), [""; 0]);
}

#[test]
fn the_plan_nearest_to_shipping_is_recommended() {
    let plans = [
        reviewed("Fine.\n").beside("release-checklist.md", "**Go / No-Go**: GO"),
        reviewed("Fine.\n"),
        plan(DONE),
        plan("- [x] A\n- [ ] B\n"),
        plan("- [ ] A\n"),
        plan("- [x] A\n- [~] B\n"),
        plan("- [!] A\n"),
        plan("").beside("design.md", ""),
        plan(""),
        plan(DONE).beside("retro.md", ""),
        file("plans/archive/p/prd.md", ""),
    ];
    let summaries: Vec<Summary> =
        plans.iter().rev().map(|plan| plan.cx(|cx| status::summary(cx, None))).collect();
    assert_eq!(status::ranked(&summaries), [10, 9, 8, 7, 6, 5, 4, 3, 2, 1]);
}

#[test]
fn a_checklist_is_never_done_while_work_is_open_or_nothing_was_read() {
    let stage = |text| file("tasks.md", text).status().stage;
    assert_eq!(
        [stage("- a\n"), stage("- [x] a\n  - [ ] b\n"), stage("- [x] a\n### 2. [ ] b\n"), stage("- [x] a\n")],
        ["No tasks", "In progress", "In progress", "Done"]
    );
}
