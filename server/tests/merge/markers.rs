use super::checklist;
use crate::merge;
use crate::model::GitMerge;
use crate::tests::fixture::file;

const MERGE: &str = "Merge both sides by item";

fn conflict(ours: &str, base: Option<&str>, theirs: &str) -> String {
    let base = base.map(|base| format!("||||||| base\n{base}")).unwrap_or_default();
    format!("<<<<<<< HEAD\n{ours}{base}=======\n{theirs}>>>>>>> topic\n")
}

/// A conflict that planls has left.
fn left(ours: &str, theirs: &str) -> String {
    format!("<<<<<<< ours\n{ours}=======\n{theirs}>>>>>>> theirs\n")
}

#[test]
fn without_a_base_a_tick_wins_and_the_rest_stays_a_conflict() {
    let marked = conflict(
        "- [x] Index\n- [ ] $0Rank\n- [ ] Show\n",
        None,
        "- [ ] Index\n- [x] Rank (by date)\n- [ ] Ship\n",
    );
    let plan = checklist(&format!("# Tasks\n\n{marked}"));
    let rest = left("- [ ] Show\n", "- [ ] Ship\n");
    assert_eq!(plan.after(MERGE), format!("# Tasks\n\n- [x] Index\n- [x] Rank (by date)\n{rest}"));
}

#[test]
fn without_a_base_nothing_comes_back_or_is_doubled() {
    for (ours, theirs) in [
        ("", "- [ ] Rank\n"),
        ("- [ ] Rank the hits\n", "- [ ] Rank all the hits\n"),
        ("- [ ] Build export\n- [ ] Run the tests\n", "- [x] Build import\n- [x] Run the tests\n"),
    ] {
        let plan = checklist(&format!("- [ ] Index\n{}", conflict(ours, None, theirs)));
        assert_eq!(plan.cx(merge::resolve).unwrap().text, format!("- [ ] Index\n{}", left(ours, theirs)));
    }
}

#[test]
fn a_merge_that_is_over_is_no_base_for_other_markers() {
    let mut plan = checklist(&conflict("- [x] Index\n", None, "- [ ] Index\n- [ ] Rank\n"));
    let merge = |ours: &str| GitMerge {
        base: "- [ ] Index\n- [ ] Rank\n".into(),
        ours: ours.into(),
        theirs: "- [ ] Index\n- [ ] Rank\n- [ ] Show\n".into(),
        is_unresolved: false,
    };
    plan.git_merges = vec![merge("- [-] Index\n")];
    assert_eq!(plan.after(MERGE), format!("- [x] Index\n{}", left("", "- [ ] Rank\n")));
    plan.git_merges.push(merge("- [x] Index\n"));
    assert_eq!(plan.after(MERGE), "- [x] Index\n");
}

#[test]
fn longer_markers_are_a_conflict_and_an_ornament_is_not() {
    let [open, middle, close] = ["<", "=", ">"].map(|sign| sign.repeat(12));
    let plan = checklist(&format!("{open} a\n- [x] Index\n{middle}\n- [ ] Index\n{close} b\n"));
    assert_eq!(plan.after(MERGE), "- [x] Index\n");
    assert_eq!(checklist(&format!("{close} read this\n\n- [ ] Index\n")).marked("merge-conflict"), [""; 0]);
}

#[test]
fn without_a_base_an_item_that_moved_to_completed_stays_there() {
    let completed = "\n## Completed\n\n- 2026-03-02 10:00 — Index\n  - **Why**: slow\n";
    let marked = conflict("- [ ] Rank\n", None, "- [ ] Index\n  - **Why**: slow\n- [x] Rank\n");
    let tracker = file("fix_plan.md", &format!("## Progress\n\n$0{marked}{completed}"));
    assert_eq!(tracker.count(), (2, 2));
    assert_eq!(tracker.after(MERGE), format!("## Progress\n\n- [x] Rank\n{completed}"));
}

#[test]
fn a_base_between_the_markers_shows_what_was_removed_and_reopened() {
    let plan =
        checklist(&conflict("- [ ] Index\n- [ ] Rank\n", Some("- [x] Index\n- [ ] Rank\n"), "- [x] Index\n"));
    assert_eq!(plan.after(MERGE), "- [ ] Index\n");
}

#[test]
fn markers_that_do_not_pair_up_get_no_fix() {
    assert_eq!(checklist("<<<<<<< HEAD\n- [x] Index\n=======\n- [ ] Index\n").titles(), [""; 0]);
}

#[test]
fn no_item_counts_twice() {
    let (ours, theirs) = (
        "- [x] Index\n- [ ] Rank the hits by score\n",
        "- [ ] Index\n- [ ] Rank the hits by size\n- [ ] Show\n",
    );
    assert_eq!(checklist(&conflict(ours, None, theirs)).count(), (1, 3));
    assert_eq!(
        checklist(&conflict(theirs, Some("- [ ] Index\n- [ ] Rank the hits\n"), ours)).count(),
        (1, 3)
    );
}

#[test]
fn without_a_base_a_reworded_entry_is_known_by_its_code_and_a_new_task_is_not() {
    let completed = "\n## Completed\n- [x] **R2** `rank.ts` holds the ranking\n";
    let marked = conflict("", None, "- [ ] **R2** Create the ranking\n- [ ] **R3** Show\n");
    let tracker = file("fix_plan.md", &format!("## High Priority\n$0{marked}{completed}"));
    assert_eq!(
        tracker.after(MERGE),
        format!("## High Priority\n{}{completed}", left("", "- [ ] **R3** Show\n"))
    );

    let (ours, theirs) = ("- [x] T002 Create the index\n", "- [ ] T002 Create the ranking\n");
    let plan = file("specs/001-s/tasks.md", &conflict(ours, None, theirs));
    assert_eq!(plan.after(MERGE), left(ours, theirs));
}

#[test]
fn an_item_that_git_moved_half_way_stays_in_an_edited_file() {
    let mut plan =
        checklist(&format!("# Edited\n- [ ] Rank\n{}", conflict("", None, "- [ ] Index\n- [ ] Show\n")));
    plan.git_merges.push(GitMerge {
        base: "- [ ] Index\n- [ ] Rank\n- [ ] Show\n".into(),
        ours: "- [ ] Index\n- [ ] Rank\n".into(),
        theirs: "- [ ] Rank\n- [ ] Index\n- [ ] Show\n".into(),
        is_unresolved: true,
    });
    let merged = plan.cx(merge::resolve).unwrap();
    assert_eq!(merged.text, "# Edited\n- [ ] Rank\n- [ ] Index\n");
}
