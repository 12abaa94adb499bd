//! What an editor offers on an item.

use super::{offers, tracker};

const OPEN: &str = "## Progress\n\n- [ ] a$0\n- [ ] b\n\n## Completed\n";

#[test]
fn an_open_item_can_be_ranked_and_skipped() {
    assert!(tracker(OPEN).after("Set priority P0").contains("- [BLOCKED:P0:selfable] a\n"));
    assert!(tracker(OPEN).after("Skip").contains("- [-] a\n"));
    assert_eq!(tracker("- [ ] a$0\n").after("Set priority P1"), "- [ ] [P1] a\n");
}

#[test]
fn a_move_creates_hold_and_reopening_comes_back_from_it() {
    let held = tracker(OPEN).after("Move to Hold");
    assert_eq!(held, "## Progress\n\n- [ ] b\n\n## Hold\n\n- [ ] a\n\n## Completed\n");
    assert!(tracker(&held.replace("] a", "] a$0")).after("Reopen").contains("- [ ] b\n- [ ] a\n"));
}

#[test]
fn the_menu_names_only_the_first_of_many_sections_and_hold() {
    let sections: String = (1..=9).map(|number| format!("## Area {number}\n")).collect();
    let fixture = tracker(&format!("## Progress\n- [ ] a$0\n{sections}## On Hold\n"));
    assert!(offers(&fixture, "Move to Area 6") && offers(&fixture, "Move to On Hold"));
    assert!(!offers(&fixture, "Move to Area 7") && !offers(&fixture, "Move to Hold"));
}
