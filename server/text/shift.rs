//! Where a place in a text is after an edit.

use super::{Edit, Span, diff};

/// To compare longer texts line by line could hold up a keystroke.
const MOST_COMPARED_BYTES: usize = 128 * 1024;

#[derive(Clone, Copy)]
pub struct Shift {
    pub replaced: Span,
    /// The length of the text that took its place.
    pub inserted: usize,
}

impl Shift {
    /// What really changes when `inserted` replaces `removed` at `start`, to be followed in this order. An editor
    /// may send a reload as one edit from the first changed line to the last.
    pub fn of_edit(start: usize, removed: &str, inserted: &str) -> Vec<Self> {
        let has_lines = |text: &str| text.len() <= MOST_COMPARED_BYTES && text.contains('\n');
        let runs = if has_lines(removed) && has_lines(inserted) {
            diff::changed_runs(removed, inserted)
        } else {
            vec![Edit::replace(Span::new(0, removed.len()), inserted)]
        };
        let mut shifts = Vec::new();
        for run in runs.iter().rev() {
            let (span, text) = diff::changed_part(&removed[run.span], &run.text);
            let base = start + run.span.start;
            shifts
                .push(Self { replaced: Span::new(base + span.start, base + span.end), inserted: text.len() });
        }
        shifts
    }

    /// Text that is inserted at either end of `span` stays outside it.
    pub fn span(self, span: Span) -> Span {
        let start = self.start(span.start);
        Span::new(start, self.end(span.end).max(start))
    }

    /// An offset that belongs to the text behind it.
    pub fn start(self, offset: usize) -> usize {
        if offset < self.replaced.end { offset.min(self.replaced.start) } else { self.behind(offset) }
    }

    /// An offset that belongs to the text in front of it.
    pub fn end(self, offset: usize) -> usize {
        if offset <= self.replaced.start { offset } else { self.behind(offset.max(self.replaced.end)) }
    }

    fn behind(self, offset: usize) -> usize {
        offset - self.replaced.len() + self.inserted
    }
}
