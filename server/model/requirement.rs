use std::ops::Deref;
use std::sync::Arc;

use super::{Source, TaskIndex};
use crate::text::words::split_digits;
use crate::text::{Span, SpanOf};

/// `FR-4`, `US2` or Kiro's `1.2`. Leading zeros make no difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label {
    /// The letters in front; none for a bare number.
    pub kind: &'static str,
    pub number: u32,
    /// The `2` of `1.2` or the `b` of `FR-3b`; 0 for the whole.
    pub part: u32,
}

impl Label {
    /// The kind of label that names a user story, and no requirement.
    pub const STORY: &str = "US";

    pub fn whole(self) -> Self {
        Self { part: 0, ..self }
    }

    /// Reads the number that `text` starts with, and returns what follows it.
    pub fn read<'a>(kind: &'static str, text: &'a str) -> Option<(Self, &'a str)> {
        let (number, rest) = split_digits(text);
        let (part, rest) = match rest.as_bytes() {
            [b'.', digit, ..] if digit.is_ascii_digit() => {
                let (part, rest) = split_digits(&rest[1..]);
                (part.parse().ok()?, rest)
            }
            [letter @ b'a'..=b'z', ..] => (u32::from(letter - b'a') + 1, &rest[1..]),
            _ => (0, rest),
        };
        if rest.starts_with(|c: char| c.is_ascii_alphanumeric()) {
            return None;
        }
        Some((Self { kind, number: number.parse().ok()?, part }, rest))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mention {
    pub label: Label,
    pub span: Span,
}

impl Mention {
    /// Each label of `kinds` within `span`, with or without a hyphen before its number.
    pub fn scan<'a>(
        text: &'a str,
        span: Span,
        kinds: &'static [&'static str],
    ) -> impl Iterator<Item = Self> + 'a {
        let text = &text[..span.end];
        let first = Self::first_from(text, span.start, kinds);
        std::iter::successors(first, move |last| Self::first_from(text, last.span.end, kinds))
    }

    fn first_from(text: &str, mut offset: usize, kinds: &'static [&'static str]) -> Option<Self> {
        let bytes = text.as_bytes();
        loop {
            let start = offset + bytes[offset..].iter().position(u8::is_ascii_uppercase)?;
            offset = start + bytes[start..].iter().take_while(|byte| byte.is_ascii_uppercase()).count();
            let is_inside_word = start > 0 && bytes[start - 1].is_ascii_alphanumeric();
            if is_inside_word {
                continue;
            }
            let Some(kind) = kinds.iter().find(|&&kind| kind == &text[start..offset]) else { continue };
            let number = text[offset..].strip_prefix('-').unwrap_or(&text[offset..]);
            if let Some((label, rest)) = Label::read(kind, number)
                && !starts_with_extension(rest)
            {
                return Some(Self { label, span: Span::new(start, text.span_of(rest).start) });
            }
        }
    }
}

/// `fixtures/FR-2.json` is a file.
fn starts_with_extension(text: &str) -> bool {
    matches!(text.as_bytes(), [b'.', b'a'..=b'z', ..])
}

/// A task's reference to one requirement, or to a range of them.
#[derive(Clone, Copy, Debug)]
pub struct Citation {
    pub task: TaskIndex,
    pub first: Mention,
    pub last: Mention,
}

impl Citation {
    pub fn range(&self) -> (Label, Label) {
        (self.first.label, self.last.label)
    }

    pub fn covers(&self, label: Label) -> bool {
        self.first.label <= label && label <= self.last.label
    }

    pub fn ends(&self) -> impl Iterator<Item = Mention> + use<> {
        let count = if self.last == self.first { 1 } else { 2 };
        [self.first, self.last].into_iter().take(count)
    }
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub mention: Mention,
    /// The requirement's wording.
    pub body: Span,
    /// False for a label that the file only refers to in passing.
    pub defined: bool,
}

/// The labels or numbers that are cited. They stay ranges, so that many wide ones cost little.
#[derive(Default)]
pub struct Coverage<Key>(Vec<(Key, Key)>);

impl<Key: Copy + Ord> Coverage<Key> {
    pub fn add(&mut self, first: Key, last: Key) {
        if self.0.last() != Some(&(first, last.max(first))) {
            self.0.push((first, last.max(first)));
        }
    }

    /// Splits `sorted` into the declarations that are covered and those that are not.
    pub fn split<'a>(
        &mut self,
        sorted: impl IntoIterator<Item = &'a Declaration>,
        key_of: fn(Label) -> Key,
    ) -> (Vec<&'a Declaration>, Vec<&'a Declaration>) {
        self.0.sort_unstable();
        let mut ranges = self.0.iter().copied().peekable();
        let mut reached = None;
        sorted.into_iter().partition(|declaration| {
            let key = key_of(declaration.mention.label);
            while let Some((_, last)) = ranges.next_if(|&(first, _)| first <= key) {
                reached = reached.max(Some(last));
            }
            reached >= Some(key)
        })
    }
}

/// The file that declares a plan's requirements, and its declarations sorted by label.
#[derive(Clone)]
pub struct Requirements {
    pub source: Source,
    pub declared: Declarations,
}

/// Sorted by label, and cheap to clone, so that it can be kept with the text that it was read from.
#[derive(Clone)]
pub struct Declarations(Arc<[Declaration]>);

impl Declarations {
    /// Of a repeated label the first definition counts.
    pub fn new(mut declared: Vec<Declaration>) -> Self {
        declared.sort_by_key(|found| (found.mention.label, !found.defined));
        declared.dedup_by_key(|found| found.mention.label);
        Self(declared.into())
    }
}

impl Deref for Declarations {
    type Target = [Declaration];

    fn deref(&self) -> &[Declaration] {
        &self.0
    }
}

impl Requirements {
    /// A part falls back to its whole where the file does not number that requirement's parts.
    pub fn find(&self, label: Label) -> Option<&Declaration> {
        match self.between(label.whole(), Label { part: u32::MAX, ..label }) {
            [only] if only.mention.label.part == 0 => Some(only),
            [first, ..] if label.part == 0 => Some(first),
            _ => self.between(label, label).first(),
        }
    }

    pub fn of_kind(&self, kind: &'static str) -> &[Declaration] {
        self.between(Label { kind, number: 0, part: 0 }, Label { kind, number: u32::MAX, part: u32::MAX })
    }

    pub fn between(&self, first: Label, last: Label) -> &[Declaration] {
        let start = self.declared.partition_point(|found| found.mention.label < first);
        let end = self.declared.partition_point(|found| found.mention.label <= last);
        &self.declared[start..end.max(start)]
    }

    /// The requirement's wording behind its label.
    pub fn behind_label(&self, declaration: &Declaration) -> &str {
        self.source.doc.as_str().get(declaration.mention.span.end..declaration.body.end).unwrap_or_default()
    }

    /// The label as a task would cite it.
    pub fn spelling(&self, declaration: &Declaration) -> String {
        match declaration.mention.label {
            Label { kind: "", number, part: 0 } => number.to_string(),
            Label { kind: "", number, part } => format!("{number}.{part}"),
            Label { kind, number, .. } => match &self.source.doc.as_str()[declaration.mention.span] {
                written if written.starts_with(kind) => written.to_owned(),
                _ => format!("{kind}{number}"),
            },
        }
    }
}
