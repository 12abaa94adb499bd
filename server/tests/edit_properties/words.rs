//! Which words a change loses. Numbers and ids are words too.

use rustc_hash::FxHashMap;

use super::changes::Change;
use crate::tests::fixture::Fixture;
use crate::text::Span;
use crate::text::words::pattern;

/// The words that the text has fewer of afterwards, apart from planls's notation and the change's subject.
pub fn lost(plan: &Fixture, change: &Change) -> Vec<String> {
    let mut kept: FxHashMap<&str, usize> = FxHashMap::default();
    for word in words(&change.after).chain(words(&change.archived)) {
        *kept.entry(word).or_default() += 1;
    }
    let mut lost = Vec::new();
    for word in words(&writers_own_text(plan, change)) {
        match kept.get_mut(word) {
            Some(count) if *count > 0 => *count -= 1,
            _ => lost.push(word.to_owned()),
        }
    }
    lost
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// The text with blanks in place of what an edit may rewrite.
fn writers_own_text(plan: &Fixture, change: &Change) -> String {
    let mut bytes = plan.text().as_bytes().to_vec();
    for span in notation(plan).iter().chain(&change.subject) {
        bytes[with_whole_words(plan.text(), *span).range()].fill(b' ');
    }
    String::from_utf8(bytes).expect("spans between characters")
}

fn notation(plan: &Fixture) -> Vec<Span> {
    let tags = [
        pattern!(r"(?i)\[\s*(.|WIP|DONE|X*[SML]|P[0-9]+)\s*\]|\[WIP:"),
        pattern!(r"(?i)\[BLOCKED|[:,\s]P[0-9]+"),
        // What a blocked item waits on, also with a slip.
        pattern!(r"(?i)[:,\s]((self|exte)[^\]:\n]{0,5}|[^\]:\n]{0,5}(able|rnal))"),
        pattern!(r"\[CLAIMED:[\w.-]+:[0-9T:+ -]+\]|\(@[^\s()]+\)"),
        pattern!(r"\([0-9: -]+ completed: \w+\)|[0-9-]{10}\s+[0-9:]{5}\s*—"),
        pattern!(r"\(none\)|\*\*(Blocked|Skipped)\*\*"),
    ];
    let mut spans = Vec::new();
    for tag in tags {
        spans.extend(tag.find_iter(plan.text()).map(|found| Span::new(found.start(), found.end())));
    }
    plan.cx(|cx| {
        spans.extend(cx.plan.counters.iter().map(|counter| counter.digits));
        spans.extend(cx.plan.last_updated);
        for heading in cx.plan.tasks.iter().filter_map(|task| task.heading.as_ref()) {
            spans.extend(heading.signs.iter().map(|sign| sign.span));
        }
        // A moved item takes the bullet or number of its new place.
        spans.extend(cx.doc.nodes().iter().filter(|node| node.is_item()).map(|node| node.bullet()));
    });
    spans
}

/// The rest of a word that `span` cuts, or stands inside, would count as a word of its own.
fn with_whole_words(text: &str, span: Span) -> Span {
    let is_letter = char::is_alphanumeric;
    let start = text[..span.start].trim_end_matches(is_letter).len();
    let end = text.len() - text[span.end..].trim_start_matches(is_letter).len();
    let is_inside = start < span.start && span.end < end;
    Span::new(
        if is_inside || text[span].starts_with(is_letter) { start } else { span.start },
        if is_inside || text[span].ends_with(is_letter) { end } else { span.end },
    )
}
