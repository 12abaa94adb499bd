use indoc::indoc;

use super::{NONE, spec_kit};

const TASKS: &str = "- [ ] T001 Index\n";
const SPEC: &str = indoc! {"
    Status: Draft

    1. Use [NEEDS CLARIFICATION: specific question] for any assumption
    - [ ] No [NEEDS CLARIFICATION] markers remain
    - **FR-001**: Keep notes for [NEEDS CLARIFICATION: how long?]
    - **FR-002**: ~~[NEEDS CLARIFICATION: which order?]~~ Newest first
    - Write `[NEEDS CLARIFICATION: why]`
"};

#[test]
fn an_open_question_is_noted_once_there_are_tasks() {
    assert_eq!(
        spec_kit(TASKS).beside("spec.md", SPEC).status().notes,
        ["spec.md still has 1 [NEEDS CLARIFICATION] marker, from line 5; settle what the tasks rest on"]
    );
    assert_eq!(spec_kit("").beside("spec.md", SPEC).status().notes, NONE);
}

#[test]
fn an_open_review_checklist_is_noted() {
    let plan = spec_kit(TASKS)
        .beside("checklists/ux.md", "- [x] CHK001 Clear?\n- [ ] CHK002 Whole?\n")
        .beside("checklists/api.md", "- [x] CHK001 Clear?\n");
    assert_eq!(plan.status().notes, ["Review checks are still open: 1 in checklists/ux.md"]);
}

#[test]
fn two_features_with_one_number_are_noted() {
    let plan = spec_kit(TASKS).with("specs/001-cart/spec.md", "").with("specs/002-pay/spec.md", "");
    assert_eq!(plan.status().notes, ["The number 001 is also that of 001-cart; give one a free number"]);
    for [one, other] in [["20260301-101500-a", "20260301-111500-b"], ["2026-03-01-a", "2026-03-02-b"]] {
        let path = format!("specs/{one}/spec.md");
        let plan = plan.clone().with(&path, "").with(&format!("specs/{other}/spec.md"), "");
        assert_eq!(plan.looking_at(&path).status().notes, NONE);
    }
}
