use super::fixture::file;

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
