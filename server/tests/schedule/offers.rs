//! Which of the tasks that can start comes first.

use indoc::indoc;

use super::{lifecycle, spec_kit};
use crate::model::{ImpliedOrder, Wanted};
use crate::tests::fixture::file;

#[test]
fn a_box_that_is_hardly_work_comes_after_real_work() {
    for above in [
        "- [ ] Old ✅ DONE",
        "- [ ] Old - Future enhancement",
        "- [ ] Old (Optional)",
        "- [ ] (Optional) Old",
        "- [ ] **Optional**: Old",
        "- [ ] Old (future)",
        "- [ ] Old (nice to have, if time allows)",
        "## Success Criteria\n- [ ] Old",
        "## 4. Future enhancements\n### Speed\n- [ ] Old",
        "- [ ] Old (OPTIONAL) in src/a.rs",
        "- [x] Parent\n  - [ ] Old",
        "## Week 1 ✅\n- [x] First\n- [ ] Old",
    ] {
        for path in ["tasks.md", "fix_plan.md", ".kiro/specs/a/tasks.md", "openspec/changes/a/tasks.md"] {
            let next = file(path, &format!("{above}\n\n## Now\n- [ ] Real\n")).next();
            assert_eq!((next[0].as_str(), next.len()), ("Real", 2), "{path}: {above}");
        }
    }
    assert_eq!(
        file("tasks.md", "## Completed this week\n- [ ] Old\n## Now\n- [ ] Real\n").next(),
        ["Real", "Old"]
    );
    assert_eq!(file("tasks.md", "- [ ] Print - **blocked**, no printer\n- [ ] Real\n").next(), ["Real"]);
}

#[test]
fn such_words_inside_a_sentence_change_nothing() {
    for above in [
        "- [ ] First: add an optional flag",
        "- [ ] First with a phone (optional) field",
        "- [ ] First, future dates are refused",
        "## Future dates\n- [ ] First",
        "### Tests for User Story 1 (OPTIONAL - only if requested)\n- [ ] First",
    ] {
        let next = file("tasks.md", &format!("{above}\n\n## Now\n- [ ] Second\n")).next();
        assert!(next[0].starts_with("First"), "{above}");
    }
}

#[test]
fn two_tasks_that_name_one_file_are_not_offered_together_while_other_work_can_start() {
    let plan = spec_kit(indoc! {"
        - [ ] T001 [P] A in src/a.rs per spec.md
        - [ ] T002 [P] B in `src/a.rs`
        - [ ] T003 [P] C in src/c.rs per spec.md
    "});
    let offers = plan.cx(|cx| {
        let schedule = cx.schedule();
        Vec::from_iter(
            schedule.startable().iter().map(|&task| (cx.id_or_title(task), schedule.is_parallel(task))),
        )
    });
    assert_eq!(offers, [("T001".into(), true), ("T003".into(), true), ("T002".into(), false)]);

    let builds =
        spec_kit("- [ ] T001 [P] Pin Dockerfile\n- [ ] T002 [P] Trim Dockerfile\n- [ ] T003 [P] C\n");
    assert_eq!(builds.next()[1], "C");
    let started = lifecycle(
        "- [~] **1.1 A** in src/a.rs\n- [ ] **1.2 B**\n  - **Files**: `src/a.rs`\n- [ ] **1.3 C**\n",
    );
    assert_eq!(started.next(), ["C", "B"]);
}

#[test]
fn a_filter_goes_by_label_title_parent_and_heading_in_any_letter_case() {
    let plan = file(
        "tasks.md",
        indoc! {"
            # Manual work and more
            ## Backend
            ### Store
            - [ ] [MANUAL] Keys
            - [ ] Schema
              - [ ] Tables
            ## Frontend
            - [ ] Übersicht
        "},
    );
    let free = |matching: &[&str], except: &[&str]| {
        let texts = |list: &[&str]| list.iter().map(ToString::to_string).collect();
        let wanted =
            Wanted { implied: ImpliedOrder::Follow, matching: texts(matching), except: texts(except) };
        plan.cx(|cx| Vec::from_iter(cx.schedule().free(&wanted).into_iter().map(|task| cx.title(task))))
    };
    assert_eq!(free(&[], &["manual"]), ["Tables", "Übersicht"]);
    assert_eq!(free(&["BACKEND"], &["[manual]"]), ["Tables"]);
    assert_eq!(free(&["schema", "übersicht"], &[]), ["Tables", "Übersicht"]);
}
