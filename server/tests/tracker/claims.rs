use indoc::indoc;

use super::{NOTHING, after, offers, refusal, tracker};
use crate::model::Verb;
use crate::tests::fixture::Fixture;

const HELD_BY_RIVAL: &str = indoc! {"
    - [ ] [CLAIMED:rival:2026-03-02T06:01] a$0
      - [ ] b
"};

const HELD_BY_ME: &str = indoc! {"
    - [ ] [CLAIMED:me:2026-03-02T10:00+00:00] a
      - [ ] b
"};

fn take_from(owner: &'static str, text: &str) -> Result<String, String> {
    let mut fixture = tracker(text);
    fixture.take_from = Some(owner);
    fixture.verb(":1", Verb::Claim)
}

#[test]
fn a_fresh_claim_keeps_others_off_the_item_and_its_sub_items() {
    let fixture = tracker(HELD_BY_RIVAL);
    for title in ["Claim", "Refresh claim", "Release claim", "Take over"] {
        assert!(!offers(&fixture, title), "{title}");
    }
    assert_eq!(refusal(HELD_BY_RIVAL, "b", Verb::Claim), "“a” is claimed by rival until 2026-03-02 10:01");
    assert!(refusal(HELD_BY_RIVAL, "a", Verb::Release).contains("only its holder"));
    assert!(fixture.hover().unwrap().contains("claimed by rival until 2026-03-02 10:01 (1 min left)"));
}

#[test]
fn a_fresh_claim_is_taken_only_from_its_named_holder() {
    assert!(take_from("other", HELD_BY_RIVAL).unwrap_err().contains("claimed by rival"));
    assert_eq!(take_from("rival", HELD_BY_RIVAL).unwrap(), HELD_BY_ME);
}

#[test]
fn a_lapsed_claim_is_reported_and_can_be_taken_over() {
    let fixture = tracker(indoc! {"
        - [ ] [CLAIMED:rival:2026-03-02T06:00] a$0
          - [ ] b
    "});
    assert_eq!(fixture.marked("stale-claim"), ["[CLAIMED:rival:2026-03-02T06:00]"]);
    assert_eq!(fixture.after("Take over"), HELD_BY_ME);
}

#[test]
fn its_holder_can_refresh_a_claim() {
    let fixture = tracker(indoc! {"
        - [ ] [CLAIMED:me:2026-03-02T09:00] a$0
          - [ ] b
    "});
    assert_eq!(fixture.after("Refresh claim"), HELD_BY_ME);
}

#[test]
fn an_external_item_cannot_be_claimed() {
    assert!(refusal("- [BLOCKED] a\n", "a", Verb::Claim).contains("waits on someone else"));
}

#[test]
fn a_claim_goes_when_an_item_is_done_or_external() {
    let fixture = tracker("- [ ] [CLAIMED:me:2026-03-02T09:00] a$0\n");
    assert_eq!(fixture.after("Mark done"), "- [x] a\n");
    assert_eq!(fixture.after("Block as external"), "- [BLOCKED:P2:external] a\n");
    assert_eq!(
        fixture.after("Block as selfable"),
        "- [BLOCKED:P2:selfable] [CLAIMED:me:2026-03-02T09:00] a\n"
    );
}

#[test]
fn malformed_and_doubled_claims_are_invalid() {
    let fixture = tracker(indoc! {"
        - [ ] [CLAIMED:me] a
        - [ ] [CLAIMED:a:2026-03-02T09:00] [CLAIMED:b:2026-03-02T09:00] b
        - [BLOCKED:P1:external] [CLAIMED:c:2026-02-30T09:00] c
    "});
    assert_eq!(
        fixture.marked("invalid-claim"),
        ["[CLAIMED:me]", "[CLAIMED:b:2026-03-02T09:00]", "[CLAIMED:c:2026-02-30T09:00]"]
    );
}

fn with_rival_on_disk(buffer: &str) -> Fixture {
    tracker(buffer).as_buffer("- [ ] a\n", "- [ ] [CLAIMED:rival:2026-03-02T09:59] a\n")
}

#[test]
fn a_rival_on_disk_is_seen_from_the_buffer() {
    assert!(!offers(&with_rival_on_disk("- [ ] a$0\n"), "Claim"));
    let messages = with_rival_on_disk("- [ ] [CLAIMED:me:2026-03-02T09:58] a\n").messages("invalid-claim");
    assert!(messages[0].contains("claimed by rival"));
    assert_eq!(with_rival_on_disk("- [ ] [CLAIMED:rival:2026-03-02T09:59] a\n").findings(), NOTHING);
}

fn with_glued_title(marker: &str) -> Fixture {
    tracker(&format!("- {marker} [CLAIMED:me:2026-03-02T09:15](a) b$0\n"))
}

#[test]
fn a_claim_goes_without_the_title_that_is_glued_to_it() {
    assert_eq!(with_glued_title("[ ]").after("Release claim"), "- [ ](a) b\n");
    assert_eq!(with_glued_title("[]").after("Release claim"), "- [] (a) b\n");
    assert_eq!(with_glued_title("[~]").after("Release claim"), "- [~] (a) b\n");
    assert_eq!(with_glued_title("[ ]").after("Block as external"), "- [BLOCKED:P2:external] (a) b\n");
}

#[test]
fn a_claim_that_is_not_closed_takes_no_title_with_it() {
    let fixture = tracker("- [ ] [CLAIMED:me Retry [uploads] now$0\n");
    assert_eq!(
        fixture.after("Block as external"),
        "- [BLOCKED:P2:external] [CLAIMED:me Retry [uploads] now\n"
    );
}

#[test]
fn a_claim_from_the_future_does_not_hold() {
    let text = "- [ ] [CLAIMED:ann:2099-01-01T00:00] a\n";
    assert_eq!(tracker(text).next(), ["a"]);
    assert_eq!(tracker(text).marked("invalid-claim"), ["[CLAIMED:ann:2099-01-01T00:00]"]);
    assert_eq!(after(text, "a", &[Verb::Claim]), "- [ ] [CLAIMED:me:2026-03-02T10:00+00:00] a\n");
}

#[test]
fn a_claim_from_another_time_zone_or_a_fast_clock_holds() {
    let fixture = tracker(indoc! {"
        - [ ] [CLAIMED:ann:2026-03-02T10:05] fast clock
        - [ ] [CLAIMED:ann:2026-03-03T00:30] furthest zone
        - [ ] [CLAIMED:ann:2026-03-03T01:01] nowhere yet
    "});
    assert_eq!(fixture.next(), ["nowhere yet"]);
}

#[test]
fn an_offset_says_when_a_claim_was_made() {
    let fixture = tracker(indoc! {"
        - [ ] [CLAIMED:ann:2026-03-02T01:30-08:00] half an hour ago
        - [ ] [CLAIMED:ann:2026-03-02T14:00+09:00] five hours ago
        - [ ] [CLAIMED:ann:2026-03-02T09:00Z] an hour ago
        - [ ] [CLAIMED:ann:2026-03-02T12:00+00:00] in two hours
        - [ ] [CLAIMED:ann:2026-03-02T09:00+1] no offset
    "});
    assert_eq!(fixture.next(), ["five hours ago", "in two hours"]);
    assert_eq!(
        fixture.marked("invalid-claim"),
        ["[CLAIMED:ann:2026-03-02T12:00+00:00]", "[CLAIMED:ann:2026-03-02T09:00+1]"]
    );
}

#[test]
fn only_its_holder_blocks_or_skips_a_claimed_item() {
    let block = Verb::Block { note: None, priority: None, waits_on: None };
    for verb in [block, Verb::Skip { note: "no".into() }] {
        assert!(refusal(HELD_BY_RIVAL, "a", verb).ends_with("pass --take-from rival"));
    }
}

#[test]
fn a_claim_in_place_of_the_box_holds() {
    assert!(refusal("- [CLAIMED:ann:2026-03-02T09:00] a\n", ":1", Verb::Claim).contains("claimed by ann"));
    assert!(refusal("- [CLAIMED: Ann] a\n", ":1", Verb::Claim).contains("CLAIMED: Ann"));
}

const IN_WORDS: &str = "- [ ] [CLAIMED: Ann is on it] a$0\n";

#[test]
fn an_item_that_is_claimed_in_words_is_not_offered() {
    let fixture = tracker(IN_WORDS);
    assert_eq!(fixture.next(), NOTHING);
    assert!(!offers(&fixture, "Claim"));
    assert_eq!(fixture.status().reason, "“a” is marked “CLAIMED: Ann is on it”");
    assert!(refusal(IN_WORDS, ":1", Verb::Claim).contains("--take-from"));
    assert!(take_from("An", IN_WORDS).unwrap_err().contains("--take-from"));
}

#[test]
fn a_claim_in_words_holds_however_it_is_written() {
    let long = format!("[CLAIMED: {}]", "Ann is on it. ".repeat(20));
    for claim in ["[CLAIMED]", "[claimed by Ann]", "[CLAIMED: see [1]]", &long] {
        assert_eq!(tracker(&format!("- [ ] {claim} a\n")).next(), NOTHING, "{claim}");
    }
}

#[test]
fn the_words_of_a_claim_outlive_it() {
    let fixture = tracker(IN_WORDS);
    assert_eq!(fixture.after("Mark done"), "- [x] a (CLAIMED: Ann is on it)\n");
    assert_eq!(fixture.after("Release claim"), "- [ ] a (CLAIMED: Ann is on it)\n");
    assert_eq!(fixture.after("Block as external"), "- [BLOCKED:P2:external] a (CLAIMED: Ann is on it)\n");
    assert_eq!(fixture.after("Block as selfable"), "- [BLOCKED:P2:selfable] [CLAIMED: Ann is on it] a\n");
    assert_eq!(
        after(IN_WORDS, ":1", &[Verb::Skip { note: String::new() }]),
        "- [-] a (CLAIMED: Ann is on it)\n"
    );
    assert_eq!(
        take_from("ann", IN_WORDS).unwrap(),
        "- [ ] [CLAIMED:me:2026-03-02T10:00+00:00] a (CLAIMED: Ann is on it)\n"
    );
    assert_eq!(after("- [CLAIMED: Ann] a\n", ":1", &[Verb::DONE]), "- [x] a (CLAIMED: Ann)\n");
}

#[test]
fn a_title_may_start_with_the_word_claimed() {
    let fixture = tracker("- [ ] [Claimed rewards] page$0\n");
    assert_eq!(fixture.next(), ["[Claimed rewards] page"]);
    assert_eq!(fixture.after("Mark done"), "- [x] [Claimed rewards] page\n");
}
