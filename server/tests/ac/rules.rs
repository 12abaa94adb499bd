use indoc::{formatdoc, indoc};

use super::{NONE, PATH, plan, plan_with, step};
use crate::tests::fixture::{Fixture, file};

fn with_header(header: &str) -> Fixture {
    let text = formatdoc! {"
        # Plan: P
        {header}
        - [ ] **Step 1**: Do it
    "};
    file(PATH, &text)
}

fn with_field(field: &str) -> Fixture {
    let text = formatdoc! {"
        - [ ] **Step 1**: Do it
            - {field}
    "};
    file(PATH, &text)
}

#[test]
fn a_sound_plan_lacks_only_its_other_sections() {
    assert_eq!(plan(' ', ' ').findings(), ["missing-section Plan: P"]);
}

#[test]
fn the_steps_header_is_the_number_of_steps() {
    assert_eq!(with_header("**Steps**: 3 | **Waves**: 1").marked("statistics-drift"), ["3"]);
    assert_eq!(with_header("**Steps**: two | **Waves**: 1").marked("invalid-field"), ["two"]);
}

#[test]
fn a_tier_is_known_or_left_from_the_template() {
    assert_eq!(with_field("**Tier**: mid").marked("invalid-field"), ["mid"]);
    assert_eq!(with_field("**Tier**: <tier>").marked("invalid-field"), NONE);
    assert_eq!(with_field("**Tier**: <tier>").marked("placeholder"), ["<tier>"]);
}

#[test]
fn a_missing_field_is_named() {
    let fixture = plan_with(indoc! {"
        - [ ] **Step 1**: Do it
            - **Type**: code
            - **Tier**: quick
            - **Files**: a.rs
            - **Description**: a
            - **Done when**: b
            - **Must NOT**: c
    "});
    assert_eq!(fixture.messages("missing-field"), ["Step 1 lacks `QA`; add what is missing"]);
}

#[test]
fn two_steps_have_two_ids() {
    let fixture = plan_with(&(step(' ', 1, "a.rs") + &step(' ', 1, "b.rs")));
    assert_eq!(fixture.marked("duplicate-task-id"), ["1"]);
}

#[test]
fn a_reference_exists() {
    assert_eq!(with_field("**References**: `src/c.rs:4`").marked("missing-path"), ["src/c.rs"]);
}

#[test]
fn no_tests_are_a_risk_to_accept() {
    assert_eq!(with_header("- **TDD**: none").marked("open-question"), ["none"]);
}

/// The overlaps of two steps that change these files, with `between` them.
fn overlaps(first: &str, between: &str, second: &str) -> Vec<String> {
    plan_with(&(step(' ', 1, first) + between + &step(' ', 2, second))).marked("wave-file-overlap")
}

#[test]
fn one_file_in_two_steps_of_a_wave_overlaps_however_it_is_written() {
    assert_eq!(overlaps("`src/a.rs`", "", "./src/a.rs"), ["./src/a.rs"]);
    assert_eq!(overlaps("Makefile", "", "`Makefile` (new)"), ["Makefile"]);
    assert_eq!(overlaps("`app/[id]/page.tsx`", "", "a.ts, app/[id]/page.tsx"), ["app/[id]/page.tsx"]);
}

#[test]
fn other_files_and_remarks_do_not_overlap() {
    assert_eq!(overlaps("app/[id]/page.tsx", "", "app/(shop)/page.tsx"), NONE);
    assert_eq!(overlaps("a.ts (Node.js, e.g. b.ts)", "", "b.ts (Node.js)"), NONE);
}

#[test]
fn steps_of_two_waves_do_not_overlap() {
    assert_eq!(overlaps("a.ts", "### Wave 1b\n", "a.ts"), NONE);
    assert_eq!(overlaps("a.ts", "### Final Wave\n", "a.ts"), NONE);
}

#[test]
fn steps_of_an_ordered_wave_do_not_overlap() {
    let text = indoc! {"
        ### Wave 1 (ordered track)
        - [ ] **Step 1**: Index
            - **Files**: src/a.rs
        - [ ] **Step 2**: Rank
            - **Files**: src/a.rs
    "};
    assert_eq!(file(PATH, text).marked("wave-file-overlap"), NONE);
}

#[test]
fn a_number_in_a_sentence_is_no_header_to_fix() {
    for sentence in ["Steps: 3 of them are risky", "Mind the | Steps: 9", "Steps: 2. Then ship."] {
        let fixture = with_header(sentence);
        assert_eq!(fixture.fixed(), fixture.text());
    }
    assert_eq!(with_header("**Steps**: 3 (all code)").fixed(), with_header("**Steps**: 1 (all code)").text());
}

#[test]
fn markup_as_a_title_is_no_placeholder() {
    for title in ["Return Vec<T>", "<div>", "<Button />", "<input type=\"text\">"] {
        assert_eq!(file(PATH, &format!("- [ ] **Step 1**: {title}")).marked("placeholder"), NONE, "{title}");
    }
}

#[test]
fn a_fault_that_many_steps_share_is_reported_once() {
    let step = indoc! {"
        - [ ] Do it
            - **Type**: code
            - **Tier**: mid
            - **References**: src/gone.rs
            - **Files**: src/a.rs
    "};
    let fixture = plan_with(&step.repeat(7));
    assert_eq!(fixture.marked("invalid-field"), ["mid"]);
    assert_eq!(fixture.marked("missing-field"), ["Do it"]);
    assert_eq!(fixture.marked("missing-path"), ["src/gone.rs"]);
    assert_eq!(fixture.marked("wave-file-overlap"), ["src/a.rs"]);
}

#[test]
fn a_wave_is_ordered_by_a_list_of_waves_or_a_table_of_needs() {
    let steps = "## Steps\n### Wave 3\n- [ ] **Step 1**: Add\n    - **Files**: src/cart.rs\n\
        - [ ] **Step 2**: Pay\n    - **Files**: src/cart.rs\n";
    let with = |strategy: &str| file(".ac/plans/cart/plan.md", &format!("{strategy}\n\n{steps}"));
    assert_eq!(with("Waves 2 and 3 are independent.").next(), ["Add", "Pay"]);
    for strategy in ["**Waves 2, 3 and 4 are ordered tracks.**", "| Step | Needs |\n|---|---|\n| 2 | 1 |"] {
        assert_eq!(with(strategy).next(), ["Add"], "{strategy}");
        assert!(with(strategy).marked("wave-file-overlap").is_empty(), "{strategy}");
    }
}
