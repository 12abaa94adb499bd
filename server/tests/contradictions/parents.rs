use super::{NONE, kiro, spec_kit};

#[test]
fn a_ticked_parent_over_open_children_that_are_not_indented() {
    let plan = kiro("- [x] 1. $0Store\n- [x] 1.1 Write\n- [ ] 1.2 Read\n- [ ]* 1.3 Test\n- [ ] 2. Ship\n");
    assert_eq!(plan.findings(), ["done-with-open-criteria [x]"]);
    assert_eq!(plan.after("Tick 1 open sub-task"), plan.text().replace("[ ] 1.2", "[x] 1.2"));
    assert_eq!(plan.fixed(), plan.text());
}

#[test]
fn an_open_parent_whose_children_are_all_done() {
    for gap in ["", "  "] {
        let plan = kiro(&format!("- [ ] 1. $0Store\n{gap}- [x] 1.1 Write\n"));
        assert_eq!(plan.messages("stale-status"), ["Every sub-task of task 1 is ticked; mark it done"]);
        assert_eq!(plan.after("Mark done"), plan.text().replace("[ ]", "[x]"));
    }
}

#[test]
fn an_optional_child_says_nothing_of_its_parent() {
    assert_eq!(kiro("- [ ] 1. Store\n  - [x]* 1.1 Test\n").findings(), NONE);
    assert_eq!(kiro("- [ ] 1. Store\n  - [x] 1.1 Write\n  - [ ]* 1.2 Test\n").findings(), NONE);
}

#[test]
fn a_number_in_another_section_or_one_squeezed_in_makes_no_child() {
    assert_eq!(kiro("## First\n- [x] 1. Read the spec\n## Build\n- [ ] 1.1 Write\n").findings(), NONE);
    assert_eq!(spec_kit("- [X] T001 Write\n- [ ] T001.1 Document it\n").findings(), NONE);
}

#[test]
fn a_part_that_says_why_it_stays_open_is_no_fault_of_its_parent() {
    for part in [
        "  - [ ] 1.1 Cache the rows (optional)",
        "- [ ] 1.1 Optional: cache the rows",
        "  - [ ] Follow-up: cache the rows",
        "  - [ ] Cache the rows,\n    in a followup",
        "  - [ ] Cache the rows (future)",
        "  - [ ] Cache the rows (BLOCKED - no disk)",
        "  - Follow-ups:\n    - [ ] Cache the rows",
        "  - [ ] Nice to have\n    - [ ] Cache the rows",
    ] {
        assert_eq!(kiro(&format!("- [x] 1. Store\n{part}\n")).findings(), NONE, "{part}");
    }
    let mixed = kiro("- [x] 1. Store\n  - [ ] 1.1 Reject future dates\n  - [ ] 1.2 Cache (optional)\n");
    assert_eq!(
        mixed.messages("done-with-open-criteria"),
        ["Task 1 is marked done, but it has 1 open sub-task; tick what is finished, or reopen the task"]
    );
}
