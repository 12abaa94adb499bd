//! Tells an id that is a bare number from a version, a quantity or the number of a section.

use super::{Context, Meaning};
use crate::text::words::{is_any_word, pattern};

const WORDS_BEFORE_IDS: [&str; 12] = [
    "task", "tasks", "step", "steps", "after", "before", "then", "and", "see", "needs", "requires", "blocks",
];
/// These have numbers of their own.
const NUMBERED_THINGS: [&str; 14] = [
    "version",
    "release",
    "section",
    "chapter",
    "figure",
    "table",
    "phase",
    "wave",
    "requirement",
    "req",
    "criterion",
    "criteria",
    "property",
    "validate",
];
const UNITS: [&str; 14] = [
    "times", "ms", "s", "seconds", "minutes", "hours", "days", "weeks", "months", "KB", "MB", "GB", "px", "x",
];

pub fn is_number(mention: &str) -> bool {
    mention.starts_with(|c: char| c.is_ascii_digit())
}

pub fn leads_to_id(word: &str) -> bool {
    is_any_word(word, &WORDS_BEFORE_IDS)
}

/// A version, as in `TLS 1.2`, or a quantity, as in `retry the task 3 times`, is no id.
pub fn meaning(context: &Context) -> Meaning {
    if !is_number(context.mention) {
        return Meaning::Own;
    }
    let word_after = context.after.strip_prefix(' ').unwrap_or_default().split(is_no_letter).next();
    if context.after.starts_with(['%', '+']) || word_after.is_some_and(|word| UNITS.contains(&word)) {
        return Meaning::Other;
    }
    let before = context.before.strip_suffix(' ').unwrap_or_default();
    let word = before.rsplit(is_no_letter).next().unwrap_or_default();
    let has_inner_capital = word.chars().skip(1).any(char::is_uppercase);
    if word == "version" || (has_inner_capital && !leads_to_id(word)) {
        return Meaning::Other;
    }
    if !word.starts_with(char::is_uppercase) || leads_to_id(word) {
        return Meaning::Own;
    }
    // The first word of a sentence has a capital too, so `Once 1.2` can't be told from `Python 1.2`.
    let earlier = before[..before.len() - word.len()].trim_end();
    let is_within_sentence = earlier.ends_with(|c: char| c.is_lowercase() || c == ',');
    if is_within_sentence { Meaning::Other } else { Meaning::Unsure }
}

/// Whether a number may be an id even if nothing calls it a task.
pub fn may_be_id(context: &Context, is_in_code: bool) -> bool {
    let Context { before, mention, after } = *context;
    if pattern!(r"(?i-u:task|item)s?[ #:_*`-]*$").is_match(before) {
        return true;
    }
    let numbers_a_heading = pattern!(r"^ *#+[ *]+$").is_match(before);
    let is_amount = before.ends_with(['$', '^', '~', '=', '@']) || before.ends_with('§');
    if is_in_code || numbers_a_heading || is_amount || follows_numbered_thing(before) {
        return false;
    }
    // Whole numbers are everywhere, so one counts only where the sentence waits for it.
    let is_awaited =
        pattern!(r"(?-u:\b)(?i-u:after|before|once|until|needs|requires|blocks|depends on|blocked by) #?$");
    let counts_nothing =
        pattern!(r"^(?:[,;:)\r\n]|\.(?:\s|$)|$| (?:is|are|and|or|has|was|lands|ends)(?-u:\b))");
    mention.contains('.')
        || (is_awaited.is_match(before) && counts_nothing.is_match(after))
        || pattern!(r"^ is (?:done|complete|finished|merged)").is_match(after)
}

/// `Section `, or `_Requirements: 1.1, `.
fn follows_numbered_thing(before: &str) -> bool {
    let last_word = pattern!(r"([A-Za-z]+)[*_:. ]*(?:[0-9][0-9a-z.]*(?:,? and |, ?| ?[–-] ?))*$");
    let Some(found) = last_word.captures(before) else { return false };
    is_any_word(found[1].trim_end_matches('s'), &NUMBERED_THINGS)
}

fn is_no_letter(c: char) -> bool {
    !c.is_alphabetic()
}
