//! What both branches add, and where it ends up.

use super::{assert_merges, checklist, merge_texts, merged};
use crate::tests::fixture::file;

const START: &str = "# Tasks\n\n- [ ] Index\n";

/// What follows [`START`] once each branch has appended its text.
fn appended(ours: &str, theirs: &str) -> String {
    let merged = merge_texts(&checklist(START), &format!("{START}{ours}"), &format!("{START}{theirs}"));
    merged.unwrap().text.strip_prefix(START).unwrap().to_owned()
}

#[test]
fn equal_words_behind_or_before_different_work_are_two_tasks() {
    for (ours, theirs) in [
        ("- [ ] Build export\n- [ ] Run the tests\n", "- [x] Build import\n- [x] Run the tests\n"),
        ("- [ ] Write tests\n- [ ] Build export\n", "- [x] Write tests\n- [x] Build import\n"),
        ("- [ ] Add login\n- [ ] Tell the support team\n", "- [x] Add logout\n- [x] Tell the support team\n"),
        ("- [ ] Run the tests\n", "- [x] Build import\n- [x] Run the tests\n"),
        ("- [ ] Squash bugs\n  - [ ] login\n", "- [x] Squash bugs\n  - [x] export\n"),
        ("- [ ] Review\n  - the export\n", "- [x] Review\n  - the import\n"),
        ("\n## Export\n\n## Tests\n\n- [ ] Run them\n", "\n## Import\n\n## Tests\n\n- [x] Run them\n"),
    ] {
        assert_eq!(appended(ours, theirs), format!("{ours}{theirs}"));
    }
}

#[test]
fn what_both_have_from_one_commit_is_added_once_and_in_order() {
    assert_eq!(appended("- [ ] Review\n", "- [x] Review\n"), "- [x] Review\n");
    assert_eq!(
        appended(
            "- [ ] Rank hits\n- [ ] Commit\n- [ ] Show\n",
            "- [x] Rank hits\n- [x] Commit\n- [ ] Ship\n"
        ),
        "- [x] Rank hits\n- [x] Commit\n- [ ] Show\n- [ ] Ship\n"
    );
    let (detail, tick) = (("Index\n", "Index\n  - by date\n"), ("[ ] Index", "[x] Index"));
    assert_merges(&checklist(START), &[detail], &[detail, tick], &[detail, tick]);
    let behind_another = "- [ ] Stem words\n- [ ] Rank hits\n";
    assert_eq!(appended("- [ ] Rank hits\n", behind_another), behind_another);
    let with_stemming = "- [ ] Rank hits\n- [ ] Stem words\n- [ ] Show hits\n";
    assert_eq!(appended("- [ ] Rank hits\n- [ ] Show hits\n", with_stemming), with_stemming);
}

#[test]
fn a_new_task_that_one_branch_has_since_filed_away_is_not_open_again() {
    let base = file("fix_plan.md", "## Progress\n\n- [ ] Index\n\n## Completed\n");
    let filed = [("Completed\n", "Completed\n\n- [x] Escape the quotes in titles\n")];
    assert_merges(&base, &[("Index\n", "Index\n- [ ] Escape the quotes in titles\n")], &filed, &filed);
}

#[test]
fn one_new_task_in_two_wordings_is_a_conflict() {
    let base = file("specs/001-s/tasks.md", "- [ ] T001 Index\n");
    let [ours, theirs] =
        ["Rank the hits", "Rank the hits by date"].map(|title| format!("Index\n- [ ] T002 {title}\n"));
    super::assert_conflicts(&base, &[("Index\n", &ours)], &[("Index\n", &theirs)]);
    assert!(appended("- [ ] Rank the hits\n", "- [x] Rank the hits by date\n").contains("<<<<<<<"));
}

#[test]
fn one_title_at_two_places_stays_twice_as_in_git() {
    let text = "## Progress\n\n- [ ] Index\n- [ ] Rank\n- [ ] Show\n- [ ] Ship\n\n## Completed\n";
    for base in [checklist(text), file("fix_plan.md", text)] {
        let (one, other) = (("Index\n", "Index\n- [ ] Review\n"), ("Ship\n", "Ship\n- [x] Review\n"));
        assert_merges(&base, &[one], &[other], &[one, other]);
    }
}

#[test]
fn each_note_keeps_its_ruler() {
    for title in ["Note", "Another note"] {
        let (ours, theirs) = ("\n---\n\n## Note\n\nOurs.\n", format!("\n---\n\n## {title}\n\nTheirs.\n"));
        assert_eq!(appended(ours, &theirs), format!("{ours}{theirs}"));
    }
    let (ours, theirs) = ("---\n## Note\nOurs\n", "---\n## Note\nTheirs\n");
    assert_eq!(appended(ours, theirs), format!("{ours}\n{theirs}"), "the second ruler underlines nothing");
    assert_eq!(appended(ours, ours), ours);
}

#[test]
fn a_paragraph_stays_below_its_item() {
    let old = "- [ ] Make it faster\n\nNobody knows how.\n";
    let (ours, theirs) =
        ("- [x] Add a cache\n\nIt holds 100 notes.\n", "- [x] Stream the hits\n\nThe first comes at once.\n");
    let base = checklist(&format!("{START}{old}\n## Later\n"));
    assert_eq!(
        merged(&base, &[(old, ours)], &[(old, theirs)]),
        format!("{START}{ours}\n{theirs}\n## Later\n")
    );

    let code = "\n```sh\nmake index\n```\n";
    assert_eq!(appended("- [ ] Rank\n", code), format!("{code}\n- [ ] Rank\n"));
    assert_eq!(appended(ours, "- [ ] Rank\n"), format!("- [ ] Rank\n{ours}"));
}

#[test]
fn a_task_that_each_puts_under_another_heading_is_a_conflict() {
    let base = file("specs/001-s/tasks.md", "## Phase 1\n\n- [ ] T001 Index\n- [ ] T009 Ship\n");
    let result = merged(
        &base,
        &[("- [ ] T009", "\n## Phase 2\n\n- [ ] T005 Rank\n- [ ] T009")],
        &[("- [ ] T009", "\n### Tags\n\n- [ ] T002 Tag\n- [x] T009")],
    );
    assert!(
        result.contains("T002 Tag\n<<<<<<< ours\n=======\n- [x] T009 Ship\n>>>>>>> theirs\n"),
        "{result}"
    );
    assert!(result.contains("T005 Rank\n<<<<<<< ours\n- [x] T009 Ship\n=======\n"), "{result}");
}

#[test]
fn headings_at_different_places_divide_a_list_as_in_git() {
    let base = checklist("## Work\n- [ ] Index\n- [ ] Rank\n- [ ] Show\n- [ ] Ship\n");
    let (one, other) = (("- [ ] Rank", "## Soon\n- [ ] Rank"), ("- [ ] Ship", "### Last\n- [x] Ship"));
    assert_merges(&base, &[one], &[other], &[one, other]);
}

#[test]
fn a_new_last_task_stays_last_below_a_new_heading() {
    let base = checklist("## Now\n- [ ] Index\n- [ ] Rank\n- [ ] Show\n");
    let (tick, add) = (("[ ] Index", "[x] Index"), ("Show\n", "Show\n- [ ] Ship\n"));
    let heading = ("- [ ] Rank", "## Later\n- [ ] Rank");
    assert_merges(&base, &[tick, add], &[heading], &[tick, add, heading]);
}

#[test]
fn a_new_task_does_not_land_in_a_section_that_became_completed() {
    let base = file("fix_plan.md", "## Todo\n- [ ] Index\n");
    let result = merged(&base, &[("Todo\n- [ ]", "Completed\n- [x]")], &[("Index\n", "Index\n- [ ] Rank\n")]);
    assert!(
        result.contains("## Todo\n- [ ] Rank\n") && result.contains("## Completed\n- [x] Index\n"),
        "{result}"
    );
}

#[test]
fn a_routine_step_that_one_side_moves_is_no_reason_to_drop_the_others() {
    let base =
        checklist("## Now\n- [ ] Index\n- [ ] Run the tests\n## Next\n- [ ] Rank\n- [ ] Show\n- [ ] Ship\n");
    let moved = [("- [ ] Run the tests\n", ""), ("Rank\n", "Rank\n- [ ] Run the tests\n")];
    let added = ("Ship\n", "Ship\n- [ ] Run the tests\n");
    assert_merges(&base, &moved, &[added], &[moved[0], moved[1], added]);
}

#[test]
fn a_new_namesake_is_not_taken_for_the_old_task_below_a_new_paragraph() {
    let base = checklist("## Work\n- [ ] Index\n- [ ] Rank\n- [ ] Show\n- [x] Run the tests\n- [ ] Ship\n");
    let [ours, theirs] = ["export", "import"]
        .map(|word| format!("- [ ] Build {word}\n- [ ] Run the tests\n\nAbout {word}.\n\n"));
    let result =
        merged(&base, &[("Index\n", &format!("Index\n{ours}"))], &[("Index\n", &format!("Index\n{theirs}"))]);
    assert_eq!(result, base.text().replace("Index\n", &format!("Index\n{ours}{theirs}")));
}
