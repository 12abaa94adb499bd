//! What a comparison with an earlier version reports, and how lost tasks are brought back.

use indoc::indoc;

use super::fixture::file;
use crate::analysis::restore;

const LIFECYCLE: &str = "plans/p/tasks.md";
const NOTHING: [&str; 0] = [];

/// The messages of `rule` about the change from `old` to `new`.
fn reported(path: &str, old: &str, new: &str, rule: &str) -> Vec<String> {
    let mut messages = Vec::new();
    for finding in file(path, new).with("plans/p/prd.md", "").findings_since(old) {
        if finding.rule.name == rule {
            messages.push(finding.message);
        }
    }
    messages
}

const TRACKER: &str = indoc! {"
    ## Progress
    - [x] Log errors
    - [ ] Retry failed uploads
      - [ ] Back off
    - [ ] Document the size limit
"};

#[test]
fn open_work_that_is_moved_reworded_or_finished_has_not_vanished() {
    let reordered = indoc! {"
        ## Progress
        - [ ] Document the size limit
        - [ ] Retry failed uploads
          - [ ] Back off
    "};
    let reworded = indoc! {"
        ## Progress
        - [ ] Retry an upload that failed, three times
          - [ ] Back off
        - [-] Document the size limit
    "};
    let completed = indoc! {"
        ## Progress
        - [BLOCKED] Document the size limit
        ## Completed
        - 2026-03-02 10:00 — Retry failed uploads
    "};
    for new in [reordered, reworded, completed] {
        assert_eq!(reported("fix_plan.md", TRACKER, new, "vanished-task"), NOTHING, "{new}");
    }
}

#[test]
fn open_work_that_is_deleted_or_replaced_has_vanished() {
    let deleted = indoc! {"
        ## Progress
        - [ ] Document the size limit
    "};
    let replaced = indoc! {"
        ## Progress
        - [x] Log errors
        - [ ] Paint the logo
        - [ ] Document the size limit
    "};
    for new in [deleted, replaced] {
        let messages = reported("fix_plan.md", TRACKER, new, "vanished-task");
        assert_eq!(messages.len(), 1, "{new}");
        assert!(messages[0].contains("“Retry failed uploads” (line 3 in HEAD)"), "{new}");
    }
}

#[test]
fn a_deleted_task_is_not_mistaken_for_the_one_that_took_its_number() {
    let old = indoc! {"
        - [ ] 1.1 Add the reader
        - [ ] 1.2 Add the writer
        - [ ] 1.3 Test the writer
    "};
    let deleted = indoc! {"
        - [ ] 1.1 Add the reader
        - [ ] 1.2 Test the writer
    "};
    let reworded = indoc! {"
        - [ ] 1.1 Parse incoming files
        - [ ] 1.2 Add the writer
        - [ ] 1.3 Test the writer
    "};
    let vanished = |new| reported("openspec/changes/c/tasks.md", old, new, "vanished-task");
    assert!(vanished(deleted)[0].contains("Add the writer"));
    assert_eq!(vanished(reworded), NOTHING);
}

#[test]
fn finished_work_does_not_stand_in_for_open_work() {
    let twins = indoc! {"
        - [ ] 1. Reader
          - [ ] 1.1 Write tests
        - [ ] 2. Writer
          - [x] 2.1 Write tests
    "};
    let without_the_open_twin = indoc! {"
        - [ ] 1. Reader
        - [ ] 2. Writer
          - [x] 2.1 Write tests
    "};
    let without_the_done_twin = indoc! {"
        - [ ] 1. Reader
          - [ ] 1.1 Write tests
        - [ ] 2. Writer
    "};
    let vanished = |old, new| reported(".kiro/specs/k/tasks.md", old, new, "vanished-task").len();
    assert_eq!(vanished(twins, without_the_open_twin), 1);
    assert_eq!(vanished(twins, without_the_done_twin), 0);
    assert_eq!(vanished("- [ ] 1. Encrypt passwords\n", "- [x] 1. Update the manual\n"), 1);
    assert_eq!(vanished("- [ ] Encrypt passwords\n", "## Completed\n- Encrypt passwords ✅\n"), 0);
}

#[test]
fn a_positional_id_shifts_unless_it_was_renumbered() {
    let old = indoc! {"
        ## Phase 1
        - [ ] Index
        - [ ] Rank
        - [ ] Show
          - **Depends on**: Tasks 1.1, 1.2
    "};
    let inserted = indoc! {"
        ## Phase 1
        - [ ] Design
        - [ ] Index
        - [ ] Rank
        - [ ] Show
          - **Depends on**: Tasks 1.1, 1.2
    "};
    let renumbered = inserted.replace("1.1, 1.2", "1.2, 1.3");
    let reworded = old.replace("Rank", "Rank the hits");
    let shifted = |new: &str| reported(LIFECYCLE, old, new, "shifted-dependency").len();
    assert_eq!(shifted(inserted), 2);
    assert_eq!(shifted(&renumbered), 0);
    assert_eq!(shifted(&reworded), 0);
}

#[test]
fn a_written_id_shifts_only_when_it_changes_hands() {
    let old = indoc! {"
        - [ ] T001 Index the notes
        - [ ] T002 Rank the hits
        - [ ] T003 Show them (depends on T002)
    "};
    let swapped = indoc! {"
        - [ ] T001 Rank the hits
        - [ ] T002 Index the notes
        - [ ] T003 Show them (depends on T002)
    "};
    let deleted = indoc! {"
        - [ ] T001 Index the notes
        - [ ] T002 Show them (depends on T002)
    "};
    let split = indoc! {"
        - [ ] T001 Index the notes
        - [ ] T002 Score them
        - [ ] T004 Rank all hits
        - [ ] T003 Show them (depends on T002)
    "};
    let swapped_with_its_dependency = swapped.replace("on T002", "on T001");
    let reworded = old.replace("Rank the hits", "Sort by score");
    let shifted = |new: &str| reported("specs/001-a/tasks.md", old, new, "shifted-dependency").len();
    assert_eq!(shifted(swapped), 1);
    assert_eq!(shifted(deleted), 1);
    assert_eq!(shifted(&swapped_with_its_dependency), 0);
    assert_eq!(shifted(&reworded), 0);
    assert_eq!(shifted(split), 0);
}

fn lost_ticks(old: &str, new: &str) -> usize {
    reported(LIFECYCLE, old, new, "lost-tick").len()
}

#[test]
fn a_tick_is_lost_where_the_same_work_is_open_again() {
    assert_eq!(lost_ticks("- [x] Index\n", "- [ ] Index\n"), 1);
    assert_eq!(lost_ticks("- [x] Index - NOTE: all tests pass\n", "- [ ] Index\n"), 1);
    let old = indoc! {"
        - [ ] Index
          - [x] Fast
          - [ ] Small
    "};
    assert_eq!(lost_ticks(old, &old.replace("[x] Fast", "[ ] Fast")), 1);
}

#[test]
fn no_tick_is_lost_where_work_is_skipped_extended_or_repeated() {
    assert_eq!(lost_ticks("- [x] Index\n", "- [-] Index\n"), 0);
    assert_eq!(lost_ticks("- [x] Index the notes\n", "- [ ] Index the images\n"), 0);
    assert_eq!(lost_ticks("- [x] Commit\n", "- [ ] Commit\n- [x] Commit\n"), 0);
    let old = indoc! {"
        - [x] Index
          - [x] Fast
    "};
    let with_new_criterion = indoc! {"
        - [ ] Index
          - [x] Fast
          - [ ] Small
    "};
    assert_eq!(lost_ticks(old, with_new_criterion), 0);
}

/// Whether ticking `task` is reported while no file that it names exists.
fn promises_a_file(task: &str) -> bool {
    let open = format!("- [ ] {task}\n");
    let ticked = format!("- [x] {task}\n");
    !reported("tasks.md", &open, &ticked, "unwritten-file").is_empty()
}

#[test]
fn a_task_promises_a_file_only_in_plain_words() {
    for promise in [
        "Create `src/a.rs` with the types",
        "[P] Create the file README.md",
        "Implement the parser in src/a.rs (see docs/b.md)",
        "Add `tests/x.py`",
        "[P] [US1] Add `tests/x.py` covering the parser",
        "T004 [P] Write tests/x.py with three cases",
        "**T004** [US1] Add `tests/x.py` to cover the parser",
        "Add `tests/x.py` to test the parser",
        "Add the `src/a.rs` module and register it",
        "Write `docs/x.md`: how to sort",
        "Add `tests/x.py` and `tests/y.py` (unit) for the parser",
        "Index\n  - Create: `src/a.rs`",
        "Index\n  - **File**: `src/a.rs` (new file)",
    ] {
        assert!(promises_a_file(promise), "{promise}");
    }
    for other in [
        "Delete src/a.rs",
        "Create a parser as described in docs/b.md",
        "Create a parser like the one in other/a.rs",
        "Create src/a.rs or src/a/mod.rs",
        "Create db/NNN_users.sql",
        "Create the `api/users.json` endpoint",
        "Create a Node.js server",
        "Write the errors in logs/app.log",
        "Add docs/a.png to the manifest",
        "Add `a.png` to the manifest",
        "Add `dist/x.js` to .gitignore",
        "Add `dist/x.js`, `dist/y.js` and `out/` (built) to .gitignore",
        "Add `dist/x.js` with its map to the ignore list",
        "Add `api/cart.json` endpoint",
        "Add `config/a.toml` parsing",
        "Add `src/a.rs` as an entry point",
        "Write `logs/run.json` with the outcome",
        "Build `dist/x.js`",
        "Index\n  - Modify: `src/a.rs`",
        "Create src/a.rs\n- [x] Rename a.rs",
    ] {
        assert!(!promises_a_file(other), "{other}");
    }
}

/// `new`, with the tasks that stood on these lines of `old`.
fn restored(old: &str, new: &str, lines: &[usize]) -> String {
    file("tasks.md", new).subject(|now, facts| {
        let earlier = now.with_text(old.into(), facts.files);
        let restored = restore::tasks(now, earlier.cx(facts), lines).unwrap();
        restored.viewed.doc.as_str().to_owned()
    })
}

#[test]
fn restored_tasks_return_to_their_places() {
    let whole = indoc! {"
        # A

        - [ ] Index
          - [ ] Stem
          - [ ] Fold

        - [ ] Rank

        # B

        Soon.

        - [ ] Show
        - [ ] Page

        # C

        - [x] Ship"};
    let deletions: [(&str, &[usize]); _] = [
        ("- [ ] Index\n  - [ ] Stem\n  - [ ] Fold\n\n", &[3]),
        ("- [ ] Index\n", &[3]),
        ("  - [ ] Stem\n  - [ ] Fold\n", &[4, 5]),
        ("- [ ] Rank\n\n", &[7]),
        ("- [ ] Show\n- [ ] Page\n\n", &[13, 14]),
        ("# B\n\nSoon.\n\n- [ ] Show\n- [ ] Page\n\n", &[13, 14]),
        ("\n\n# C\n\n- [x] Ship", &[18]),
    ];
    for (deleted, lines) in deletions {
        for line_end in ["\n", "\r\n"] {
            let old = whole.replace('\n', line_end);
            let new = whole.replace(deleted, "").replace('\n', line_end);
            assert_eq!(restored(&old, &new, lines), old, "{deleted}");
        }
    }
}
