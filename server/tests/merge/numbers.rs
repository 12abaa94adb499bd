use indoc::indoc;

use super::{assert_merges, changed, checklist, merged};
use crate::tests::fixture::{Fixture, file};

fn lifecycle() -> Fixture {
    let text = indoc! {"
        # Tasks
        <!-- Last Updated: 2026-03-01 -->

        | Status | Count |
        |---|---|
        | Total | 3 |
        | Completed | 0 |

        ## Phase 1: Search (0/3 tasks complete)

        - [ ] **Index**
        - [ ] **Rank**
          - **Depends on**: Task 1.1
        - [ ] **Show**
          - **Depends on**: Task 1.2
    "};
    file("plans/p/tasks.md", text).beside("prd.md", "# PRD\n")
}

#[test]
fn counters_are_counted_anew_and_the_later_date_stays() {
    let (one, heading) = (("Completed | 0", "Completed | 1"), ("(0/3", "(1/3"));
    let (index, rank) = (("[ ] **Index", "[x] **Index"), ("[ ] **Rank", "[x] **Rank"));
    assert_merges(
        &lifecycle(),
        &[index, one, heading, ("03-01", "03-05")],
        &[rank, one, heading, ("03-01", "03-02")],
        &[index, rank, ("Completed | 0", "Completed | 2"), ("(0/3", "(2/3"), ("03-01", "03-05")],
    );
}

#[test]
fn dependencies_keep_their_tasks_when_both_insert() {
    let ours = [
        ("Task 1.2", "Task 1.3"),
        ("Task 1.1", "Task 1.2"),
        ("- [ ] **Index", "- [ ] **Crawl**\n- [ ] **Index"),
    ];
    let theirs = [
        ("Task 1.2", "Task 1.3, 1.2"),
        ("- [ ] **Rank", "- [ ] **Stem**\n  - **Depends on**: Task 1.1\n- [ ] **Rank"),
    ];
    let both = [
        ("Task 1.2", "Task 1.4, 1.3"),
        ("Task 1.1", "Task 1.2"),
        ("- [ ] **Index", "- [ ] **Crawl**\n- [ ] **Index"),
        ("- [ ] **Rank", "- [ ] **Stem**\n  - **Depends on**: Task 1.2\n- [ ] **Rank"),
        ("Total | 3", "Total | 5"),
        ("0/3", "0/5"),
    ];
    assert_merges(&lifecycle(), &ours, &theirs, &both);
}

#[test]
fn each_branchs_new_tasks_keep_depending_on_its_own() {
    let base = lifecycle();
    let added = |first: &str, second: &str, id: &str| {
        format!("- [ ] **{first}**\n- [ ] **{second}**\n  - **Depends on**: Task {id}\n")
    };
    let end = "Task 1.2\n";
    let ours = format!("{end}{}", added("Export", "Print", "1.4"));
    let theirs = format!("{end}{}", added("Import", "Parse", "1.4"));
    let both = format!("{ours}{}", added("Import", "Parse", "1.6"));
    assert_eq!(
        merged(&base, &[(end, &ours)], &[(end, &theirs)]),
        changed(base.text(), &[(end, &both), ("Total | 3", "Total | 7"), ("0/3", "0/7")])
    );
}

#[test]
fn a_dependency_follows_a_renumbered_task() {
    let base = file("specs/001-s/tasks.md", "- [ ] T001 Index\n- [ ] T002 Rank\n");
    let renumber = ("T001 Index\n- [ ] T002", "T001 Crawl\n- [ ] T002 Index\n- [ ] T003");
    let add = ("Rank\n", "Rank\n- [ ] T009 Show (depends on T002)\n");
    assert_merges(&base, &[renumber], &[add], &[renumber, add, ("on T002", "on T003")]);
}

#[test]
fn a_number_that_was_a_count_on_all_sides_is_counted_anew() {
    let base = checklist("Progress: 0/4 (0%), 9 tests\n\n- [ ] A\n- [ ] B\n- [ ] C\n- [ ] D\n");
    let (a, b, one) = (("[ ] A", "[x] A"), ("[ ] B", "[x] B"), ("0/4 (0%)", "1/4 (25%)"));
    assert_merges(&base, &[a, one], &[b, one], &[a, b, ("0/4 (0%)", "2/4 (50%)")]);
    assert!(merged(&base, &[a, one, ("9", "12")], &[b, one, ("9", "15")]).contains("<<<<<<<"));
}

#[test]
fn two_dated_remarks_in_place_of_one_both_stay() {
    let base = checklist("Last updated: 2026-03-01 (began)\n\n- [ ] A\n");
    assert_merges(
        &base,
        &[("01 (began)", "02 (indexed)")],
        &[("01 (began)", "03 (ranked)")],
        &[("01 (began)", "03 (ranked)\nLast updated: 2026-03-02 (indexed)")],
    );
}

#[test]
fn two_new_phases_are_one_only_if_their_titles_are_the_same() {
    let phase = |title: &str, task: &str| {
        format!("Task 1.2\n\n## Phase 2: {title} (0/1 tasks complete)\n\n- [ ] **{task}**\n")
    };
    let with = |theirs: &str| {
        merged(&lifecycle(), &[("Task 1.2\n", &phase("Export", "Print"))], &[("Task 1.2\n", theirs)])
    };
    assert!(
        with(&phase("Export", "Mail"))
            .ends_with("Export (0/2 tasks complete)\n\n- [ ] **Print**\n- [ ] **Mail**\n")
    );
    assert!(
        with(&phase("Import", "Parse"))
            .ends_with("**Print**\n\n## Phase 2: Import (0/1 tasks complete)\n\n- [ ] **Parse**\n")
    );
}

#[test]
fn a_counter_that_was_wrong_and_that_nobody_touched_stays() {
    let base = lifecycle().rewritten(&changed(lifecycle().text(), &[("Total | 3", "Total | 8")]));
    let (one, other) = (("Index", "Index all"), ("Rank", "Rank all"));
    assert_merges(&base, &[one], &[other], &[one, other]);
}

#[test]
fn a_new_dependency_on_a_task_whose_id_has_passed_to_another_is_a_conflict() {
    let base = file(
        "specs/001-s/tasks.md",
        "- [ ] T001 Index\n- [ ] T002 Write the parser\n- [ ] T003 Draw a logo\n",
    );
    let remove = ("Write the parser\n- [ ] T003 ", "");
    let result = merged(&base, &[remove], &[("logo\n", "logo\n- [ ] T004 Fuzz it (depends on T002)\n")]);
    assert!(result.contains("=======\n- [ ] T002 Write the parser\n>>>>>>>"), "{result}");
}
