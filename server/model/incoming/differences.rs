//! Where a buffer differs from its latest version. Between those places the two texts are the same.

use crate::text::{Edit, Span, inserted_spans};

#[derive(Clone, Copy)]
pub struct Difference {
    pub in_buffer: Span,
    pub in_latest: Span,
}

/// In the order of the text.
#[derive(Clone)]
pub struct Differences(Vec<Difference>);

impl Differences {
    /// `edits` are in order, and turn the buffer into its latest version.
    pub fn of(edits: &[Edit]) -> Self {
        let spans = edits.iter().zip(inserted_spans(edits));
        Self(spans.map(|(edit, in_latest)| Difference { in_buffer: edit.span, in_latest }).collect())
    }

    /// `None` for an offset inside a difference.
    pub fn in_latest(&self, offset: usize) -> Option<usize> {
        self.translate(offset, |difference| (difference.in_buffer, difference.in_latest))
    }

    pub fn in_buffer(&self, offset: usize) -> Option<usize> {
        self.translate(offset, |difference| (difference.in_latest, difference.in_buffer))
    }

    fn translate(&self, offset: usize, from_and_to: fn(&Difference) -> (Span, Span)) -> Option<usize> {
        let started = self.0.partition_point(|difference| from_and_to(difference).0.start <= offset);
        let Some((from, to)) = self.0[..started].last().map(from_and_to) else { return Some(offset) };
        Some(to.end + offset.checked_sub(from.end)?)
    }

    /// Whether the latest version has new lines at or beside a span of the buffer.
    pub(super) fn has_insertion_at(&self, span: Span) -> bool {
        let beside = Span::new(span.start, span.end + "\r\n".len());
        self.0
            .iter()
            .any(|difference| difference.in_buffer.is_empty() && beside.touches(difference.in_buffer.start))
    }

    /// Follows an edit of text that both versions have, and gives that text's place in the latest one.
    pub(super) fn follow_outside(&mut self, span: Span, length: usize) -> Option<Span> {
        let passed = self.0.partition_point(|difference| difference.in_buffer.end <= span.start);
        if self.0.get(passed).is_some_and(|next| next.in_buffer.start < span.end) {
            return None;
        }
        let start = match self.0[..passed].last() {
            Some(last) => last.in_latest.end + (span.start - last.in_buffer.end),
            None => span.start,
        };
        for later in &mut self.0[passed..] {
            later.in_buffer = shifted(later.in_buffer, span, length);
            later.in_latest = shifted(later.in_latest, span, length);
        }
        Some(Span::new(start, start + span.len()))
    }

    /// Follows an edit within one difference, and gives that. The latest version stays as it is.
    pub(super) fn follow_inside(&mut self, span: Span, length: usize) -> Option<Difference> {
        let passed = self.0.partition_point(|difference| difference.in_buffer.end <= span.start);
        let (own, later) = self.0[passed..].split_first_mut()?;
        if span.start < own.in_buffer.start || own.in_buffer.end <= span.end {
            return None;
        }
        own.in_buffer.end = own.in_buffer.end - span.len() + length;
        for later in later {
            later.in_buffer = shifted(later.in_buffer, span, length);
        }
        Some(*own)
    }
}

/// `behind` lies behind the `replaced` text.
fn shifted(behind: Span, replaced: Span, length: usize) -> Span {
    Span::new(behind.start + length - replaced.len(), behind.end + length - replaced.len())
}
