//! An item whose own words say that it is done.

use crate::model::done_words::{self, CHECK_MARKS};
use crate::syntax::Node;
use crate::text::words::{folded, has_listed_word, is_listed};

/// Behind such a verb a check mark is the result to expect.
const CHECKING_VERBS: &str = "verify confirm check ensure expect validate assert test run";

/// What says so on the first line of `item`, unless its sentence goes on below.
pub fn sign<'a>(text: &'a str, item: &Node, title_start: usize) -> Option<&'a str> {
    // A title has lost its bold marks, and a remark may stand behind its tags.
    let start = text[..title_start].trim_end_matches('*').len().clamp(item.text().start, item.text().end);
    let line = &text[start..item.text().end];
    if text[item.text().end..item.wrapped_text().end].trim_start().starts_with(char::is_lowercase) {
        return None;
    }
    match done_words::remark(line) {
        Some(word) if !done_words::may_mean_whole(line, word) => Some(word),
        _ => closing_mark(line),
    }
}

/// One in front is mostly an ornament, and several tick off the parts of a list.
fn closing_mark(line: &str) -> Option<&str> {
    let marked = line.trim_end_matches([' ', '*', '\u{fe0f}']);
    let before = marked.strip_suffix(CHECK_MARKS)?;
    let words = folded(before);
    let is_expected = words.split(' ').next().is_some_and(|verb| is_listed(verb, CHECKING_VERBS))
        || has_listed_word(before, "should pass passes works icon emoji checkmark");
    if words.is_empty() || is_expected || before.contains(CHECK_MARKS) || done_words::is_object(before) {
        return None;
    }
    Some(&marked[before.len()..])
}
