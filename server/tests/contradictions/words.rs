use indoc::indoc;

use super::{NONE, checklist};

const HEADING: &str = "open-under-done-heading";
const TITLE: &str = "title-says-done";

fn under(heading: &str) -> Vec<String> {
    checklist(&format!("## {heading}\n- [x] Index\n- [ ] Rank\n")).marked(HEADING)
}

fn titled(title: &str) -> Vec<String> {
    checklist(&format!("- [ ] {title}\n")).marked(TITLE)
}

#[test]
fn a_heading_that_is_marked_done() {
    for (heading, sign) in [
        ("Phase 1: Search ✅", "✅"),
        ("✅ Phase 1: Search", "✅"),
        ("Phase 1: Search ✅ COMPLETE", "COMPLETE"),
        ("Phase 1: Search COMPLETE", "COMPLETE"),
        ("Phase 1: Search (Completed 2026-03-01)", "Completed"),
        ("Search — Done", "Done"),
        ("[DONE] Search", "DONE"),
    ] {
        assert_eq!(under(heading), [sign], "{heading}");
    }
}

#[test]
fn a_heading_that_only_uses_the_word_or_the_sign() {
    for heading in [
        "Complete the search",
        "Tests First ⚠️ MUST COMPLETE BEFORE 3.3",
        "Search ⚠️ MOSTLY DONE",
        "Search (NOT COMPLETE)",
        "Search - 80% COMPLETE",
        "Search ✅ (1/2)",
        "Week 12 Milestone: Core Complete",
        "DEFINITION OF DONE",
        "✅ Tasks",
        "Release checklist ✅",
        "Checkpoint ✅",
        "Mark the change as DONE",
    ] {
        assert_eq!(under(heading), NONE, "{heading}");
    }
}

#[test]
fn complete_over_no_tick_may_mean_all_of_it() {
    assert_eq!(under("Audio (Complete)"), ["Complete"]);
    assert_eq!(checklist("## Audio (Complete)\n- [ ] Mix\n").marked(HEADING), NONE);
}

#[test]
fn only_work_that_the_heading_claims_is_counted_and_ticked() {
    let plan = checklist(indoc! {"
        ## Search $0✅
        - [ ] Stem words (DEFERRED)
        ### Ranking
        - [ ] Rank
        ### Follow-ups
        - [ ] Cache
        ## Sharing
        - [ ] Share
    "});
    assert_eq!(plan.after("Tick 1 open task"), plan.text().replace("[ ] Rank", "[x] Rank"));
    assert_eq!(plan.fixed(), plan.text());
}

#[test]
fn an_open_box_that_says_it_is_done() {
    for (title, sign) in [
        ("Index the notes (done)", "done"),
        ("Index the notes - DONE", "DONE"),
        ("Index the notes **DONE**", "DONE"),
        ("DONE: Index the notes", "DONE"),
        ("Index the notes (✅ COMPLETED - see the help)", "COMPLETED"),
        ("Index the notes (done in T012)", "done"),
        ("Index the notes ✅", "✅"),
    ] {
        assert_eq!(titled(title), [sign], "{title}");
    }
}

#[test]
fn a_title_that_only_speaks_of_being_done() {
    for title in [
        "Mark the order as done",
        "Set the status to **DONE**",
        "Add a filter tab (Completed)",
        "Test the status filter (completed)",
        "Audio support (complete)",
        "COMPLETE the handler",
        "Smoke test — NOT DONE, needs a human",
        "Index the notes (DONE - but only titles)",
        "Call finish(done)",
        "Print `(DONE)`",
        "Show ✅ Done",
        "✅ All tests pass",
        "Confirm that the check is ✅",
        "Gates: lint ✅, types ✅",
        "Load the page (done in 2s)",
        "Add a field (done: boolean)",
    ] {
        assert_eq!(titled(title), NONE, "{title}");
    }
}
