//! The `Last Updated` date.

use crate::syntax::{Kind, Node};
use crate::text::words::pattern;
use crate::text::{Span, SpanOf, lines_in};

/// The date of a line that says nothing else, apart from a remark in brackets or further fields.
/// With a time or `by Ann` behind it, a new date would make the line untrue.
pub fn last_updated(text: &str, block: &Node) -> Option<Span> {
    let stamp = pattern!(
        r"(?ix) ^ [<!>\ \t*_-]* last\ updated [*_:\ \t]+ ([0-9]{4}-[0-9]{2}-[0-9]{2})
          [*_.\\\ \t]* ($ | --> | <br | [(|·])"
    );
    let mut is_in_sentence = false;
    for line in lines_in(text, block.span()) {
        if !is_in_sentence && let Some(found) = stamp.captures(line.text) {
            return Some(text.span_of(&found[1]));
        }
        is_in_sentence = !matches!(block.kind, Kind::Comment { .. }) && runs_on(line.text);
    }
    None
}

/// Whether the next line may go on with this one's sentence. A `Name: value` line is whole.
fn runs_on(line: &str) -> bool {
    let line = line.trim_end();
    line.contains(char::is_alphabetic) && !line.ends_with('.') && !line.trim_end_matches(':').contains(':')
}
