//! The requirement labels that a file declares.

use crate::model::{Declaration, Mention};
use crate::syntax::Document;
use crate::text::{Span, SpanOf, line_at};

/// How far around a label its line is looked for, so that a huge line of labels stays linear.
const BYTES_BEFORE: usize = 24;
const BYTES_BEHIND: usize = 2000;
/// The most bytes of bullet, number and emphasis that may stand in front of a label that opens its line.
const LONGEST_LEAD: usize = 19;

/// Every label of `kinds` in a file. One that opens its line is defined there.
pub fn declarations(doc: &Document, kinds: &'static [&'static str]) -> Vec<Declaration> {
    let text = doc.as_str();
    Mention::scan(text, Span::new(0, text.len()), kinds).map(|mention| declaration(doc, mention)).collect()
}

fn declaration(doc: &Document, mention: Mention) -> Declaration {
    let text = doc.as_str();
    let start = mention.span.start;
    let line = line_around(text, mention.span);
    let lead = &text[line.start.min(start)..start];
    let defined = is_only_markup(lead) && !doc.outline().is_verbatim(start);
    let node = doc.nodes()[..doc.outline().first_from(start + 1)].last();
    let body = match node {
        Some(item) if item.is_item() && item.text().contains(start) => item.wrapped_text(),
        _ => line,
    };
    Declaration { mention, body, defined }
}

fn line_around(text: &str, label: Span) -> Span {
    let start = text.floor_char_boundary(label.start.saturating_sub(BYTES_BEFORE));
    let end = text.floor_char_boundary(label.end + BYTES_BEHIND);
    text.span_of(line_at(&text[start..end], label.start - start).text)
}

/// A label that is struck through is not defined.
fn is_only_markup(lead: &str) -> bool {
    lead.len() <= LONGEST_LEAD
        && !lead.contains("~~")
        && !lead.replace("[x]", "").contains(char::is_alphabetic)
}
