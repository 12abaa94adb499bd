//! `/ac:plan` plans.

mod editing;
mod rules;
mod stages;

use indoc::formatdoc;

use super::fixture::{Fixture, file};

const PATH: &str = ".ac/plans/p/plan.md";
const NONE: [&str; 0] = [];

/// A sound step. The fence in its description holds no field.
fn step(marker: char, number: u32, files: &str) -> String {
    formatdoc! {"
        - [{marker}] **Step {number}**: Do it
            - **Type**: code
            - **Tier**: junior-high
            - **Why this tier**: rule-none: small
            - **Files**:
              - {files}
            - **Description**: First
              ```
              Tier: none
              ```
            - **References**: none
            - **Done when**: a
            - **QA**: b
            - **Must NOT**:
    "}
}

/// A plan whose headers say that it has two steps in one wave.
fn plan_with(steps: &str) -> Fixture {
    let text = formatdoc! {"
        # Plan: P
        **Steps**: 2 | **Waves**: 1
        **Generated**: 2026-03-02
        **Codebase State**: legacy
        **Complexity**: Standard
        ## Steps
        ### Wave 1
        {steps}"};
    file(PATH, &text)
}

fn plan(first_marker: char, second_marker: char) -> Fixture {
    plan_with(&(step(first_marker, 1, "`src/a.rs`") + &step(second_marker, 2, "src/b.rs (new)")))
}
