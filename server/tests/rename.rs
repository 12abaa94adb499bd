use indoc::{formatdoc, indoc};

use super::fixture::{Fixture, file};
use crate::analysis::rename::{prepare, rename};
use crate::text::apply;

/// The text of each changed file, in the order of their paths.
fn renamed(plan: &Fixture, name: &str) -> Result<Vec<String>, String> {
    let files = plan.cx(|cx| rename(cx, plan.cursor, name))?.files;
    Ok(files.into_iter().map(|file| apply(file.source.doc.as_str(), file.edits)).collect())
}

fn spec_kit(tasks: &str) -> Fixture {
    let spec = indoc! {"
        - **FR-001**: One
        - **FR-002**: Two
        - **FR-003**: Three
    "};
    file("specs/003-cart/tasks.md", tasks).beside("spec.md", spec)
}

fn with_note(note: &str) -> Fixture {
    spec_kit(&formatdoc! {"
        - [ ] T081 First
        - [ ] T083 Middle
        - [ ] T085$0 Last
        - [ ] T090 Later

        {note}
    "})
}

fn kiro(tasks: &str) -> Fixture {
    file(".kiro/specs/cart/tasks.md", tasks)
}

#[test]
fn an_id_does_not_leave_a_range_in_prose() {
    for range in [
        "T081-T085",
        "T081 – T085",
        "T081..T090",
        "T085 through T090",
        "`T081`-`T085`",
        "T081-85",
        "T081–090",
    ] {
        assert_eq!(
            renamed(&with_note(&format!("Run {range} together.")), "T185").unwrap_err(),
            "That would change what the range on line 6 covers; replace the range with a list first",
            "{range}"
        );
    }
}

#[test]
fn an_id_does_not_enter_a_range_in_another_file() {
    let plan = with_note("").beside("plan.md", "Run T081-T083 together.");
    assert!(renamed(&plan, "T082").unwrap_err().contains("the range on line 1 of plan.md"));
}

#[test]
fn the_end_of_a_range_follows_where_it_holds_the_same_tasks() {
    let after = indoc! {"
        - [ ] T081 First
        - [ ] T083 Middle
        - [ ] T086 Last
        - [ ] T090 Later

        Run T081-T086 together.
    "};
    assert_eq!(renamed(&with_note("Run T081-T085 together."), "T086").unwrap(), [after]);
}

#[test]
fn real_mentions_of_an_id_follow() {
    for (before, after) in [
        ("After T085, ship.", "After T185, ship."),
        ("See `T085` and T083/T085.", "See `T185` and T083/T185."),
        ("T085 - 3 files", "T185 - 3 files"),
        ("T085 from feature 003", "T185 from feature 003"),
        ("```\nT083 → T085\n```", "```\nT083 → T185\n```"),
    ] {
        let texts = renamed(&with_note(before), "T185").unwrap();
        assert!(texts[0].ends_with(&format!("{after}\n")), "{}", texts[0]);
    }
}

#[test]
fn text_that_only_looks_like_the_id_stays() {
    for note in [
        "Keep T085 from feature 001.",
        "Keep T085 and T090 in 002-login.",
        "As in feature 002's T085.",
        "See 002-login/T085.",
        "Call `retry(T085)`.",
        "See tests/T085.rs and https://example.com/T085.",
        "The T085X board.",
        "```rust\nconst T085: u8 = 1;\n```",
    ] {
        let texts = renamed(&with_note(note).beside("plan.md", note), "T185").unwrap();
        assert_eq!(texts.len(), 1, "{note}");
        assert!(texts[0].contains("T185 Last") && texts[0].contains(note), "{}", texts[0]);
    }
}

#[test]
fn a_rename_does_not_start_from_a_lookalike() {
    let plan = spec_kit("- [ ] T001 Redo T001$0 from feature 002\n");
    assert!(renamed(&plan, "T009").unwrap_err().contains("another plan"));
}

#[test]
fn a_parent_takes_its_dotted_children_along() {
    let before = indoc! {"
        - [ ] 7$0. Cart
          - [ ] 7.1 Add
            - _Requirements: 7.1_
          - [ ] 7.2 Remove, after task 7.1
        - [ ] 70. Check tasks 7.1-7.2, then tasks 70 and 7
          - Step 7: retry the task 7 times with Node 7.1
    "};
    let after = indoc! {"
        - [ ] 9. Cart
          - [ ] 9.1 Add
            - _Requirements: 7.1_
          - [ ] 9.2 Remove, after task 9.1
        - [ ] 70. Check tasks 9.1-9.2, then tasks 70 and 9
          - Step 7: retry the task 7 times with Node 7.1
    "};
    assert_eq!(renamed(&kiro(before), "9").unwrap(), [after]);
}

#[test]
fn the_new_id_of_a_child_must_be_free() {
    let plan = kiro(indoc! {"
        - [ ] 7$0. Cart
          - [ ] 7.1 Add
        - [ ] 9.1 Stray
    "});
    assert_eq!(renamed(&plan, "9").unwrap_err(), "Another task has the id 9.1");
}

#[test]
fn a_version_in_a_drawn_graph_stays() {
    let before = indoc! {"
        ## Phase 1
        - [ ] **1.1 A**
        - [ ] **1.2$0 B**
        ## Dependency Graph
        1.1 → 1.2 (needs TLS 1.2)
    "};
    let after = indoc! {"
        ## Phase 1
        - [ ] **1.1 A**
        - [ ] **1.5 B**
        ## Dependency Graph
        1.1 → 1.5 (needs TLS 1.2)
    "};
    assert_eq!(renamed(&file("plans/p/tasks.md", before).beside("prd.md", ""), "1.5").unwrap(), [after]);
}

#[test]
fn a_label_does_not_leave_a_range_in_prose() {
    for range in ["FR-001–FR-003", "FR-001..003", "FR-001 to FR-002", "FR-002-FR-003"] {
        let plan = spec_kit("- [ ] T001 Meet FR-002$0\n").beside("plan.md", range);
        assert!(renamed(&plan, "FR-009").unwrap_err().contains("line 1 of plan.md"), "{range}");
    }
}

#[test]
fn a_label_takes_its_parts_along_and_leaves_lookalikes() {
    let before = "- [ ] T001 Meet FR-002$0 and FR-002b, not FR-002 from feature 001\n";
    let after = "- [ ] T001 Meet FR-009 and FR-009b, not FR-002 from feature 001\n";
    let spec = indoc! {"
        - **FR-001**: One
        - **FR-009**: Two
        - **FR-003**: Three
    "};
    let plan = spec_kit(before).beside("plan.md", "Run `grep FR-002 log`.");
    assert_eq!(renamed(&plan, "FR-009").unwrap(), [spec, after]);
}

#[test]
fn a_requirement_does_not_become_a_story() {
    let lifecycle = file("plans/p/tasks.md", "- [ ] **1.1 A**\n  - **Requirements**: FR-1$0\n");
    for plan in [spec_kit("- [ ] T001 Meet FR-002$0\n"), lifecycle.beside("prd.md", "- **FR-1**: One\n")] {
        assert!(renamed(&plan, "US4").unwrap_err().starts_with("A story and a requirement"));
    }
}

#[test]
fn what_markdown_takes_for_a_heading_or_a_link_is_refused_where_it_means_more() {
    let prepared = |plan: Fixture| plan.cx(|cx| prepare(cx, plan.cursor));
    for line in [
        "- [ ] T001 [P$0] [US1] Add",
        "- [ ] T001 $0[US1] Add",
        "- [x$0] T001 Add",
        "## Phase 3: Fil$0ter",
        "## FR-001 Fil$0ter",
        "Phase 3: Fil$0ter\n---",
        "See [it](#phase-3$0-filter).",
    ] {
        assert!(prepared(spec_kit(&format!("{line}\n"))).is_err(), "{line}");
    }
    assert!(prepared(file("docs/superpowers/plans/a.md", "## Task 2: Fil$0ter\n- [ ] Write\n")).is_err());
    assert!(prepared(file("fix_plan.md", "- [BLOCKED:P1:ext$0ernal] Call\n")).is_err());
    for line in
        ["## OAuth2 no$0tes", "See [it](pl$0an.md).", "See [do$0cs].\n\n[Docs]: plan.md", "- [ ] T001 A$0dd"]
    {
        assert_eq!(prepared(spec_kit(&format!("{line}\n"))), Ok(None), "{line}");
    }
}
