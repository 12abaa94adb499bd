use indoc::{formatdoc, indoc};

use super::{after, tracker};
use crate::model::Verb;

fn chore(period: &str, last_run: &str) -> String {
    formatdoc! {"
        ## Progress
        (none)
        ## REPEAT
        - [REPEAT] Rotate
          - period: {period}
          - last run: {last_run}
    "}
}

fn is_due(period: &str, last_run: &str) -> bool {
    !tracker(&chore(period, last_run)).marked("repeat-due").is_empty()
}

#[test]
fn a_chore_is_due_once_its_period_has_passed() {
    assert!(is_due("12h", "2026-03-01 22:00"));
    assert!(is_due("daily", "2026-03-01"));
    assert!(is_due("3d", "2026-02-27"));
    assert!(is_due("2w", "2026-02-16"));
    assert!(is_due("monthly", "never"));
}

#[test]
fn a_chore_is_not_due_within_its_period() {
    assert!(!is_due("12h", "2026-03-01 22:01"));
    assert!(!is_due("daily", "2026-03-02"));
    assert!(!is_due("3d", "2026-02-28"));
    assert!(!is_due("2w", "2026-02-17"));
    assert!(!is_due("monthly", "2026-02-03"));
}

#[track_caller]
fn assert_stamped(last_run: &str, expected: &str) {
    assert_eq!(after(&chore("3d", last_run), "Rotate", &[Verb::DONE]), chore("3d", expected));
    assert!(!is_due("3d", expected));
}

#[test]
fn a_stamp_replaces_a_date_or_a_word_in_place_of_one() {
    let words = ["", "never", "(none)", "_(none)_", "*never*", "TBD", "n/a", "—", "?", "yesterday"];
    for last_run in words.into_iter().chain(["2026-01-05", "2026-01-05T09:00:30Z"]) {
        assert_stamped(last_run, "2026-03-02 10:00");
    }
}

#[test]
fn a_stamp_keeps_the_words_around_it_apart() {
    assert_stamped("2026-01-05 by Ann", "2026-03-02 10:00 by Ann");
    assert_stamped("never (ask Ann)", "2026-03-02 10:00 (ask Ann)");
    assert_stamped("(ask Ann)", "2026-03-02 10:00 (ask Ann)");
    assert_stamped("`TBD`", "`2026-03-02 10:00`");
    assert_stamped("never on staging", "2026-03-02 10:00; was: never on staging");
    assert_stamped("5 March", "2026-03-02 10:00; was: 5 March");
}

#[test]
fn a_field_in_the_title_is_stamped() {
    assert_eq!(
        after("- [REPEAT] Rotate (period: 3d, last run: none)\n", "Rotate", &[Verb::DONE]),
        "- [REPEAT] Rotate (period: 3d, last run: 2026-03-02 10:00)\n"
    );
}

#[test]
fn a_sentence_or_an_example_is_not_stamped() {
    let before = indoc! {"
        - [REPEAT] Compare with the last run: 2026-01-05
          ```
          last run: never
          ```
    "};
    let expected = indoc! {"
        - [REPEAT] Compare with the last run: 2026-01-05
          ```
          last run: never
          ```
          - **last run**: 2026-03-02 10:00
    "};
    assert_eq!(after(before, ":1", &[Verb::DONE]), expected);
}
