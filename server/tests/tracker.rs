use indoc::indoc;

use super::fixture::{Fixture, file};
use crate::dialects::tracker::edits::add;
use crate::dialects::tracker::tidy;
use crate::model::{Placement, Verb, WaitsOn};
use crate::text::apply;

const MOVE: Verb = Verb::Done { all: false, placement: Placement::Move };

fn tracker(text: &str) -> Fixture {
    file("fix_plan.md", text)
}

fn in_loop(text: &str) -> Fixture {
    file(".ralph/fix_plan.md", text)
}

#[test]
fn the_style_follows_the_content() {
    assert_eq!(tracker("## Progress\n").dialect(), "fix-plan");
    assert_eq!(tracker("- [ ] a\n  - **Why**: b\n  - **How to apply**: c\n").dialect(), "fix-plan");
    assert_eq!(tracker("## Progress so far\n- [ ] a\n  - **Why**: b\n").dialect(), "ralph");
    assert!(
        file("checklist.md", "## Plan Drafts\n").is_plan() && !file("checklist.md", "- [ ] a\n").is_plan()
    );
}

#[test]
fn tags_that_are_text_are_neither_counted_nor_reported() {
    let fixture =
        tracker("- [x] a\n- [2026-01-29] note\n- [REVIEW_FEEDBACK] b\n- [docs](x.md)\n- [~] = doing\n");
    assert_eq!((fixture.count(), fixture.findings()), ((1, 1), vec![]));
    assert_eq!(
        tracker("- [~] a\n- [/] b\n- [WIP] c\n- [DONE] d\n").marked("unknown-status-marker"),
        ["[~]", "[/]", "[WIP]", "[DONE]"]
    );
}

#[test]
fn what_the_loop_sees() {
    let unseen = in_loop("- [x] a\n1. [ ] b\n+ [ ] c\n");
    assert_eq!(
        (unseen.count(), unseen.marked("invisible-to-loop")),
        ((1, 3), vec!["1. [ ]".into(), "+ [ ]".into()])
    );
    assert_eq!(unseen.fixed(), "- [x] a\n- [ ] b\n- [ ] c\n");
    let blocked = in_loop("- [x] a$0\n- [BLOCKED:P1:selfable] b\n");
    assert_eq!(blocked.findings(), ["loop-exits-early [BLOCKED:P1:selfable]"]);
    assert!(
        blocked
            .hover()
            .unwrap()
            .contains("The Ralph loop counts 0 open and 1 done, so it would exit with 1 item unfinished")
    );
    assert_eq!(tracker(blocked.text()).findings(), [""; 0]);
    assert_eq!(in_loop("\u{feff}- [ ] a\n").marked("invisible-to-loop"), ["- [ ]"]);
    assert_eq!(
        in_loop("- [x] a\n```\n- [ ] example\n```\n").status().notes,
        ["The Ralph loop counts 1 open and 1 done"]
    );
    assert_eq!(in_loop("- [ ] [BLOCKED:P1:external] a\n").fixed(), "- [ ] [BLOCKED:P1:external] a\n");
}

#[test]
fn optional_sections_follow_ralphrc() {
    let fixture = in_loop("- [x] a\n## Future\n### Soon\n- [ ] b\n## Someday\n- [ ] c\n");
    assert_eq!(fixture.next(), ["c"]);
    assert_eq!(fixture.with(".ralphrc", "OPTIONAL_SECTIONS=\"Someday, Maybe\"\n").next(), ["b"]);
}

#[test]
fn an_edit_that_would_end_the_loop_says_so() {
    let warned = |text| {
        in_loop(text)
            .titles()
            .into_iter()
            .filter(|title| title.starts_with("Block") && title.contains("ends a running Ralph loop"))
            .count()
    };
    assert_eq!(
        [warned("- [x] a\n- [ ] b$0\n"), warned("- [x] a\n- [ ] b$0\n- [ ] c\n"), warned("- [ ] b$0\n")],
        [2, 0, 0]
    );
}

#[test]
fn claims() {
    let fresh = tracker("- [ ] [CLAIMED:rival:2026-03-02T06:01] a$0\n  - [ ] b\n");
    assert!(fresh.titles().iter().all(|title| !title.contains("laim") && !title.starts_with("Take")));
    assert_eq!(fresh.verb("b", Verb::START).unwrap_err(), "“a” is claimed by rival until 2026-03-02 10:01");
    assert!(
        fresh.verb("a", Verb::Release).is_err()
            && fresh.verb("a", Verb::Claim { take_from: Some("other".into()) }).is_err()
    );
    let mine = "- [ ] [CLAIMED:me:2026-03-02T10:00] a\n  - [ ] b\n";
    assert_eq!(fresh.verb("a", Verb::Claim { take_from: Some("rival".into()) }).unwrap(), mine);
    assert!(fresh.hover().unwrap().contains("claimed by rival until 2026-03-02 10:01 (1 min left)"));
    let stale = tracker("- [ ] [CLAIMED:rival:2026-03-02T06:00] a$0\n  - [ ] b\n");
    assert_eq!((stale.marked("stale-claim").len(), stale.after("Take over")), (1, mine.into()));
    assert_eq!(tracker("- [ ] [CLAIMED:me:2026-03-02T09:00] a$0\n  - [ ] b\n").after("Refresh claim"), mine);
    assert!(tracker("- [BLOCKED] a\n").verb("a", Verb::START).unwrap_err().contains("waits on someone else"));
}

#[test]
fn a_claim_goes_when_an_item_is_done_or_external() {
    let fixture = tracker("- [ ] [CLAIMED:me:2026-03-02T09:00] a$0\n");
    assert_eq!(fixture.after("Mark done"), "- [x] a\n");
    assert_eq!(fixture.after("Block as external"), "- [BLOCKED:P2:external] a\n");
    assert_eq!(
        fixture.after("Block as selfable"),
        "- [BLOCKED:P2:selfable] [CLAIMED:me:2026-03-02T09:00] a\n"
    );
    let invalid = tracker(
        "- [ ] [CLAIMED:me] a\n- [ ] [CLAIMED:a:2026-03-02T09:00] [CLAIMED:b:2026-03-02T09:00] b\n- [BLOCKED:P1:external] [CLAIMED:c:2026-02-30T09:00] c\n",
    );
    assert_eq!(
        invalid.marked("invalid-claim"),
        ["[CLAIMED:me]", "[CLAIMED:b:2026-03-02T09:00]", "[CLAIMED:c:2026-02-30T09:00]"]
    );
}

#[test]
fn a_rival_on_disk_is_seen_from_the_buffer() {
    let on_disk =
        |buffer| tracker(buffer).beside("fix_plan.md.saved", "- [ ] [CLAIMED:rival:2026-03-02T09:59] a\n");
    assert!(!on_disk("- [ ] a$0\n").titles().iter().any(|title| title.starts_with("Claim")));
    assert!(
        on_disk("- [ ] [CLAIMED:me:2026-03-02T09:58] a\n").messages("invalid-claim")[0]
            .contains("claimed by rival")
    );
    assert_eq!(on_disk("- [ ] [CLAIMED:rival:2026-03-02T09:59] a\n").findings(), [""; 0]);
}

#[test]
fn triage_and_stage() {
    let text = indoc! {"
        ## Progress
        - [ ] open
        - [BLOCKED:P3:selfable] low
        - [BLOCKED:P0:external] outside
        - [BLOCKED:P1:selfable] high$0
        - [ ] [CLAIMED:rival:2026-03-02T09:00] taken
        ## Hold
        - [ ] held
        ## Plan Drafts
        - [BLOCKED:P0:selfable] draft
    "};
    assert_eq!(tracker(text).next(), ["high", "low", "open"]);
    assert!(
        tracker(text)
            .hover()
            .unwrap()
            .contains("Triage: number 2 of 6 unfinished (P1 selfable); number 1 of 3 ready to start")
    );
    assert_eq!(
        tracker("## Low Priority\n- [ ] c\n## 🚨 High Priority\n- [ ] a\n## Other\n- [ ] b\n").next(),
        ["a", "b", "c"]
    );
    let stage = |items| tracker(&format!("## Progress\n{items}")).stage();
    assert_eq!(stage("(none)\n"), "Empty → -");
    assert_eq!(stage("- [ ] [CLAIMED:rival:2026-03-02T09:00] a\n"), "Working → -");
    assert_eq!(stage("- [BLOCKED] a\n## Hold\n- [ ] b\n"), "Waiting → -");
    assert_eq!(stage("- [x] a\n"), "Done → fix-plan move");
    assert_eq!(stage("- [x] a\n- [WIP] b\n"), "Working → fix-plan move");
}

#[test]
fn an_entry_is_dated_and_placed_in_the_order_of_its_section() {
    let item = "## Progress\n\n- [x] b (2026-02-02 08:30 completed: me)\n  - [x] part\n  - [-] dropped\n\n## Completed\n\n";
    let entry = "- 2026-02-02 08:30 — b\n  - ✓ part\n  - [-] dropped\n";
    let (early, late) = ("- 2026-02-01 09:00 — a\n", "- 2026-02-03 09:00 — c\n");
    for (above, below) in [(early, late), (late, early), (early, "")] {
        let moved = tracker(&format!("{item}{above}{below}")).verb("b", MOVE).unwrap();
        assert_eq!(moved, format!("## Progress\n\n(none)\n\n## Completed\n\n{above}{entry}{below}"));
    }
    let dated = |note| tracker(&format!("## Progress\n- [x] a {note}\n")).verb(":2", MOVE).unwrap();
    assert!(dated("(2026-01-05, PR #4)").ends_with("- 2026-01-05 00:00 — a (2026-01-05, PR #4)\n"));
    assert!(dated("(slow; completed 2026-01-06, twice)").contains("- 2026-01-06 00:00 — a"));
}

#[test]
fn moving_to_completed() {
    let fixture = tracker(
        "## Progress\n- [ ] [CLAIMED:me:2026-03-02T09:00] a$0\n  - **Why**: b\n- [ ] c\n\n## REPEAT\n",
    );
    assert_eq!(
        fixture.after("Move to Completed as one line"),
        "## Progress\n- [ ] c\n\n## Completed\n\n- 2026-03-02 10:00 — a\n\n## REPEAT\n"
    );
    assert!(fixture.after("Mark done").contains("- [x] a (2026-03-02 10:00 completed: me)\n"));
    let nested = tracker("## Progress\n- [ ] a\n  - [x] b (PR #4)\n  - [x] c\n  - [ ] d");
    assert!(nested.verb("a", MOVE).unwrap_err().contains("1 open sub-task"));
    assert_eq!(
        nested.verb(":3", MOVE).unwrap(),
        "## Progress\n- [ ] a\n  - [x] c\n  - [ ] d\n\n## Completed\n\n- 2026-03-02 10:00 — b (PR #4)"
    );
    assert_eq!(nested.verb(":4", MOVE).unwrap(), nested.text());
    assert_eq!(
        tracker("- [ ] a\n  - why\n\n## Done\n- [x] b\n").verb("a", MOVE).unwrap(),
        "## Done\n- [x] b\n- [x] a\n  - why\n"
    );
    for open in ["```\nopen fence\n", "```\nopen fence\n<<<<<<< a\n", "## Done\n<!--\n=======\n"] {
        assert!(tracker(&format!("- [ ] a\n\n{open}")).verb("a", MOVE).unwrap_err().contains("not closed"));
    }
}

#[test]
fn no_edit_changes_the_style() {
    let by_fields = tracker("## TODO\n- [ ] a$0\n  - **Why**: b\n  - **How to apply**: c\n");
    for (title, text) in by_fields.actions() {
        assert_eq!(tracker(&text).dialect(), "fix-plan", "{title}");
    }
    let plain = tracker("## Work\n- [ ] a\n");
    let added = plain.tracker_cx(|cx| apply(cx.text, add::item(cx, "b", "c", "d").unwrap()));
    assert_eq!(
        (added.as_str(), tracker(&added).dialect()),
        ("## Work\n- [ ] a\n- [ ] b\n  - Why: c\n  - How: d\n", "ralph")
    );
    assert!(plain.tracker_cx(|cx| add::draft(cx, "b", ["c", "d", "plan"])).unwrap_err().contains("schema"));
}

#[test]
fn priorities() {
    let ranked = tracker("## High Priority\n\n- [ ] a\n\n## Low Priority\n\n- [ ] b\n");
    assert_eq!(
        ranked.verb("b", Verb::Priority(0)).unwrap(),
        "## High Priority\n\n- [ ] a\n- [ ] b\n\n## Low Priority\n\n"
    );
    assert!(ranked.verb("b", Verb::Priority(2)).unwrap_err().contains("none for P2"));
    assert_eq!(tracker("- [ ] a\n").verb("a", Verb::Priority(0)).unwrap(), "- [BLOCKED:P0:selfable] a\n");
    let held = tracker("## Progress\n(none)\n## Hold\n- [BLOCKED:P1:external] a$0\n");
    assert!(
        held.after("Set priority P3").contains("[BLOCKED:P3:external]")
            && held.after("Block as selfable").contains("[BLOCKED:P1:selfable]")
    );
    assert_eq!(held.after("Unblock"), "## Progress\n- [ ] a\n\n## Hold\n");
    assert_eq!(
        tracker("- [BLOCKED: needs an API key] a$0\n").after("Change to"),
        "- [BLOCKED:P2:external] a (needs an API key)\n"
    );
    let phased = tracker(
        "## Phase 1\n### High Priority\n## Phase 2\n### High Priority\n- [ ] a\n### Medium Priority\n- [ ] b\n## Optional\n### Low Priority\n",
    );
    assert!(
        phased.verb("b", Verb::Priority(1)).unwrap().contains("- [ ] a\n- [ ] b\n")
            && phased.verb("b", Verb::Priority(3)).is_err()
    );
}

#[test]
fn words_in_and_around_an_item_stay_where_they_belong() {
    assert_eq!(tracker("- [BLOCKED: vendor] a\n").verb("a", Verb::DONE).unwrap(), "- [x] a (vendor)\n");
    assert_eq!(
        tracker("- [ ] [Blocked users] a\n").verb(":1", Verb::DONE).unwrap(),
        "- [x] [Blocked users] a\n"
    );
    let labelled = tracker("- [ ] a\n**Backend:**\n- [ ] b\n## Completed (newest first)\n\n---\n\nFooter\n");
    assert_eq!(
        labelled.verb("a", MOVE).unwrap(),
        "**Backend:**\n- [ ] b\n## Completed (newest first)\n\n- [x] a\n\n---\n\nFooter\n"
    );
    assert_eq!(
        tracker("Before:\n\n- [BLOCKED:P2] a\n\nAfter:\n\n- [BLOCKED:P1] b\n")
            .tracker_cx(|cx| tidy::sort::sort(cx).1),
        0
    );
    assert!(
        tracker("## Progress\n- [x] Renew by (2027-06-01)\n")
            .verb(":2", MOVE)
            .unwrap()
            .contains("- 2026-03-02 10:00 — Renew")
    );
}

#[test]
fn only_the_work_section_points_elsewhere() {
    let points = |text| tracker(text).cx(|cx| cx.behaviour.pointer(cx).is_some());
    assert!(
        points("## Progress\n<!-- items live in docs/work.md -->\n")
            && points("# Fix\nMoved to `docs/work.md`.\n")
    );
    assert!(
        !points("## Tasks\n## Learnings\n- The tasks moved to `docs/api.md`\n")
            && !points("## Log\n- API docs moved to `docs/api.md`\n")
    );
}

#[test]
fn sync_leaves_an_item_that_cites_more_than_it_looked_up() {
    let merged = crate::syntax::inline::tickets("PR #1").remove(0).1;
    let answers =
        [(merged, tidy::sync::TicketState::Finished(jiff::Timestamp::UNIX_EPOCH))].into_iter().collect();
    let is_ticked = |title| {
        !tracker(&format!("- [ ] {title}\n"))
            .tracker_cx(|cx| tidy::sync::apply(cx, &answers, &mut Vec::new()))
            .0
            .is_empty()
    };
    assert_eq!(
        ["Land PR #1", "Land PR #1, #9", "PR #1 and https://github.com/a/b/pull/9", "Upstream a/b PR #1"]
            .map(is_ticked),
        [true, false, false, false]
    );
}

#[test]
fn drafts() {
    let fixture = tracker(
        "## Plan Drafts\n- [BLOCKED:P2:selfable] a$0\n  - **Resume trigger**: More load\n  - **Expected deliverable**: code\n",
    );
    assert_eq!(fixture.findings(), ["missing-field a", "invalid-draft code"]);
    assert!(
        fixture.after("Promote draft").starts_with("## Progress\n\n- [ ] a\n  - **Resume")
            && !fixture.titles().contains(&"Unblock".into())
    );
    assert!(fixture.hover().unwrap().contains("“More load”; `code-workflow`"));
    assert!(
        fixture
            .verb("a", Verb::Block { note: None, priority: None, waits_on: Some(WaitsOn::Others) })
            .is_err()
    );
}

#[test]
fn notes_are_never_touched() {
    let fixture = tracker("## Progress\n(none)\n## Notes\n-[x] a$0\n- [ ] [BLOCKED] b\n");
    assert_eq!(fixture.fixed(), fixture.text());
    assert_eq!(fixture.titles(), [""; 0]);
}

#[test]
fn only_commits_are_taken_for_commits() {
    let line = "- [ ] [CLAIMED:7c1e90ab:2026-03-02T09:15] See 4f9c2e1, 20260302, v1.2.3, #a1b2c3d, ed25519, defaced and 123e4567-e89b-12d3-a456-426614174000";
    assert_eq!(
        tracker(&format!("## Progress\n{line}\n- [x] 5a5a5a5\n")).marked("unknown-commit"),
        ["4f9c2e1"]
    );
}

#[test]
fn repeats_fall_due_by_their_period() {
    let is_due = |period, last| {
        !tracker(&format!(
            "## Progress\n(none)\n## REPEAT\n- [REPEAT] a\n  - period: {period}\n  - last run: {last}\n"
        ))
        .marked("repeat-due")
        .is_empty()
    };
    for (period, due, not_due) in [
        ("12h", "2026-03-01 22:00", "2026-03-01 22:01"),
        ("daily", "2026-03-01", "2026-03-02"),
        ("3d", "2026-02-27", "2026-02-28"),
        ("2w", "2026-02-16", "2026-02-17"),
        ("monthly", "never", "2026-02-03"),
    ] {
        assert!(is_due(period, due) && !is_due(period, not_due), "{period}");
    }
}

#[test]
fn the_flow_chart_loses_only_finished_nodes() {
    let text = indoc! {r#"
        ## Flow Chart
        ```mermaid
        graph TD
          A["[P2] Alpha"] ~~~ B["[P1] Beta"] ~~~ C["[P0] Unmatched"]
          A --> B --> D["Delta"]
          B --> C
          style B fill:#fff
        ```
        **Node Plan Mappings**
        - **B (Beta)**: `plans/beta.md`
        ## Progress
        - [BLOCKED:P0:selfable] Alpha
        - [x] The second one, see `plans/beta.md`
    "#};
    let mended = tracker(text).tracker_cx(|cx| apply(cx.text, tidy::mend_flowchart(cx).0));
    assert!(
        mended.contains("graph TD\n  A[\"[P0] Alpha\"] ~~~ C[\"[P0] Unmatched\"]\n  D[\"Delta\"]\n```\n"),
        "{mended}"
    );
    assert_eq!(tracker(&mended).marked("flowchart-drift"), [""; 0]);
}

#[test]
fn only_a_bare_none_gives_way_to_an_item() {
    let unblocked =
        |line| tracker(&format!("## Progress\n{line}\n## Hold\n- [BLOCKED] a$0\n")).after("Unblock");
    for placeholder in ["(none)", "_(None)_", "- (none)", "(none).  "] {
        assert_eq!(unblocked(placeholder), "## Progress\n- [ ] a\n\n## Hold\n");
    }
    for remark in ["(none\n)", "(none) 😀", "(none) ?"] {
        assert!(unblocked(remark).contains(remark), "{remark}");
    }
}

#[test]
fn html_in_an_item_hides_nothing() {
    let folded =
        "- [ ] a\n  <details>\n  <summary>Log</summary>\n\n  text\n  - [ ] b\n  </details>\n\n- [x] c\n";
    assert_eq!((tracker(folded).count(), tracker(folded).marked("hidden-task").len()), ((1, 3), 0));
    let moved = tracker(folded).verb("a", Verb::Priority(1)).unwrap();
    assert_eq!(moved, folded.replacen("[ ]", "[BLOCKED:P1:selfable]", 1));
}

#[test]
fn a_tag_that_is_glued_to_its_bullet_is_read_in_any_case() {
    for item in ["-[BLOCKED:P1:selfable] a\n", "-[blocked:P1:selfable] a\n"] {
        assert_eq!(tracker(item).next(), ["a"]);
    }
}

#[test]
fn a_claim_goes_without_the_title() {
    let claimed = |marker| tracker(&format!("- {marker} [CLAIMED:me:2026-03-02T09:15](a) b$0\n"));
    assert_eq!(claimed("[ ]").after("Release claim"), "- [ ](a) b\n");
    assert_eq!(claimed("[]").after("Release claim"), "- [] (a) b\n");
    assert_eq!(claimed("[~]").after("Release claim"), "- [~] (a) b\n");
    assert_eq!(claimed("[ ]").after("Block as external"), "- [BLOCKED:P2:external] (a) b\n");
    let unclosed = tracker("- [ ] [CLAIMED:me Retry [uploads] now$0\n");
    assert!(unclosed.after("Block as external").ends_with("Retry [uploads] now\n"));
}

#[test]
fn the_remark_in_a_marker_outlives_it() {
    let waiting = tracker("- [WIP: ask first] a$0\n");
    assert_eq!(waiting.after("Change to [ ]"), "- [ ] a (ask first)\n");
    assert_eq!(waiting.after("Claim"), "- [ ] [CLAIMED:me:2026-03-02T10:00] a (ask first)\n");
    assert!(waiting.after("Mark done").starts_with("- [x] a (ask first)"));
    let list = super::fixture::file("tasks.md", "- [BLOCKED: no key] a$0\n");
    assert_eq!(list.after("Mark done"), "- [x] a (no key)\n");
}

#[test]
fn a_move_makes_no_heading_of_the_text_above_a_ruler() {
    let moved =
        |text: &str| tracker(&format!("{text}\n- [x] a\n---\n## Completed\n")).verb(":3", MOVE).unwrap();
    assert!(moved("## Work\nFor now").starts_with("## Work\nFor now\n\n---\n"));
    assert!(moved("## Progress\n").starts_with("## Progress\n\n(none)\n\n---\n"));
    assert!(moved("## Work\n- [ ] b").starts_with("## Work\n- [ ] b\n---\n"));
}
