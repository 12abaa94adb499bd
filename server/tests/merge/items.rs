use indoc::indoc;

use super::{assert_merges, checklist, merged};
use crate::tests::fixture::{Fixture, file};

const INDEX: &str = "- [ ] Index the notes\n  - **Why**: search is slow\n  - [ ] Skip drafts\n";
const RANK: &str = "- [ ] Rank the hits\n";
const OLD_ENTRY: &str = "- 2026-03-01 09:00 — Set up the project\n";

fn tracker() -> Fixture {
    let text = format!("# Fix plan\n\n## Progress\n\n{INDEX}{RANK}\n## Hold\n\n## Completed\n\n{OLD_ENTRY}");
    let tracker = file("fix_plan.md", &text);
    assert_eq!(tracker.dialect(), "fix-plan");
    tracker
}

#[test]
fn neighbours_are_ticked_moved_and_removed() {
    let base = checklist("# Tasks\n\n- [ ] Index\n- [ ] Rank\n- [ ] Show\n- [ ] Ship\n");
    assert_merges(
        &base,
        &[("[ ] Rank", "[x] Rank"), ("- [ ] Index\n", "")],
        &[("- [ ] Rank\n", ""), ("- [ ] Ship\n", "- [x] Ship\n- [ ] Rank\n")],
        &[("- [ ] Index\n- [ ] Rank\n", ""), ("- [ ] Ship\n", "- [x] Ship\n- [x] Rank\n")],
    );
}

#[test]
fn completed_entries_come_in_date_order() {
    let index = "- 2026-03-02 11:00 — Index the notes\n  - **Why**: search is slow\n  - Skip drafts\n";
    let rank = "- 2026-03-02 10:00 — Rank the hits\n";
    assert_merges(
        &tracker(),
        &[(INDEX, ""), (OLD_ENTRY, &format!("{OLD_ENTRY}{index}"))],
        &[(RANK, ""), (OLD_ENTRY, &format!("{OLD_ENTRY}{rank}"))],
        &[(&format!("{INDEX}{RANK}\n"), ""), (OLD_ENTRY, &format!("{OLD_ENTRY}{rank}{index}"))],
    );
}

#[test]
fn an_item_takes_the_other_branchs_changes_along_to_completed() {
    let entry = "- 2026-03-02 11:00 — Index the notes\n  - **Why**: search is slow\n  - Skip drafts\n";
    let merged_entry =
        "- 2026-03-02 11:00 — Index all the notes\n  - **Why**: search is very slow\n  - Skip drafts\n";
    assert_merges(
        &tracker(),
        &[(INDEX, ""), (OLD_ENTRY, &format!("{OLD_ENTRY}{entry}"))],
        &[
            ("Index the", "[CLAIMED:bob:2026-03-02T09:15] Index all the"),
            ("is slow", "is very slow"),
            ("[ ] Skip", "[x] Skip"),
        ],
        &[(INDEX, ""), (OLD_ENTRY, &format!("{OLD_ENTRY}{merged_entry}"))],
    );
}

#[test]
fn a_claim_goes_with_a_new_title_and_not_with_a_tick() {
    let claim = [("Rank", "[CLAIMED:bob:2026-03-02T09:15] Rank")];
    let both = [("Rank the hits", "[CLAIMED:bob:2026-03-02T09:15] Rank all the hits")];
    assert_merges(&tracker(), &claim, &[("Rank", "Rank all")], &both);
    assert_merges(&tracker(), &claim, &[("[ ] Rank", "[x] Rank")], &[("[ ] Rank", "[x] Rank")]);
    let later = [("Rank", "[CLAIMED:bob:2026-03-02T09:45] Rank")];
    assert_merges(&tracker(), &claim, &later, &later);
    assert_merges(&checklist("- [ ] Rank\n"), &[("[ ]", "[~]")], &[("[ ]", "[x]")], &[("[ ]", "[x]")]);
}

#[test]
fn of_two_stamps_the_earlier_stays() {
    let early = format!("{OLD_ENTRY}- 2026-03-02 10:00 — Rank the hits\n");
    let late = early.replace("10:00", "12:30");
    let early = [(RANK, ""), (OLD_ENTRY, &early)];
    assert_merges(&tracker(), &early, &[(RANK, ""), (OLD_ENTRY, &late)], &early);
    let early = [(RANK, "- [x] Rank the hits (2026-03-02 10:00 completed: bob)\n")];
    assert_merges(
        &tracker(),
        &early,
        &[(RANK, "- [x] Rank the hits (2026-03-02 12:30 completed: ann)\n")],
        &early,
    );
}

#[test]
fn an_item_that_is_reworded_as_it_moves_is_known_by_its_code() {
    let open = "- [ ] **R2** Create a ranking\n";
    let base = file("fix_plan.md", &format!("## High Priority\n- [ ] **R1** Index\n{open}\n## Completed\n"));
    let moved = [(open, ""), ("Completed\n", "Completed\n- [x] **R2** `rank.ts` sorts hits\n")];
    assert_merges(&base, &moved, &[("[ ] **R2**", "[x] **R2**")], &moved);
}

#[test]
fn sub_items_of_one_name_keep_their_parents() {
    let index = "- [ ] Index\n  - [ ] Write tests\n";
    let base = checklist(&format!("{index}- [ ] Rank\n  - [ ] Write tests\n"));
    let result =
        merged(&base, &[(index, ""), ("tests\n", &format!("tests\n{index}"))], &[("[ ] Write", "[x] Write")]);
    assert_eq!(result, "- [ ] Rank\n  - [ ] Write tests\n- [ ] Index\n  - [x] Write tests\n");
}

#[test]
fn a_new_item_replaces_the_placeholder_of_an_emptied_section() {
    let base = file("fix_plan.md", "## Progress\n\n- [ ] Index\n\n## Completed\n");
    let result = merged(
        &base,
        &[("- [ ] Index", "(none)"), ("Completed\n", "Completed\n\n- 2026-03-02 10:00 — Index\n")],
        &[("Index\n", "Index\n- [ ] Rank\n")],
    );
    assert_eq!(result, "## Progress\n\n- [ ] Rank\n\n## Completed\n\n- 2026-03-02 10:00 — Index\n");
}

#[test]
fn two_tasks_under_one_new_id_both_stay() {
    let base = file("specs/001-s/tasks.md", "## Phase 1\n- [ ] T001 Index\n");
    let result =
        merged(&base, &[("Index\n", "Index\n- [ ] T002 Rank\n")], &[("Index\n", "Index\n- [ ] T002 Show\n")]);
    assert_eq!(result, "## Phase 1\n- [ ] T001 Index\n- [ ] T002 Rank\n- [ ] T002 Show\n");
    assert_eq!(base.rewritten(&result).marked("duplicate-task-id"), ["T002"]);
}

#[test]
fn rewording_the_same_words_marks_that_line_alone() {
    let base = checklist("- [ ] Index\n- [ ] Rank the hits by date\n- [ ] Show\n");
    let result = merged(
        &base,
        &[("[ ] Index", "[x] Index"), ("date", "score")],
        &[("date", "size"), ("[ ] Show", "[x] Show")],
    );
    assert_eq!(
        result,
        indoc! {"
            - [x] Index
            <<<<<<< ours
            - [ ] Rank the hits by score
            =======
            - [ ] Rank the hits by size
            >>>>>>> theirs
            - [x] Show
        "}
    );
    assert!(merged(&base, &[("date", "date added")], &[("date", "date read")]).contains("<<<<<<<"));
    assert!(merged(&base, &[("[ ] Show", "[x] Show")], &[("[ ] Show", "[-] Show")]).contains("<<<<<<<"));
}

#[test]
fn deleting_what_the_other_changed_marks_the_whole_item() {
    let base = checklist(&format!("{INDEX}{RANK}"));
    assert_eq!(
        merged(&base, &[(INDEX, "")], &[("is slow", "is very slow"), ("[ ] Rank", "[x] Rank")]),
        indoc! {"
            <<<<<<< ours
            =======
            - [ ] Index the notes
              - **Why**: search is very slow
              - [ ] Skip drafts
            >>>>>>> theirs
            - [x] Rank the hits
        "}
    );
}

#[test]
fn an_item_moved_to_two_sections_is_marked_in_each() {
    let base = checklist("## Now\n- [ ] Index\n## Soon\n- [ ] Rank\n## Later\n- [ ] Show\n");
    let rank = ("- [ ] Rank\n", "");
    assert_eq!(
        merged(&base, &[rank, ("Index\n", "Index\n- [ ] Rank\n")], &[rank, ("Show\n", "Show\n- [ ] Rank\n")]),
        "## Now\n- [ ] Index\n<<<<<<< ours\n- [ ] Rank\n=======\n>>>>>>> theirs\n## Soon\n\
         ## Later\n- [ ] Show\n<<<<<<< ours\n=======\n- [ ] Rank\n>>>>>>> theirs\n"
    );
}

#[test]
fn items_nested_in_each_other_are_left_to_git() {
    let base = checklist("- [ ] Index\n- [ ] Rank\n");
    assert!(
        super::merge_texts(&base, "- [ ] Index\n  - [ ] Rank\n", "- [ ] Rank\n  - [ ] Index\n").is_none()
    );
}

#[test]
fn an_entry_of_one_line_needs_no_ticked_sub_item() {
    let entry = format!("{OLD_ENTRY}- 2026-03-02 11:00 — Index the notes\n");
    let finish = [(INDEX, ""), (OLD_ENTRY, &entry)];
    assert_merges(&tracker(), &finish, &[("[ ] Skip", "[x] Skip")], &finish);
}

#[test]
fn a_task_that_may_have_been_replaced_takes_a_far_detail_as_in_git_but_no_tick() {
    let base = checklist("- [ ] Add the cart model\n  - Keep it small\n  - [ ] Write tests\n- [ ] Ship\n");
    let (replace, detail) = (("cart", "order"), ("tests\n", "tests\n  - Ask for a review\n"));
    assert_merges(&base, &[replace], &[detail], &[replace, detail]);
    assert!(merged(&base, &[replace], &[("[ ] Write", "[x] Write")]).contains("<<<<<<<"));
}

#[test]
fn a_tick_does_not_pass_to_a_criterion_that_replaced_its_own() {
    let text = "## Phase 1\n- [ ] Index\n  - [ ] Takes 10 ms for 10,000 notes\n";
    let base = file("plans/p/tasks.md", text).beside("prd.md", "");
    let (tick, remark) = (("[ ] Takes", "[x] Takes"), ("notes", "notes (on a laptop)"));
    assert_merges(&base, &[tick], &[remark], &[tick, remark]);
    for change in [("10 ms", "1 ms"), ("10 ms", "10.5 ms"), ("10,000", "-10,000"), ("notes", "images")] {
        assert!(merged(&base, &[tick], &[change]).contains("<<<<<<<"), "{change:?}");
    }
}

#[test]
fn a_repeated_step_keeps_its_tick_under_a_renamed_heading_as_in_git() {
    let base = checklist("## Parser\n\n- [ ] Commit\n\n## Printer\n\n- [ ] Commit\n");
    let (rename, tick) = (("Parser", "Reader"), ("[ ] Commit", "[x] Commit"));
    assert_merges(&base, &[rename], &[tick], &[rename, tick]);
}
