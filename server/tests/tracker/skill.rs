//! What the fix-plan skill and its scripts write.

use super::{MOVE, NOTHING, after, tracker};
use crate::dialects::tracker::tidy::archive;
use crate::model::{NewTask, Placement, Verb};

#[test]
fn a_ticket_in_front_of_a_title_is_its_id() {
    let before = "## Progress\n- [ ] [OPS-41] Fix the login\n- [ ] [OPS-4] Fix the login\n\n## Completed\n";
    assert_eq!(tracker(before).marked("duplicate-item"), NOTHING);
    let done = after(before, "OPS-4", &[MOVE]);
    assert!(done.ends_with("— [OPS-4] Fix the login (completed: me)\n"), "{done}");
    assert!(after(&done, "OPS-4", &[Verb::Reopen]).contains("- [ ] [OPS-4] Fix the login\n"));
}

#[test]
fn a_new_item_gets_no_ticket_and_a_shared_tag_is_none() {
    let add = Verb::Add(NewTask { title: "b".into(), ..NewTask::default() });
    assert_eq!(after("- [ ] [OPS-4] a\n", "OPS-4", &[add]), "- [ ] [OPS-4] a\n- [ ] b\n");
    assert_eq!(tracker("- [ ] [FR-1] a\n- [ ] [FR-1] b\n").next(), ["[FR-1] a", "[FR-1] b"]);
}

#[test]
fn an_entry_may_have_its_date_in_brackets() {
    let fixture = tracker(
        "## Progress\n(none)\n## Completed\n- Log errors (2026-01-05 10:00 completed: ada)\n\
         - PR #3 MERGED (2026-01-20)\n- Retry (2026-03-01, commit 0db8d76)\n- Undated (2026)\n",
    );
    assert_eq!(fixture.marked("invalid-completed-entry"), ["Undated (2026)"]);
    assert_eq!(fixture.tracker_cx(|cx| archive::due(cx).len()), 2);
}

#[test]
fn a_ticked_item_is_dated_by_its_text_unless_that_date_is_to_come() {
    let moved = |title| after(&format!("## Progress\n- [x] {title}\n\n## Completed\n"), ":2", &[MOVE]);
    assert!(moved("PR #3 MERGED (2026-01-20)").ends_with("- 2026-01-20 00:00 — PR #3 MERGED (2026-01-20)\n"));
    assert!(moved("Renew the key (2026-09-01)").contains("- 2026-03-02 "));
}

#[test]
fn a_later_move_keeps_who_completed_the_item() {
    let before = "## Progress\n- [ ] a\n\n## Completed\n";
    let ticked = after(before, "a", &[Verb::Done { all: false, placement: Placement::Stay, note: None }]);
    let moved = after(&ticked.replace(": me", ": ada"), "a", &[MOVE]);
    assert!(moved.ends_with("— a (completed: ada)\n"), "{moved}");
}
