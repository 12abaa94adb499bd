//! The requirements that a text cites: `_Requirements: 1.2, 3.1-3.4_` or `**Validates: Requirements 1.2**`.

use crate::model::{Citation, Label, Mention, TaskIndex};
use crate::syntax::{Document, inline};
use crate::text::words::{pattern, strip_word};
use crate::text::{Span, SpanOf};

/// The citations belong to no task yet. `prefixes`, such as `REQ-`, may stand in front of a number.
pub fn read(doc: &Document, prefixes: &[String]) -> Vec<Citation> {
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
            references.extend(entries.filter_map(|entry| read_entry(text, entry, prefixes)));
        }
    }
    references
}

pub fn mentions(doc: &Document, prefixes: &[String]) -> Vec<Mention> {
    read(doc, prefixes).iter().flat_map(Citation::ends).collect()
}

fn read_entry(text: &str, entry: &str, prefixes: &[String]) -> Option<Citation> {
    let entry = entry.trim_start_matches(|c: char| c.is_whitespace() || "*_:".contains(c));
    let first = prefixed_number(text, strip_word(entry, "requirement ").unwrap_or(entry), prefixes)?;
    let rest = &text[first.span.end..text.span_of(entry).end];
    // `3 retries` is prose.
    if first.label.part == 0 && rest.trim_start().starts_with(char::is_alphabetic) {
        return None;
    }
    let last = inline::after_range_sign(rest).and_then(|end| prefixed_number(text, end, prefixes));
    Some(Citation { task: TaskIndex::default(), first, last: last.unwrap_or(first) })
}

fn prefixed_number(text: &str, part: &str, prefixes: &[String]) -> Option<Mention> {
    let behind_prefix = prefixes.iter().find_map(|prefix| leading_number(text, part.strip_prefix(prefix)?));
    behind_prefix.or_else(|| leading_number(text, part))
}

/// The `1` or `1.2` that `part`, a slice of `text`, starts with.
pub fn leading_number(text: &str, part: &str) -> Option<Mention> {
    let (label, rest) = Label::read("", part)?;
    Some(Mention { label, span: Span::new(text.span_of(part).start, text.span_of(rest).start) })
}
