//! The note that `done` writes.

use super::{kiro, lifecycle, spec_kit};
use crate::model::{Note, Placement, Verb};
use crate::tests::fixture::{Fixture, file};

fn noted(text: &str, is_unverified: bool) -> Verb {
    Verb::Done {
        all: true,
        placement: Placement::ByHabit,
        note: Some(Note { text: text.into(), is_unverified }),
    }
}

#[track_caller]
fn done(plan: &Fixture, item: &str) -> String {
    plan.verb(item, noted("seen on staging", false)).unwrap()
}

#[test]
fn a_note_is_the_last_sub_bullet_in_the_habit_of_the_file() {
    assert_eq!(
        done(&spec_kit("- [ ] T001 Index\n- [ ] T002 Rank\n"), "T001"),
        "- [X] T001 Index\n  - Note: seen on staging\n- [ ] T002 Rank\n"
    );
    assert_eq!(
        done(&kiro("- [ ] 1. Index\r\n    * Use a trie"), "1"),
        "- [x] 1. Index\r\n    * Use a trie\r\n    * Note: seen on staging"
    );
    assert_eq!(
        done(&lifecycle("## Phase 1\n\n- [ ] **Index**\n  - **Description**: All notes\n"), "1.1"),
        "## Phase 1\n\n- [x] **Index**\n  - **Description**: All notes\n  - **Note**: seen on staging\n"
    );
}

#[test]
fn below_a_heading_it_is_a_paragraph_above_the_ruler() {
    let plan = |body: &str| {
        format!("# Search\n\n### Task 1: Index\n\n{body}\n---\n\n### Task 2: Rank\n\n- [ ] Sort\n")
    };
    let before = file("docs/plans/2026-01-05-search.md", &plan("- [ ] Read\n"));
    assert_eq!(done(&before, "1"), plan("- [x] Read\n\nNote: seen on staging\n"));
}

#[test]
fn a_note_moves_to_completed_with_its_item() {
    let tracker =
        file("fix_plan.md", "## High Priority\n\n- [ ] Index\n- [ ] Rank\n\n## Completed\n\n- [x] Start\n");
    let verb = Verb::Done {
        all: false,
        placement: Placement::Move,
        note: Some(Note { text: "no server".into(), is_unverified: true }),
    };
    assert_eq!(
        tracker.verb("Index", verb).unwrap(),
        "## High Priority\n\n- [ ] Rank\n\n## Completed\n\n- [x] Start\n- [x] Index\n  - Unverified: no server\n"
    );
}

#[test]
fn the_same_note_is_written_once() {
    let plan = spec_kit("- [ ] T001 Index\n");
    let once = done(&plan, "T001");
    assert_eq!(done(&plan.rewritten(&once), "T001"), once);
}

#[test]
fn a_later_tick_puts_an_unverified_note_in_the_past() {
    let plan = spec_kit("- [ ] T001 Index\n  - Unverified: no server\n");
    assert_eq!(plan.verb("T001", Verb::DONE).unwrap(), "- [X] T001 Index\n  - Was unverified: no server\n");
    let ticked = "- [X] T001 Index\n  - Unverified: no server\n";
    assert_eq!(plan.rewritten(ticked).verb("T001", Verb::DONE).unwrap(), ticked);
}

#[test]
fn a_note_stays_text() {
    let plan = spec_kit("- [ ] T001 Index\n- [ ] T002 Rank\n");
    for text in ["a\n- [ ] T003 More", "<!-- open", "(depends on T002)", "```", "BLOCKED", "[ ] box"] {
        let after = plan.rewritten(&plan.verb("T001", noted(text, true)).unwrap());
        assert_eq!((after.count(), after.findings()), ((1, 2), Vec::new()), "{text}");
    }
}
