use indoc::indoc;

use super::{NONE, spec_kit};
use crate::tests::fixture::Fixture;

const TASKS: &str = "- [ ] T001 Index\n";
const SPEC: &str = indoc! {"
    Status: Draft

    1. Use [NEEDS CLARIFICATION: specific question] for any assumption
    - [ ] No [NEEDS CLARIFICATION] markers remain
    - **FR-001**: Keep notes for [NEEDS CLARIFICATION: how long?]
    - **FR-002**: ~~[NEEDS CLARIFICATION: which order?]~~ Newest first
    - Write `[NEEDS CLARIFICATION: why]`
"};

/// The notes on this feature, without the advice that every feature in its stage gets.
fn notes(plan: &Fixture) -> Vec<String> {
    let mut notes = plan.status().notes;
    notes.retain(|note| !note.starts_with("Before you "));
    notes
}

#[test]
fn an_open_question_is_noted_once_there_are_tasks() {
    assert_eq!(
        notes(&spec_kit(TASKS).beside("spec.md", SPEC)),
        ["spec.md still has 1 [NEEDS CLARIFICATION] marker, starting on line 5; answer the open questions"]
    );
    assert_eq!(notes(&spec_kit("").beside("spec.md", SPEC)), NONE);
}

#[test]
fn an_open_review_checklist_is_noted() {
    let plan = spec_kit(TASKS)
        .beside("checklists/ux.md", "- [x] CHK001 Clear?\n- [ ] CHK002 Whole?\n")
        .beside("checklists/api.md", "- [x] CHK001 Clear?\n");
    assert_eq!(notes(&plan), ["The feature's checklists have unticked items: 1 in checklists/ux.md"]);
}

#[test]
fn two_features_with_one_number_are_noted() {
    let plan = spec_kit(TASKS).with("specs/001-cart/spec.md", "").with("specs/002-pay/spec.md", "");
    assert_eq!(
        notes(&plan),
        ["This feature shares its number 001 with 001-cart; give one of them an unused number"]
    );
    for [one, other] in [["20260301-101500-a", "20260301-111500-b"], ["2026-03-01-a", "2026-03-02-b"]] {
        let path = format!("specs/{one}/spec.md");
        let plan = plan.clone().with(&path, "").with(&format!("specs/{other}/spec.md"), "");
        assert_eq!(notes(&plan.looking_at(&path)), NONE);
    }
}
