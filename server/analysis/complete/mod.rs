//! What can be written at the cursor. A word that is already whole gets nothing, since the key that
//! would accept it is the one that ends the line.

mod references;
mod vocabulary;

use crate::model::{Cx, WordKind};
use crate::text::{Span, line_at};

pub struct Completion {
    pub kind: WordKind,
    pub label: String,
    pub detail: String,
    /// What it replaces.
    pub span: Span,
    pub text: String,
}

/// The cursor's line. Each text is a slice of the document.
struct Cursor<'a> {
    offset: usize,
    before: &'a str,
    after: &'a str,
    /// The end of `before` that could be the start of an id or a label.
    word: &'a str,
}

impl Cursor<'_> {
    fn before_word(&self) -> &str {
        &self.before[..self.before.len() - self.word.len()]
    }
}

pub fn at(cx: &Cx, offset: usize) -> Vec<Completion> {
    if !cx.views_main() || (cx.viewed.is_markdown() && cx.doc.outline().is_verbatim(offset)) {
        return Vec::new();
    }
    let line = line_at(cx.text, offset);
    let before = &cx.text[line.start.min(offset)..offset];
    let after = &cx.text[offset..line.end().max(offset)];
    let word_start = before.trim_end_matches(|c: char| c.is_alphanumeric() || ".-_".contains(c)).len();
    let cursor = Cursor { offset, before, after, word: &before[word_start..] };
    references::at(cx, &cursor).unwrap_or_else(|| vocabulary::at(cx, &cursor))
}

/// Whether the full stop in front of `offset` may be the end of the line. It is not behind the unfinished start of
/// a reference, nor in italics that are still open, as in `_Requirements: 1.`
pub fn may_end_sentence(cx: &Cx, offset: usize) -> bool {
    let Some(before) = cx.viewed.doc.as_str()[..offset].strip_suffix('.') else { return false };
    let line = &before[line_at(before, before.len()).start..];
    let is_in_italics = line.rsplit_once('_').is_some_and(|(head, _)| head.ends_with(' '));
    !is_in_italics && at(cx, before.len()).is_empty()
}
