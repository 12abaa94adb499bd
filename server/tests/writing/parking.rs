use super::{kiro, lifecycle, openspec, spec_kit};
use crate::model::{Verb, item_state};
use crate::tests::fixture::{Fixture, file};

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
            (block("a) or\nb"), "(BLOCKED - a) or b)"),
            (block("a) or (b"), r"(BLOCKED - a\) or \(b)"),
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

/// The title and the note that reports give for the first task.
fn reported(plan: &Fixture) -> (String, String) {
    plan.cx(|cx| {
        let task = cx.plan.tasks.first_key().unwrap();
        (cx.title(task), item_state::note(cx, task).unwrap_or_default())
    })
}

const PLAIN_NOTES: [&str; 9] = [
    "a) keys",
    "1) keys 2) money)",
    "sad :( face",
    "(( keys",
    "(a) or (b)",
    "-v fails",
    "*.rs in src/**",
    r"see C:\",
    r"`\(x` matches",
];
const NOTES_LIKE_MARKUP: [&str; 6] =
    ["a) or (b", "x) (depends on 9.9", "(depends on 9.9)", "[x] seen", "<!-- hidden", "--force fails"];

#[test]
fn a_note_is_written_as_typed_and_can_be_replaced_and_removed() {
    let plan = spec_kit("- [ ] T001 Add (depends on T002)\n- [x] T002 Pay\n");
    for note in PLAIN_NOTES {
        let blocked = plan.rewritten(&plan.verb("T001", block(note)).unwrap());
        assert_eq!(blocked.text(), plan.text().replace("T002)", &format!("T002) (BLOCKED - {note})")));
        assert_eq!(blocked.verb("T001", block("no key")), plan.verb("T001", block("no key")), "{note}");
        assert_eq!(blocked.verb("T001", Verb::Reopen).unwrap(), plan.text());
    }
}

#[test]
fn a_note_is_reported_as_typed_and_stays_text() {
    for plan in [
        openspec("- [ ] 1.1 Add\n- [ ] 1.2 Pay\n"),
        file("tasks.md", "- [ ] Add\n- [ ] Pay\n"),
        file(".spec-workflow/specs/a/tasks.md", "- [ ] 1. Add\n- [ ] 2. Pay\n"),
        file("TASKS.md", "## P1\n- [ ] Add\n  - **ID**: add\n- [ ] Pay\n"),
        file("docs/superpowers/plans/a.md", "## Task 1: Add\n- [ ] One\n## Task 2: Pay\n- [ ] Two\n"),
        file("fix_plan.md", "- [ ] Add\n- [ ] Pay\n"),
        lifecycle("## Phase 1\n- [ ] **Add**\n- [ ] **Pay**\n"),
    ] {
        for note in PLAIN_NOTES.into_iter().chain(NOTES_LIKE_MARKUP) {
            let blocked = plan.rewritten(&plan.verb("Add", block(note)).unwrap());
            assert_eq!(reported(&blocked).1, note, "{}", blocked.text());
            assert_eq!(blocked.cx(|cx| (cx.plan.tasks.len(), cx.plan.dependencies.len())), (2, 0), "{note}");
        }
    }
}

#[test]
fn brackets_that_are_escaped_or_entities_read_as_brackets() {
    for written in ["a&#41; or &#40;b", r"a\) or \(b"] {
        let plan = spec_kit(&format!("- [ ] T001 Add$0 (BLOCKED - {written})\n"));
        assert_eq!(reported(&plan), ("Add (BLOCKED - a) or (b)".into(), "a) or (b".into()));
        let hover = plan.hover().unwrap();
        assert!(hover.contains("**Reason:** a) or (b") && !hover.contains(['&', '\\']), "{hover}");
        assert_eq!(plan.verb("Add (BLOCKED - a) or (b)", Verb::Reopen).unwrap(), "- [ ] T001 Add\n");
    }
}

#[test]
fn what_follows_a_remark_is_no_part_of_it() {
    for note in ["no key", "sad :( face"] {
        let plan =
            spec_kit(&format!("- [ ] T001 Add (BLOCKED - {note}) (depends on T002)\n- [x] T002 Pay\n"));
        assert_eq!(reported(&plan).1, note);
        assert_eq!(
            plan.verb("T001", Verb::Reopen).unwrap(),
            "- [ ] T001 Add (depends on T002)\n- [x] T002 Pay\n"
        );
    }
}
