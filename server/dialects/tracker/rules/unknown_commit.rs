use std::ops::RangeInclusive;

use super::{TRACKER, open_items};
use crate::dialects::tracker::{Tracker, TrackerCx};
use crate::model::{DialectRule, GitQuestion, Report, Severity};
use crate::text::SpanOf;
use crate::text::words::is_any_word;

pub static RULE: DialectRule<Tracker> = DialectRule {
    name: "unknown-commit",
    severity: Severity::Info,
    explanation: "An open item cites a commit that the repository lacks. It was rebased away, or never \
        pushed. Dates, versions and UUIDs are not taken for commits, and nothing is reported in a shallow \
        clone.",
    example_in: TRACKER,
    bad: "## Progress\n- [ ] Revert commit 4f9c2e1\n",
    good: "## Progress\n- [ ] Revert the change to the size limit\n",
    check,
};

const WORDS_BEFORE_OTHER_IDS: [&str; 9] =
    ["session", "id", "owner", "completed", "token", "key", "checksum", "container", "by"];

const SHORT_HASH_LENGTHS: RangeInclusive<usize> = 7..=12;
const FULL_HASH_LENGTH: usize = 40;

fn check(cx: &TrackerCx, report: &mut Report) {
    for task in open_items(cx) {
        let text = &cx.text[cx.task(task).title.start..cx.task(task).span.end];
        let mut previous = "";
        for word in text.split_ascii_whitespace().map(without_punctuation) {
            if is_commit(word, previous) && is_unknown(cx, word) {
                let message = format!("The repository has no commit `{word}`; fetch it or correct the hash");
                report.add(cx.text.span_of(word), message);
            }
            previous = word;
        }
    }
}

/// The signs of colours, paths and ids stay, so that those are not taken for hashes.
fn without_punctuation(word: &str) -> &str {
    word.trim_matches(|c: char| c.is_ascii_punctuation() && !"#/-_".contains(c))
}

fn is_commit(word: &str, previous: &str) -> bool {
    let has_hash_length = SHORT_HASH_LENGTHS.contains(&word.len()) || word.len() == FULL_HASH_LENGTH;
    if !has_hash_length || !word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f')) {
        return false;
    }
    if is_any_word(previous, &["commit", "sha"]) {
        return true;
    }
    let has_digit = word.contains(|c: char| c.is_ascii_digit());
    let has_letter = word.contains(|c: char| c.is_ascii_alphabetic());
    has_digit && has_letter && word != "ed25519" && !is_any_word(previous, &WORDS_BEFORE_OTHER_IDS)
}

fn is_unknown(cx: &TrackerCx, hash: &str) -> bool {
    cx.facts.files.ask_git(&cx.place.main, GitQuestion::LacksCommit(hash.to_owned())).is_some()
}
