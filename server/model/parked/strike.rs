//! A title that is struck through.

use super::{Parked, ParkedKind, TitleLine, has_letter};
use crate::text::{Span, SpanOf};

const TILDES: &str = "~~";

/// `~~Use Redis~~ Use Postgres` is reworded, and so still work.
pub(super) fn find(line: &TitleLine) -> Option<Parked> {
    let written = &line.text[line.span];
    let opening = memchr::memchr(b'~', written.as_bytes())?;
    let (struck, behind) = written[opening..].strip_prefix(TILDES)?.split_once(TILDES)?;
    let marker = Span::new(line.span.start + opening, line.text.span_of(behind).start);
    if !has_letter(struck) || !line.starts_at(marker.start) {
        return None;
    }
    let first_word = behind.split_whitespace().find(|word| has_letter(word)).unwrap_or_default();
    let is_verdict = ["DONE", "N/A", "DROPPED", "DUPLICATE", "SUPERSEDED"]
        .contains(&first_word.trim_matches(|c: char| !c.is_alphabetic()));
    if !is_verdict && !line.ends_at(marker.end) {
        return None;
    }
    let reason = behind.trim_matches(|c: char| c.is_whitespace() || "*()—–-:.".contains(c));
    let reason = line.text.span_of(reason);
    Some(Parked {
        kind: ParkedKind::StruckThrough,
        marker,
        reason,
        is_by_section: false,
        is_set_apart: false,
    })
}
