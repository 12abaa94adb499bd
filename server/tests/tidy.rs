//! What tidy's steps leave alone.

use indoc::indoc;

use super::fixture::file;
use crate::dialects::tracker::tidy::{self, issue_drafts, recency, sync};
use crate::syntax::inline;
use crate::text::apply;

fn stamped(text: &str) -> Result<String, String> {
    let edit = file("fix_plan.md", text).tracker_cx(|cx| recency::stamp(cx, "pm"))?;
    Ok(apply(text, Vec::from_iter(edit)))
}

#[test]
fn the_stamp_goes_only_on_its_own_line() {
    for text in [
        "- [ ] Find out why the last full pipeline run failed\n",
        "- [ ] last full pipeline run: 2026-01-05\n",
        "Last full pipeline run failed on ARM.\n",
        "See the last full pipeline run: 2026-01-05 10:00 (pm)\n",
        "# The last full pipeline run\n",
        "```\nlast full pipeline run: never\n```\n",
        "- [ ] a\n\n> A remark below the items\n",
    ] {
        assert_eq!(stamped(text).as_deref(), Ok(text));
    }
    assert!(stamped("Last full pipeline run: 2026-01-05 failed on ARM\n").is_err());
    for old in ["", " never", " TBD", " (none)", " 2026-01-05", " 2026-01-05 10:00 (impl)"] {
        let new = stamped(&format!("> **Last full pipeline run**:{old}\n"));
        assert_eq!(new.unwrap(), "> **Last full pipeline run**: 2026-03-02 10:00 (pm)\n");
    }
    assert_eq!(
        stamped("> - Rule\n").unwrap(),
        "> - Rule\n>\n> last full pipeline run: 2026-03-02 10:00 (pm)\n"
    );
}

#[test]
fn sync_does_not_follow_a_number_that_may_be_another_repositorys() {
    let ticket = inline::tickets("PR #1").remove(0).1;
    for state in [sync::TicketState::Abandoned, sync::TicketState::Finished(jiff::Timestamp::UNIX_EPOCH)] {
        let states = [(ticket.clone(), state)].into_iter().collect();
        let is_changed = |title: &str| {
            let plan = file("fix_plan.md", &format!("- [ ] {title}\n"));
            !plan.tracker_cx(|cx| sync::apply(cx, &states, &mut Vec::new())).0.is_empty()
        };
        assert!(is_changed("Land PR #1"));
        for title in ["a/b PR #1", "Await upstream PR #1", "Await PR #1 in a/b", "Explain `PR #1`"] {
            assert!(!is_changed(title), "{title}");
        }
    }
}

#[test]
fn the_flow_chart_step_leaves_what_it_is_unsure_of() {
    let text = indoc! {r#"
        ## Flow Chart
        Write a node as X["[P1] Alpha"].

        ```mermaid
        graph TD
          A["Alpha"] --> D["Docs"]
          A --o T["Tests"]
        ```
        ## Progress
        - [x] Alpha
        - [x] Docs: fix a typo
    "#};
    let fix = file("fix_plan.md", text).tracker_cx(tidy::mend_flowchart);
    assert!(fix.edits.is_empty());
    assert_eq!(fix.kept_ids, ["A"]);
}

#[test]
fn a_draft_stays_if_it_is_one_of_several_or_still_needed() {
    let published = |entries: &str| {
        let plan = file("fix_plan.md", &format!("## Progress\n## Issue Drafts\n{entries}"));
        let plan = plan.with("issue-drafts/a.md", "").with("issue-drafts/b.md", "");
        plan.tracker_cx(issue_drafts::published).len()
    };
    assert_eq!(published("- [x] a.md is Issue #4\n"), 1);
    assert_eq!(published("- [x] Unlike b.md, a.md is Issue #4\n"), 0);
    assert_eq!(published("- [x] a.md is Issue #4\n- [ ] The rest of a.md\n"), 0);
}

#[test]
fn no_dash_is_offered_inside_a_time() {
    for time in ["10:00:33 - a", "10:00-11:00 a", "10:00 - 11:00 a", "10:00 UTC — a"] {
        let plan = file("fix_plan.md", &format!("## Progress\n## Completed\n- 2026-03-01 {time}\n"));
        assert_eq!(plan.marked("invalid-completed-entry"), ["2026-03-01 10:00"]);
    }
}

#[test]
fn a_fence_follows_its_respelled_bullet() {
    let plan = file(".ralph/fix_plan.md", "1. [ ] a\n   ```\n   b\n   ```\n");
    assert_eq!(plan.fixed(), "- [ ] a\n  ```\n  b\n  ```\n");
}
