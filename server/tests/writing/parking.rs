use super::{kiro, openspec, spec_kit};
use crate::model::Verb;
use crate::tests::fixture::file;

fn block(note: &str) -> Verb {
    Verb::Block { note: Some(note.into()), priority: None, waits_on: None }
}

#[test]
fn a_parked_task_keeps_its_open_box_and_reopen_restores_the_bytes() {
    for (plan, id) in [
        (spec_kit("- [ ] T001 Add\n"), "T001"),
        (kiro("- [ ] 1. Add\n"), "1"),
        (openspec("- [ ] 1.1 Add\n"), "1.1"),
    ] {
        for (verb, remark) in [
            (block("no key (yet)"), "(BLOCKED - no key (yet))"),
            (block("a) or\nb"), "(BLOCKED - a&#41; or b)"),
            (Verb::Skip { note: "not needed".into() }, "(SKIPPED - not needed)"),
        ] {
            let parked = plan.rewritten(&plan.verb(id, verb).unwrap());
            assert_eq!(parked.text(), plan.text().replace("Add", &format!("Add {remark}")));
            assert_eq!(parked.next(), [""; 0]);
            assert_eq!(parked.verb(id, Verb::Reopen).unwrap(), plan.text());
        }
    }
}

#[test]
fn only_the_present_reason_stands_and_none_once_it_is_done() {
    let plan = kiro("- [-] 1. Add (BLOCKED - no key)\n");
    assert_eq!(plan.verb("1", block("no time")).unwrap(), "- [ ] 1. Add (BLOCKED - no time)\n");
    assert_eq!(plan.verb("1", Verb::DONE).unwrap(), "- [x] 1. Add\n");
    assert!(kiro("- [x] 1. Add\n").verb("1", block("no key")).unwrap_err().contains("reopen it first"));
}

#[test]
fn a_wrapped_title_ends_in_the_remark() {
    let before = "- [ ] 1.1 Add and\n  remove\n  - Why: both\n";
    let blocked = openspec(&openspec(before).verb("1.1", block("no key")).unwrap());
    assert_eq!(blocked.text(), "- [ ] 1.1 Add and\n  remove (BLOCKED - no key)\n  - Why: both\n");
    assert_eq!(blocked.next(), [""; 0]);
    assert_eq!(blocked.verb("1.1", Verb::Reopen).unwrap(), before);
}

#[test]
fn a_priority_that_can_not_be_written_is_refused() {
    let ranked = Verb::Block { note: None, priority: Some(1), waits_on: None };
    assert!(kiro("- [ ] 1. Add\n").verb("1", ranked).unwrap_err().starts_with("--priority"));
}

#[test]
fn a_checklist_keeps_its_own_box_and_gains_the_reason() {
    let blocked = file("tasks.md", "- [ ] Add\n").verb("Add", block("no key")).unwrap();
    assert_eq!(blocked, "- [!] Add (BLOCKED - no key)\n");
    assert_eq!(file("tasks.md", &blocked).verb("Add", Verb::Reopen).unwrap(), "- [ ] Add\n");
}

#[test]
fn reopen_removes_other_peoples_marks_where_their_end_is_plain() {
    for title in ["Add **DEFERRED**", "[Deferred] Add", "~~Add~~", "Add (on hold: no key)", "Deferred: Add"] {
        assert_eq!(
            openspec(&format!("- [ ] 1.1 {title}\n")).verb("1.1", Verb::Reopen).unwrap(),
            "- [ ] 1.1 Add\n"
        );
    }
    for text in [
        "- [ ] 1.1 Add **Blocked**: no key\n",
        "- [ ] 1.1 Add; blocked on the vendor\n",
        "## Deferred\n- [ ] 1.1 Add\n",
    ] {
        assert!(openspec(text).verb("1.1", Verb::Reopen).unwrap_err().contains("line 1"), "{text}");
    }
}

#[test]
fn an_editor_offers_each() {
    assert_eq!(openspec("- [ ] 1.1 Add$0\n").after("Block"), "- [ ] 1.1 Add (BLOCKED)\n");
    assert_eq!(openspec("- [ ] 1.1 Add$0\n").after("Skip"), "- [ ] 1.1 Add (SKIPPED)\n");
    assert_eq!(openspec("- [ ] 1.1 Add$0 (SKIPPED)\n").after("Reopen"), "- [ ] 1.1 Add\n");
}

#[test]
fn removing_a_mark_does_not_join_the_id_to_the_title() {
    let reopened = spec_kit("- [ ] T001 [DEFERRED]`cart` totals\n").verb("T001", Verb::Reopen);
    assert_eq!(reopened.unwrap(), "- [ ] T001 `cart` totals\n");
}
