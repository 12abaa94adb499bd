use indoc::indoc;

use super::PATH;
use crate::tests::fixture::file;

const STEP: &str = indoc! {"
    - [ ] **Step 1**: Do it$0
        - **Tier**: junior-high
"};

#[test]
fn a_step_is_marked_done() {
    let after = indoc! {"
        - [x] **Step 1**: Do it
            - **Tier**: junior-high
    "};
    assert_eq!(file(PATH, STEP).after("Mark done"), after);
}

#[test]
fn a_tier_is_replaced() {
    let after = indoc! {"
        - [ ] **Step 1**: Do it
            - **Tier**: senior
    "};
    assert_eq!(file(PATH, STEP).after("Set tier senior"), after);
}

#[test]
fn text_below_an_empty_tier_is_not_taken_for_one() {
    let plan = file(PATH, &STEP.replace(" junior-high", "\n      <details>"));
    let refusal = plan.verb(":1", crate::model::Verb::set("tier", "senior")).unwrap_err();
    assert!(refusal.ends_with("is not a tier; set it by hand"), "{refusal}");
}
