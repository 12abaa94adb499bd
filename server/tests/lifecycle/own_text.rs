//! Counts, dates, tags and boxes are rewritten only where they are surely the plan's own.

use indoc::{formatdoc, indoc};

use super::{NONE, plan};
use crate::model::Verb;

/// A plan of one task with this marker, below `text`.
fn below(text: &str, marker: char) -> String {
    formatdoc! {"
        {text}

        - [{marker}] A
    "}
}

#[track_caller]
fn assert_untouched(text: &str) {
    let fixture = plan(&below(text, ' '));
    assert_eq!(fixture.marked("statistics-drift"), NONE, "{text}");
    assert_eq!(fixture.fixed(), fixture.text());
    assert_eq!(fixture.verb("A", Verb::DONE), Ok(below(text, 'x')));
}

#[track_caller]
fn assert_done_updates(before: &str, after: &str) {
    assert_eq!(plan(&below(before, ' ')).verb("A", Verb::DONE), Ok(below(after, 'x')));
}

#[test]
fn a_fraction_in_a_phases_name_is_no_counter() {
    assert_untouched("## Phase 1: 24/7 complete coverage");
    assert_untouched("## Phase 1: 24/7 complete");
    assert_untouched("## Phase 1: Support (24/7 complete coverage)");
    assert_untouched("## Phase 1: 2/3 done right");
    assert_untouched("## Phase 1: Get HTTP 1/2 done");
    assert_untouched("## Phase 1: Show 3/9 tasks complete");
    assert_untouched("## Phase 1: Show (3/9 tasks complete) in the header");
    assert_untouched("## Phase 1: Show `(3/9 tasks complete)`");
    assert_untouched("## Phase 1 — 1/2 completeness check");
}

#[test]
fn a_counter_that_is_set_off_is_kept_true() {
    assert_done_updates("## Phase 1 (0/1 tasks complete)", "## Phase 1 (1/1 tasks complete)");
    assert_done_updates("## Phase 1 (9/7 tasks completed) ✅", "## Phase 1 (1/1 tasks completed) ✅");
    assert_done_updates("## Phase 1 [0/1 done, 0 skipped]", "## Phase 1 [1/1 done, 0 skipped]");
    assert_done_updates("## Phase 1 — 0/1 done (0%)", "## Phase 1 — 1/1 done (100%)");
    assert_done_updates("## Phase 1 (0/1 done) — CI/CD", "## Phase 1 (1/1 done) — CI/CD");
    assert_done_updates(
        "## Phase 1: 24/7 complete coverage (0/1 tasks complete)",
        "## Phase 1: 24/7 complete coverage (1/1 tasks complete)",
    );
}

#[test]
fn a_table_of_hours_or_orders_is_no_statistics() {
    assert_untouched(indoc! {"
        | Status | Hours |
        |---|---|
        | Completed | 40 |"});
    assert_untouched(indoc! {"
        | Status | Count |
        |---|---|
        | Completed | 1200 |
        | Refunded | 3 |"});
    assert_untouched(indoc! {"
        | Metric | Count |
        |---|---|
        | Completed (last sprint) | 12 |
        | Total (hours) | 80 |"});
}

#[test]
fn a_table_under_another_subject_is_no_statistics() {
    assert_untouched(indoc! {"
        ## The previous release

        | Metric | Count |
        |---|---|
        | Total Tasks | 40 |
        | Completed | 38 |"});
}

#[test]
fn a_table_in_one_of_several_milestones_does_not_count_the_plan() {
    let text = indoc! {"
        ## Storage
        ### Summary
        | Total Tasks | 1 |

        - [ ] A
        ## Search
        - [ ] B
    "};
    assert_eq!(plan(text).fixed(), text);
}

#[test]
fn statistics_may_close_the_file_and_have_further_rows() {
    let with_completed = |count: usize| {
        formatdoc! {"
            ## Phase 1
            - [x] A
            ## 📊 Task Statistics

            | Metric | Count |
            |---|---|
            | Total Tasks | 1 |
            | Completed | {count} |
            | Reviewers | 2 |
        "}
    };
    assert_eq!(plan(&with_completed(0)).fixed(), with_completed(1));
}

#[test]
fn the_counter_of_a_phase_whose_tasks_are_gone_is_reported_and_not_fixed_unseen() {
    let fixture = plan(indoc! {"
        ## Phase 1 (5/5 tasks complete)
        See the archive.
        ## Phase 2
        - [ ] A
    "});
    assert_eq!(fixture.marked("statistics-drift"), ["5"]);
    assert_eq!(fixture.fixed(), fixture.text());
}

#[test]
fn a_date_in_a_sentence_or_about_something_else_is_no_stamp() {
    assert_untouched("Last updated 2026-01-05, the old importer still reads CSV.");
    assert_untouched("Last Updated: 2026-01-05 by Ann");
    assert_untouched("Last Updated: 2026-01-05 10:30");
    assert_untouched(indoc! {"
        The vendor's price list was
        last updated 2026-01-05."});
    assert_untouched(indoc! {"
        ## The vendor's price list
        Last updated: 2026-01-05"});
}

#[test]
fn a_stamp_on_its_own_line_gets_todays_date() {
    assert_done_updates("**Last Updated**: 2026-01-05", "**Last Updated**: 2026-03-02");
    assert_done_updates("> _Last updated: 2026-01-05_", "> _Last updated: 2026-03-02_");
    assert_done_updates(
        "<!-- Last Updated: 2026-01-05 (draft) -->",
        "<!-- Last Updated: 2026-03-02 (draft) -->",
    );
}

/// The task with this text after its priority is set to P0 and its effort to L.
fn retagged(text: &str) -> String {
    let prioritised = plan(&format!("- [ ] {text}")).verb(":1", Verb::Priority(0)).unwrap();
    let sized = plan(&prioritised).verb(":1", Verb::set("effort", "L")).unwrap();
    sized.strip_prefix("- [ ] ").unwrap().to_owned()
}

#[test]
fn a_tag_inside_a_title_is_part_of_it() {
    for title in [
        "Offer size [M] to [P1] customers",
        "**Offer size [M]**",
        "**Explain `[P1]`**",
        "Explain the `[P1]` and `[M]` tags",
        "Parse `sizes [M]`",
        "Parse \"[P1]\"",
    ] {
        assert_eq!(retagged(title), format!("{title} `[P0]` `[L]`"));
    }
}

#[test]
fn a_tag_inside_a_title_neither_cuts_it_nor_is_checked() {
    let fixture = plan("- [ ] **Offer size [XS] to [P5] customers** `[P1]`");
    assert_eq!(fixture.next(), ["Offer size [XS] to [P5] customers"]);
    assert_eq!(fixture.marked("invalid-tag"), NONE);
}

#[test]
fn tags_at_either_end_of_a_title_are_replaced() {
    for (before, after) in [
        ("A [P1] [M]", "A [P0] [L]"),
        ("[P1] A `[M]`", "[P0] A `[L]`"),
        ("**A [P1] [M]**", "**A [P0] [L]**"),
        ("A **[P1]** **[M]**", "A **[P0]** **[L]**"),
        ("A `[P1] [M]` ✅", "A `[P0] [L]` ✅"),
        ("**A** `[P1]` `[M]` — was [S]", "**A** `[P0]` `[L]` — was [S]"),
        ("**[M] is too small** `[P1]` `[S]`", "**[M] is too small** `[P0]` `[L]`"),
        ("**A** `[P1]` for now", "**A** `[P0]` for now `[L]`"),
    ] {
        assert_eq!(retagged(before), after);
    }
}

#[test]
fn brackets_that_may_be_a_link_or_code_are_not_fixed_unseen() {
    let fixture = plan(indoc! {"
        - [ ] A
          - [x][spec] has the details
          - [] is returned for no hits
        - [~]/.config holds the settings
    "});
    assert_eq!(fixture.fixed(), fixture.text());
}

#[test]
fn a_box_that_lacks_a_space_is_fixed() {
    let before = indoc! {"
        -[ ] A
        - [x]B
        - [] C
    "};
    let after = indoc! {"
        - [ ] A
        - [x] B
        - [ ] C
    "};
    assert_eq!(plan(before).fixed(), after);
}
