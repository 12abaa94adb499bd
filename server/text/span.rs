use std::ops::{Index, Range};

/// A half-open range of bytes in one document.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub const fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    pub const fn at(offset: usize) -> Self {
        Self::new(offset, offset)
    }

    pub fn len(self) -> usize {
        self.end - self.start
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Self {
        Self::new(self.start, last.end)
    }

    pub fn contains(self, offset: usize) -> bool {
        self.start <= offset && offset < self.end
    }

    /// A cursor just behind a word is still on it.
    pub fn touches(self, offset: usize) -> bool {
        self.start <= offset && offset <= self.end
    }

    pub fn overlaps(self, other: Span) -> bool {
        self.start < other.end && other.start < self.end
    }
}

/// Whether one of `spans`, which are in order and do not overlap, contains `offset`.
pub fn any_contains(spans: &[Span], offset: usize) -> bool {
    let started = &spans[..spans.partition_point(|span| span.start <= offset)];
    started.last().is_some_and(|span| span.contains(offset))
}

impl Index<Span> for str {
    type Output = str;

    fn index(&self, span: Span) -> &str {
        &self[span.start..span.end]
    }
}

/// Lets scanners work on plain slices and ask where one lies only at the end.
pub trait SpanOf {
    /// `part` must be a slice of `self`.
    fn span_of(&self, part: &str) -> Span;
}

impl SpanOf for str {
    fn span_of(&self, part: &str) -> Span {
        let start = (part.as_ptr() as usize).wrapping_sub(self.as_ptr() as usize);
        assert!(start <= self.len() && part.len() <= self.len() - start, "not a slice of this text");
        Span::new(start, start + part.len())
    }
}
