//! The writer's words in and around a marker outlive the edits to it.

use indoc::indoc;

use super::{after, tracker};
use crate::model::Verb;
use crate::tests::fixture::file;

#[test]
fn the_words_in_a_blocked_tag_become_a_remark() {
    assert_eq!(after("- [BLOCKED: vendor] a\n", "a", &[Verb::DONE]), "- [x] a (vendor)\n");
    assert_eq!(
        tracker("- [BLOCKED: needs an API key] a$0\n").after("Change to"),
        "- [BLOCKED:P2:external] a (needs an API key)\n"
    );
}

#[test]
fn a_title_may_start_with_the_word_blocked() {
    assert_eq!(after("- [ ] [Blocked users] a\n", ":1", &[Verb::DONE]), "- [x] [Blocked users] a\n");
}

#[test]
fn the_words_in_an_unknown_marker_become_a_remark() {
    let fixture = tracker("- [WIP: ask first] a$0\n");
    assert_eq!(fixture.after("Change to [ ]"), "- [ ] a (ask first)\n");
    assert_eq!(fixture.after("Claim"), "- [ ] [CLAIMED:me:2026-03-02T10:00+00:00] a (ask first)\n");
    assert_eq!(fixture.after("Mark done"), "- [x] a (ask first)\n");
    assert_eq!(file("tasks.md", "- [BLOCKED: no key] a$0\n").after("Mark done"), "- [x] a (no key)\n");
}

fn reopened(tag: &str) -> String {
    after(&format!("- {tag} a"), ":1", &[Verb::Reopen])
}

#[test]
fn a_short_word_or_one_like_a_reason_is_a_remark_too() {
    assert_eq!(reopened("[BLOCKED:P1:QA]"), "- [ ] a (QA)");
    assert_eq!(reopened("[BLOCKED:P1:internal]"), "- [ ] a (internal)");
    assert_eq!(reopened("[BLOCKED:P1:external:#4]"), "- [ ] a (#4)");
}

#[test]
fn a_word_that_is_one_letter_from_a_reason_is_a_remark_too() {
    assert_eq!(reopened("[BLOCKED: eternal]"), "- [ ] a (eternal)");
    assert_eq!(reopened("[BLOCKED:P1:sellable]"), "- [ ] a (sellable)");
}

#[test]
fn a_priority_and_a_reason_are_no_remark_however_they_are_spaced() {
    assert_eq!(reopened("[BLOCKED P7, External]"), "- [ ] a");
    let block = Verb::Block { note: None, priority: None, waits_on: None };
    assert_eq!(after("- [BLOCKED\u{a0}P1:external] a", ":1", &[block]), "- [BLOCKED:P1:external] a");
}

#[test]
fn a_claim_between_two_words_leaves_them_apart() {
    assert_eq!(after("- [ ] a[CLAIMED:me:2026-03-02T09:15]b", ":1", &[Verb::Release]), "- [ ] a b");
}

#[test]
fn a_new_priority_removes_no_claim() {
    const CLAIM: &str = "[CLAIMED:me:2026-03-02T09:15]";
    let ranked = |line: String| after(&line, ":1", &[Verb::Priority(0)]);
    assert_eq!(ranked(format!("- [BLOCKED] {CLAIM} a")), format!("- [BLOCKED:P0:external] {CLAIM} a"));
    assert_eq!(ranked(format!("- {CLAIM} a")), format!("- [BLOCKED:P0:selfable] {CLAIM} a"));
}

#[test]
fn a_deliverable_in_words_becomes_a_remark() {
    let draft = |value: &str| {
        format!("## Plan Drafts\n- [BLOCKED:P3:selfable] a\n  - **Expected deliverable**: {value}\n")
    };
    let changed = |value: &str| tracker(&draft(&format!("$0{value}"))).after("Change to plan");
    assert_eq!(changed("a memo on caching"), draft("plan (a memo on caching)"));
    assert_eq!(changed("paln"), draft("plan"));
}

#[test]
fn remarks_and_notes_go_behind_the_last_line_of_a_title() {
    let before = indoc! {"
        ## Progress
        - [BLOCKED:P1:QA] Reject blank names and
          trim the rest
    "};
    let done = indoc! {"
        ## Progress
        - [x] Reject blank names and
          trim the rest (QA) (2026-03-02 10:00 completed: me)
    "};
    let reopened = indoc! {"
        ## Progress
        - [ ] Reject blank names and
          trim the rest (QA)
    "};
    assert_eq!(after(before, ":2", &[Verb::DONE]), done);
    assert_eq!(after(done, ":2", &[Verb::Reopen]), reopened);
}

fn block(note: &str) -> Verb {
    Verb::Block { note: Some(note.into()), priority: None, waits_on: None }
}

#[test]
fn only_the_present_reason_reads_as_blocked() {
    let blocked_again = indoc! {"
        - [BLOCKED:P2:external] a
          - Was blocked: no key
          - Blocked: no server
    "};
    let done = indoc! {"
        - [x] a
          - Was blocked: no key
          - Was blocked: no server
    "};
    assert_eq!(after("- [ ] a\n", ":1", &[block("no key"), Verb::Reopen, block("no server")]), blocked_again);
    assert_eq!(after(blocked_again, ":1", &[Verb::DONE]), done);
}

#[test]
fn a_note_below_an_html_block_is_a_bullet() {
    let before = indoc! {"
        - [ ] a
          <details>
          A log
          </details>
    "};
    let expected = indoc! {"
        - [BLOCKED:P2:external] a
          <details>
          A log
          </details>

          - Blocked: no key
    "};
    assert_eq!(after(before, ":1", &[block("no key")]), expected);
}

#[test]
fn a_note_is_added_once_even_if_another_starts_like_it() {
    let expected = indoc! {"
        - [BLOCKED:P2:external] a
          - Blocked: key rotation
          - Blocked: key
    "};
    assert_eq!(after("- [ ] a\n", ":1", &[block("key rotation"), block("key"), block("key")]), expected);
}

#[test]
fn removing_a_claim_keeps_its_words() {
    let removed = |line| tracker(line).after("Remove the claim");
    assert_eq!(removed("- [ ] [CLAIMED: Ann is on it] a$0\n"), "- [ ] a (CLAIMED: Ann is on it)\n");
    assert_eq!(removed("- [x] [CLAIMED:ann:2026-03-02T09:00] a$0\n"), "- [x] a\n");
}
