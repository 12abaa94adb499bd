//! An editor's buffer, where the file has changed on disk since it was loaded.

use super::{Changes, changed};
use crate::tests::fixture::{Fixture, file};

const MERGE: &str = "Merge the changes on disk into this buffer";
const TRACKER: &str = "## Progress\n\n- [ ] Index the notes\n- [ ] Rank the hits\n- [ ] Page the list\n\n## Completed\n\n- 2026-03-01 09:00 — Parse\n";
const TYPED: Changes = &[("Page the list\n", "Page the list\n  - ten at a time\n")];
const MOVED: Changes =
    &[("- [ ] Index the notes\n", ""), ("— Parse\n", "— Parse\n- 2026-03-02 09:00 — Index the notes\n")];
const CLAIMED: Changes = &[("] Rank", "] [CLAIMED:ann:2026-03-02T09:30] Rank")];

/// With the cursor on `at`.
fn buffer(path: &str, loaded: &str, typed: Changes, on_disk: Changes, at: &str) -> Fixture {
    let text = changed(loaded, typed).replacen(at, &format!("$0{at}"), 1);
    file(path, &text).as_buffer(loaded, &changed(loaded, on_disk))
}

fn tracker(on_disk: Changes, at: &str) -> Fixture {
    buffer("fix_plan.md", TRACKER, TYPED, on_disk, at)
}

#[track_caller]
fn assert_says(buffer: &Fixture, summary: &str) {
    let expected =
        format!("The file changed on disk: {summary}; merge those changes into your text before you save");
    assert_eq!(buffer.messages("changed-on-disk"), [expected]);
}

#[test]
fn one_finding_names_the_changes_and_its_fix_keeps_both() {
    let on_disk = [MOVED, CLAIMED, &[("- [ ] Page", "- [ ] Export a note\n- [ ] Page")]].concat();
    let buffer = tracker(&on_disk, "ten at");
    assert_says(
        &buffer,
        "“Index the notes” is done, “Rank the hits” is claimed by ann, “Export a note” is new",
    );
    assert_eq!(buffer.marked("changed-on-disk"), ["Index the notes"]);
    assert_eq!(buffer.after(MERGE), changed(&changed(TRACKER, &on_disk), TYPED));
}

#[test]
fn each_kind_of_change_has_its_words() {
    assert_says(&tracker(&[("- [ ] Rank the hits\n", "")], "Page"), "“Rank the hits” is removed");
    assert_says(&tracker(&[("hits\n", "hits\n  - by date\n")], "Page"), "“Rank the hits” is edited");
    assert_says(
        &tracker(&[("[ ] Rank", "[BLOCKED:P1:external] Rank")], "Page"),
        "“Rank the hits” is blocked",
    );
    assert_says(
        &tracker(&[("## Progress\n", "# Plan\n\n## Progress\n")], "Page"),
        "the tasks were reordered, or other text was edited",
    );
    let released = file("fix_plan.md", &changed(TRACKER, &[CLAIMED, TYPED].concat()));
    assert_says(&released.as_buffer(&changed(TRACKER, CLAIMED), TRACKER), "“Rank the hits” is released");
}

#[test]
fn an_item_that_was_finished_claimed_or_removed_on_disk_offers_only_the_merge() {
    assert_eq!(tracker(MOVED, "Index").titles(), [MERGE]);
    assert_eq!(tracker(CLAIMED, "Rank").titles(), [MERGE]);
    assert_eq!(tracker(&[("- [ ] Rank the hits\n", "")], "Rank").titles(), [MERGE]);
    assert!(tracker(MOVED, "Rank").titles().iter().any(|title| title.starts_with("Mark done")));
}

#[test]
fn a_part_of_an_item_that_was_finished_on_disk_is_not_offered() {
    let loaded = "## Progress\n\n- [ ] Search\n  - [ ] Index\n- [ ] Export\n\n## Completed\n";
    let one_line: Changes = &[
        ("- [ ] Search\n  - [ ] Index\n", ""),
        ("Completed\n", "Completed\n\n- 2026-03-02 09:00 — Search\n"),
    ];
    assert_eq!(
        buffer("fix_plan.md", loaded, &[("Export", "Export all")], one_line, "Index").titles(),
        [MERGE]
    );
}

#[test]
fn the_hover_goes_by_the_disk() {
    let hover = tracker(MOVED, "Index").hover().unwrap();
    assert!(hover.contains("completed") && hover.contains("On disk it is done"), "{hover}");
    let hover = tracker(CLAIMED, "Rank").hover().unwrap();
    assert!(hover.contains("claimed by ann") && !hover.contains("ready to start"), "{hover}");
}

#[test]
fn a_task_no_longer_waits_for_one_that_was_finished_on_disk() {
    let loaded = "## Phase 1\n- [ ] Index\n- [ ] Rank\n  - **Depends on**: Task 1.1\n";
    let buffer = buffer(
        "plans/search/tasks.md",
        loaded,
        &[("Rank", "Rank hits")],
        &[("[ ] Index", "[x] Index")],
        "Rank",
    );
    assert!(!buffer.hover().unwrap().contains("Waits for"));
    assert!(buffer.titles().contains(&"Mark done".to_owned()), "{:?}", buffer.titles());
}

#[test]
fn what_the_buffer_has_too_is_no_change() {
    let tick: Changes = &[("[ ] Rank", "[x] Rank")];
    let buffer = buffer("fix_plan.md", TRACKER, &[tick, TYPED].concat(), tick, "Page");
    assert!(buffer.messages("changed-on-disk").is_empty());
}

#[test]
fn a_conflict_is_announced_and_its_finished_item_is_not_offered() {
    let buffer = buffer(
        "tasks.md",
        "- [ ] Rank the hits\n- [ ] Page\n",
        &[("hits", "results")],
        &[("[ ] Rank the hits", "[x] Rank the notes")],
        "Rank",
    );
    assert_eq!(buffer.titles(), [format!("{MERGE}, leaving 1 conflict")]);
    let marked =
        "<<<<<<< ours\n- [ ] Rank the results\n=======\n- [x] Rank the notes\n>>>>>>> theirs\n- [ ] Page\n";
    assert_eq!(buffer.after(MERGE), marked);
}

#[test]
fn the_merge_has_the_buffers_line_ends_and_no_bom() {
    let as_saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let buffer = file("tasks.md", "- [ ] a\n- [ ] b\n- [ ] mine\n");
    let buffer = buffer.as_buffer(&as_saved("- [ ] a\n- [ ] b\n"), &as_saved("- [x] a\n- [ ] b\n"));
    assert_eq!(buffer.after(MERGE), "- [x] a\n- [ ] b\n- [ ] mine\n");
}

#[test]
fn a_file_with_conflict_markers_on_disk_is_merged_by_line() {
    let marked = "<<<<<<< HEAD\n- [x] a\n=======\n- [-] a\n>>>>>>> cart\n";
    let buffer = buffer(
        "tasks.md",
        "- [ ] a\n- [ ] b\n- [ ] c\n",
        &[("c\n", "c\n- [ ] mine\n")],
        &[("- [ ] a\n", marked)],
        "mine",
    );
    assert_eq!(buffer.after(MERGE), format!("{marked}- [ ] b\n- [ ] c\n- [ ] mine\n"));
}
