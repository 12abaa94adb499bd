use super::fixture::file;
use crate::analysis::since::restore;

fn reported(path: &str, old: &str, new: &str, rule: &str) -> Vec<String> {
    let findings = file(path, new).with("plans/p/prd.md", "").findings_since(old);
    findings.into_iter().filter(|finding| finding.rule.name == rule).map(|finding| finding.message).collect()
}

#[test]
fn only_deleted_open_work_has_vanished() {
    let old = "## Progress\n- [x] Log errors\n- [ ] Retry failed uploads\n  - [ ] Back off\n- [ ] Document the size limit\n";
    let vanished = |new: &str| reported("fix_plan.md", old, new, "vanished-task");
    for kept in [
        "## Progress\n- [ ] Document the size limit\n- [ ] Retry failed uploads\n  - [ ] Back off\n",
        "## Progress\n- [ ] Retry an upload that failed, three times\n  - [ ] Back off\n- [-] Document the size limit\n",
        "## Progress\n- [BLOCKED] Document the size limit\n## Completed\n- 2026-03-02 10:00 — Retry failed uploads\n",
    ] {
        assert_eq!(vanished(kept), [""; 0], "{kept}");
    }
    for lost in [
        "## Progress\n- [ ] Document the size limit\n",
        "## Progress\n- [x] Log errors\n- [ ] Paint the logo\n- [ ] Document the size limit\n",
    ] {
        assert!(
            matches!(&vanished(lost)[..], [only] if only.contains("“Retry failed uploads” (line 3 in HEAD)")),
            "{lost}"
        );
    }
}

#[test]
fn a_deleted_task_is_not_mistaken_for_the_one_that_took_its_number() {
    let old = "- [ ] 1.1 Add the reader\n- [ ] 1.2 Add the writer\n- [ ] 1.3 Test the writer\n";
    let vanished = |new| reported("openspec/changes/c/tasks.md", old, new, "vanished-task");
    assert!(vanished("- [ ] 1.1 Add the reader\n- [ ] 1.2 Test the writer\n")[0].contains("Add the writer"));
    assert_eq!(
        vanished("- [ ] 1.1 Parse incoming files\n- [ ] 1.2 Add the writer\n- [ ] 1.3 Test the writer\n"),
        [""; 0]
    );
}

#[test]
fn finished_work_does_not_stand_in_for_open_work() {
    let vanished = |old, new| reported(".kiro/specs/k/tasks.md", old, new, "vanished-task").len();
    let twins = "- [ ] 1. Reader\n  - [ ] 1.1 Write tests\n- [ ] 2. Writer\n  - [x] 2.1 Write tests\n";
    assert_eq!(vanished(twins, "- [ ] 1. Reader\n- [ ] 2. Writer\n  - [x] 2.1 Write tests\n"), 1);
    assert_eq!(vanished(twins, "- [ ] 1. Reader\n  - [ ] 1.1 Write tests\n- [ ] 2. Writer\n"), 0);
    assert_eq!(vanished("- [ ] 1. Encrypt passwords\n", "- [x] 1. Update the manual\n"), 1);
    assert_eq!(vanished("- [ ] Encrypt passwords\n", "## Completed\n- Encrypt passwords ✅\n"), 0);
}

#[test]
fn a_positional_id_shifts_unless_it_was_renumbered() {
    let old = "## Phase 1\n- [ ] Index\n- [ ] Rank\n- [ ] Show\n  - **Depends on**: Tasks 1.1, 1.2\n";
    let shifted = |new: &str| reported("plans/p/tasks.md", old, new, "shifted-dependency").len();
    let inserted = old.replace("- [ ] Index", "- [ ] Design\n- [ ] Index");
    assert_eq!(
        [
            shifted(&inserted),
            shifted(&inserted.replace("1.1, 1.2", "1.2, 1.3")),
            shifted(&old.replace("Rank", "Rank the hits"))
        ],
        [2, 0, 0]
    );
}

#[test]
fn a_written_id_shifts_only_when_it_changes_hands() {
    let old =
        "- [ ] T001 Index the notes\n- [ ] T002 Rank the hits\n- [ ] T003 Show them (depends on T002)\n";
    let shifted = |new: &str| reported("specs/001-a/tasks.md", old, new, "shifted-dependency").len();
    let swapped =
        "- [ ] T001 Rank the hits\n- [ ] T002 Index the notes\n- [ ] T003 Show them (depends on T002)\n";
    assert_eq!(shifted(swapped), 1);
    assert_eq!(shifted("- [ ] T001 Index the notes\n- [ ] T002 Show them (depends on T002)\n"), 1);
    assert_eq!(shifted(&swapped.replace("on T002", "on T001")), 0);
    assert_eq!(shifted(&old.replace("Rank the hits", "Sort by score")), 0);
    assert_eq!(shifted(&old.replace("T002 Rank the hits", "T002 Score them\n- [ ] T004 Rank all hits")), 0);
}

#[test]
fn a_tick_is_lost_only_where_the_same_work_is_open_again() {
    let lost = |old, new| reported("plans/p/tasks.md", old, new, "lost-tick").len();
    assert_eq!(lost("- [x] Index\n", "- [ ] Index\n"), 1);
    assert_eq!(lost("- [x] Index - NOTE: all tests pass\n", "- [ ] Index\n"), 1);
    assert_eq!(
        lost("- [ ] Index\n  - [x] Fast\n  - [ ] Small\n", "- [ ] Index\n  - [ ] Fast\n  - [ ] Small\n"),
        1
    );
    assert_eq!(lost("- [x] Index\n", "- [-] Index\n"), 0);
    assert_eq!(lost("- [x] Index\n  - [x] Fast\n", "- [ ] Index\n  - [x] Fast\n  - [ ] Small\n"), 0);
    assert_eq!(lost("- [x] Index the notes\n", "- [ ] Index the notes faster\n"), 0);
    assert_eq!(lost("- [x] Commit\n", "- [ ] Commit\n- [x] Commit\n"), 0);
}

#[test]
fn a_task_promises_a_file_only_in_plain_words() {
    let is_reported = |task: &str| {
        let old = format!("- [ ] {task}\n");
        !reported("tasks.md", &old, &old.replacen("[ ]", "[x]", 1), "unwritten-file").is_empty()
    };
    for promise in [
        "Create `src/a.rs` with the types",
        "[P] Create the file README.md",
        "Implement the parser in src/a.rs (see docs/b.md)",
        "Index\n  - Create: `src/a.rs`",
        "Index\n  - **File**: `src/a.rs` (new file)",
    ] {
        assert!(is_reported(promise), "{promise}");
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
        "Index\n  - Modify: `src/a.rs`",
        "Create src/a.rs\n- [x] Rename a.rs",
    ] {
        assert!(!is_reported(other), "{other}");
    }
}

fn restored(old: &str, new: &str, lines: &[usize]) -> String {
    file("tasks.md", new).subject(|now, facts| {
        let old = now.with_text(old.into(), facts.files);
        restore::tasks(now, old.cx(facts), lines).unwrap().viewed.doc.as_str().to_owned()
    })
}

#[test]
fn restored_tasks_return_to_their_places() {
    let old = "# A\n\n- [ ] Index\n  - [ ] Stem\n  - [ ] Fold\n\n- [ ] Rank\n\n# B\n\nSoon.\n\n- [ ] Show\n- [ ] Page\n\n# C\n\n- [x] Ship";
    for (gone, lines) in [
        ("- [ ] Index\n  - [ ] Stem\n  - [ ] Fold\n\n", &[3][..]),
        ("- [ ] Index\n", &[3]),
        ("  - [ ] Stem\n  - [ ] Fold\n", &[4, 5]),
        ("- [ ] Rank\n\n", &[7]),
        ("- [ ] Show\n- [ ] Page\n\n", &[13, 14]),
        ("# B\n\nSoon.\n\n- [ ] Show\n- [ ] Page\n\n", &[13, 14]),
        ("\n\n# C\n\n- [x] Ship", &[18]),
    ] {
        for ending in ["\n", "\r\n"] {
            let (new, old) = (old.replace(gone, "").replace('\n', ending), old.replace('\n', ending));
            assert_eq!(restored(&old, &new, lines), old, "{gone}");
        }
    }
}
