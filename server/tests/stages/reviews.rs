//! The stages behind the last task.

use indoc::indoc;

use super::{DONE, plan, reviewed};
use crate::tests::fixture::Fixture;

#[test]
fn open_blocking_findings_keep_a_plan_unreviewed() {
    for open in [
        indoc! {"
            ## Blocking Items
            - [ ] Leak
        "},
        indoc! {"
            ## 🔴 Blocking
            ### Storage
            - [ ] Leak
        "},
        indoc! {"
            🔴 **Blocking** — the leak must be fixed

            **Fix**: close it
        "},
        "- 🔴 Leak\n",
        "- 🔴 **Blocking**: retries = 0, so uploads are lost\n",
        "### Finding 1: 🔴 Injection\n",
        "- Injection in the login 🔴\n",
        "- 🔴 Must fix before merge: injection\n",
        indoc! {"
            🔴 Leak
            🔴 Race — fixed
        "},
        indoc! {"
            ## Blocking
            - [ ] Two leaks
              - [x] pool (fixed)
              - [ ] socket
        "},
        indoc! {"
            ## Blockers
            - [ ] The timeout is 30 s (fixed) and must be a setting
        "},
        indoc! {"
            **Blocking**

            - [ ] No blocking I/O may run on this thread
        "},
        indoc! {"
            ## 🔴 Blocking
            1. Injection

            **Status: Ready to merge** once that is fixed
        "},
        indoc! {"
            ### 🔴 The handle leaks on every retry
            See above.
        "},
        indoc! {"
            **Status: Ready to merge**

            ## Blocking
            - [ ] Found later
        "},
        indoc! {"
            ## Blocking
            - [ ] Leak

            **Status: Not ready to merge**
        "},
    ] {
        assert_eq!(reviewed(open).stage(), "Built, unreviewed → code-review", "{open}");
    }
}

#[test]
fn resolved_findings_legends_and_counts_leave_a_review_clean() {
    for clean in [
        indoc! {"
            ## Blocking
            None.
            ## Suggestions
            - [ ] Rename
        "},
        indoc! {"
            ## Non-blocking
            - [ ] Rename
        "},
        indoc! {"
            ## Blocking
            - [x] Leak
              🔴 **Blocking** — it leaks
        "},
        indoc! {"
            ## Blocking
            - [ ] Leak — **Fixed.**
        "},
        "- 🔴 Leak (resolved)\n",
        "> `🔴 Blocking` · `🟡 Suggestion`\n",
        "Legend: 🔴 Blocking, 🟡 Suggestion\n",
        "🔴 Blocking: 0\n",
        indoc! {"
            - 🔴 Blocking: 1
            - [x] 🔴 Leak
        "},
        indoc! {"
            - 🔴 **Blocking** — must fix before merge
            - 🟡 **Suggestion** — optional
        "},
        indoc! {"
            ## 🔴 Blocking
            - None

            There are no 🔴 findings.
        "},
        "- 🔴 ~~Leak~~ Fixed in 4f9c2e1\n",
        indoc! {"
            # Review: user blocking
            ## Suggestions
            - [ ] Rename
        "},
        indoc! {"
            ```
            🔴 **Blocking** — an example
            ```
        "},
        indoc! {"
            ## Blocking
            - [ ] Leak
            ## Round 2
            **Status: Ready to merge** — 2026-03-01
        "},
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
