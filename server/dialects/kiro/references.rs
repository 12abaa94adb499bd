//! The requirements that a text cites: `_Requirements: 1.2, 3.1-3.4_` or `**Validates: Requirements 1.2**`.

use crate::model::{Label, Mention};
use crate::syntax::{Document, inline};
use crate::text::words::{pattern, strip_word};
use crate::text::{Span, SpanOf};

/// One requirement, or a range of them.
pub struct Reference {
    pub first: Mention,
    pub last: Mention,
}

pub fn read(doc: &Document) -> Vec<Reference> {
    let text = doc.as_str();
    let field = pattern!(
        r"(?mRx) ^ [\ \t\u{a0}]* (?: [-*+] [\ \t\u{a0}]+ )? [_*]+
        (?: (?i-u:validates) [*:\ ]+ (?i-u:requirements?)
          | (?i-u:requirements?) [*_]* :
          | (?:需求|要件) [:：]
        )
        ([^\r\n]*)"
    );
    let mut references = Vec::new();
    for found in field.captures_iter(text) {
        let list = text.span_of(&found[1]);
        if !doc.outline().is_verbatim(list.start) {
            let entries = text[list].split([',', '、', '，']);
            references.extend(entries.filter_map(|entry| read_entry(text, entry)));
        }
    }
    references
}

pub fn mentions(doc: &Document) -> Vec<Mention> {
    let mut mentions = Vec::new();
    for reference in read(doc) {
        mentions.push(reference.first);
        if reference.last != reference.first {
            mentions.push(reference.last);
        }
    }
    mentions
}

fn read_entry(text: &str, entry: &str) -> Option<Reference> {
    let entry = entry.trim_start_matches(|c: char| c.is_whitespace() || "*_:".contains(c));
    let first = leading_number(text, strip_word(entry, "requirement ").unwrap_or(entry))?;
    let rest = &text[first.span.end..text.span_of(entry).end];
    // `3 retries` is prose.
    if first.label.part == 0 && rest.trim_start().starts_with(char::is_alphabetic) {
        return None;
    }
    let last = inline::after_range_sign(rest).and_then(|end| leading_number(text, end));
    Some(Reference { first, last: last.unwrap_or(first) })
}

/// The `1` or `1.2` that `part`, a slice of `text`, starts with.
pub fn leading_number(text: &str, part: &str) -> Option<Mention> {
    let (label, rest) = Label::read("", part)?;
    Some(Mention { label, span: Span::new(text.span_of(part).start, text.span_of(rest).start) })
}
