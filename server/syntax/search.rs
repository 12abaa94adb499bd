//! A search of a whole document. After an edit only the edited lines are searched again.

use std::marker::PhantomData;

use super::Document;
use super::derived::{Derived, Untouched};
use crate::text::{Span, line_at};

/// A search whose matches depend on nothing outside their line.
pub trait Search: Send + Sync + 'static {
    /// Where each match in some whole lines starts, in order.
    fn starts(lines: &str) -> Vec<usize>;
}

pub struct Matches<S> {
    starts: Vec<usize>,
    /// The length of the text that was searched.
    length: usize,
    search: PhantomData<S>,
}

impl<S> Matches<S> {
    pub fn starts(&self) -> &[usize] {
        &self.starts
    }

    pub fn any_starts_in(&self, span: Span) -> bool {
        self.starts.get(self.count_before(span.start)).is_some_and(|&start| start < span.end)
    }

    fn count_before(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start < offset)
    }
}

impl<S: Search> Derived for Matches<S> {
    fn derive(doc: &Document) -> Self {
        Self { starts: S::starts(doc.as_str()), length: doc.as_str().len(), search: PhantomData }
    }

    fn update(&mut self, doc: &Document, untouched: Untouched) {
        let text = doc.as_str();
        let edited = untouched.bytes.middle(text.len());
        // The first line starts behind a BOM, which may be what was inserted.
        let start = line_at(text, edited.start).start.min(edited.start);
        let end = line_at(text, edited.end).next;
        let old_end = self.length - (text.len() - end);
        let outdated = self.count_before(start)..self.count_before(old_end);
        for below in &mut self.starts[outdated.end..] {
            *below = end + (*below - old_end);
        }
        self.starts.splice(outdated, S::starts(&text[start..end]).into_iter().map(|found| start + found));
        self.length = text.len();
    }
}
