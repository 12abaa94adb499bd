use indoc::indoc;

use super::{NONE, plan};

/// How each `unreferenced-requirement` message names its requirement.
fn unreferenced(tasks: &str) -> Vec<String> {
    let mut names = Vec::new();
    for message in plan(tasks).messages("unreferenced-requirement") {
        let (fault, _advice) = message.split_once(';').unwrap();
        names.push(fault.strip_prefix("No task lists ").unwrap().to_owned());
    }
    names
}

#[test]
fn a_range_and_all_gates_cover_their_requirements() {
    let tasks = indoc! {"
        - [ ] A
          - **Requirements**: FR-1–FR-3, all QG-N gates
    "};
    assert_eq!(unreferenced(tasks), NONE);
}

#[test]
fn a_range_may_end_in_a_bare_number() {
    let tasks = indoc! {"
        - [ ] A
          - **Requirements**: FR-1–2
    "};
    assert_eq!(unreferenced(tasks), ["FR-3 “Three”", "QG-1 “Gate”"]);
}

#[test]
fn a_reason_in_the_coverage_table_covers_a_requirement() {
    let tasks = indoc! {"
        - [ ] A
          - **Requirements**: FR-1, QG-1
        ## Requirements Coverage
        | FR-2 | — | Deferred to the next release |
        | FR-3 | — | Not covered |
    "};
    assert_eq!(unreferenced(tasks), ["FR-3 “Three”"]);
}

#[test]
fn a_label_is_unknown_only_where_the_prd_declares_others_of_its_kind() {
    let fixture = plan(indoc! {"
        - [ ] A
          - **Requirements**: FR-01, FR-9, RISK-4, US-1
    "});
    assert_eq!(fixture.marked("unknown-requirement"), ["FR-9"]);
}

#[test]
fn the_fixes_list_the_declared_labels_by_their_words_and_never_by_their_digits() {
    let prd = "- **FR-1**: Notes are indexed\n- **FR-2**: Search results are ranked by title\n";
    let citing =
        |title| plan(&format!("- [ ] {title}\n  - **Requirements**: FR-11$0\n")).beside("prd.md", prd);
    assert!(citing("Rank the search results").after("Change to").contains(": FR-2\n"));
    let labels =
        ["Change to FR-1 “Notes are indexed”", "Change to FR-2 “Search results are ranked by title”"];
    assert_eq!(citing("Export the notes").titles()[..2], labels);
}
