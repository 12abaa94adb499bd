use std::path::PathBuf;

use super::Source;
use crate::text::Span;

/// A part of a plan's documents that bears on one task, as it is written there.
pub struct Passage {
    /// What it is, such as `Goal` or `Acceptance scenarios of US2`.
    pub title: String,
    pub path: PathBuf,
    pub line: usize,
    pub text: String,
}

impl Passage {
    /// `None` where the span is blank.
    pub fn new(title: impl Into<String>, source: &Source, span: Span) -> Option<Self> {
        let written = &source.doc.as_str()[span];
        let start = span.end - written.trim_start().len();
        // A ruler before the next heading belongs to neither section.
        let written = written.trim();
        let text = written.strip_suffix("\n---").unwrap_or(written).trim_end().replace("\r\n", "\n");
        if text.is_empty() {
            return None;
        }
        let line = source.doc.line(start);
        Some(Self { title: title.into(), path: source.path.clone(), line, text })
    }
}
