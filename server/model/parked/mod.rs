//! Work that is set aside in words, where its box still says that it is open.

mod remark;
mod section;
mod strike;
mod word;

pub(super) use remark::{NOTE_SIGN, ends_remark};
pub(super) use section::ParkedSection;
pub use section::sections;

use super::edits::unescaped;
use super::{State, Task};
use crate::syntax::{self, Document, Search};
use crate::text::words::excerpt;
use crate::text::{Span, SpanOf, lines_in};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParkedKind {
    Deferred,
    Blocked,
    OnHold,
    Skipped,
    Cancelled,
    OutOfScope,
    StruckThrough,
}

impl ParkedKind {
    pub fn name(self) -> &'static str {
        match self {
            ParkedKind::Deferred => "deferred",
            ParkedKind::Blocked => "blocked",
            ParkedKind::OnHold => "on hold",
            ParkedKind::Skipped => "skipped",
            ParkedKind::Cancelled => "cancelled",
            ParkedKind::OutOfScope => "out of scope",
            ParkedKind::StruckThrough => "struck through",
        }
    }

    /// The work is given up and not just put off, so even a stated dependency on it is met.
    pub fn is_dropped(self) -> bool {
        !matches!(self, ParkedKind::Deferred | ParkedKind::Blocked | ParkedKind::OnHold)
    }

    /// The work is given up or left for a later time, and does not just wait.
    pub fn is_out_of_plan(self) -> bool {
        self.is_dropped() || self == ParkedKind::Deferred
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parked {
    pub kind: ParkedKind,
    /// All that says so, such as `(BLOCKED - no key)` with its brackets, or the struck text with its tildes.
    pub marker: Span,
    /// Empty where none is given.
    pub reason: Span,
    /// The marker is in a heading above the task.
    pub is_by_section: bool,
    /// That heading says nothing else, so its section collects tasks that are taken out of the plan's order.
    pub is_set_apart: bool,
}

impl Parked {
    /// `blocked (no key)`.
    pub fn describe(&self, text: &str) -> String {
        if self.reason.is_empty() {
            self.kind.name().into()
        } else {
            format!("{} ({})", self.kind.name(), excerpt(&unescaped(&text[self.reason])))
        }
    }

    fn in_title(text: &str, task: &Task) -> Option<Self> {
        let title = task.title;
        if task.node.is_none() {
            return Self::in_line(text, title, title.start);
        }
        let to_line_end = lines_in(text, Span::new(title.end, text.len())).next();
        let line_end = to_line_end.map_or(title.end, |rest| rest.end());
        let first_line = Span::new(task.marker.end.min(title.start), line_end);
        let on_first_line = Self::in_line(text, first_line, title.start);
        if task.wrapped_end <= first_line.end {
            return on_first_line;
        }
        // Further down only a bracket or a strike counts, since `**Blocked**: no` may be a field.
        let wrapped = Self::in_line(text, Span::new(first_line.start, task.wrapped_end), title.start);
        match wrapped {
            Some(parked) if text[parked.marker].starts_with(['(', '~']) => wrapped,
            _ => on_first_line.or_else(|| Self::in_wrapped_lines(text, task)),
        }
    }

    /// Further down only the form that `block` and `skip` write counts.
    fn in_wrapped_lines(text: &str, task: &Task) -> Option<Self> {
        for line in lines_in(text, Span::new(task.title.end, task.span.end.max(task.title.end))).skip(1) {
            let content = line.text.trim();
            if content.is_empty() || syntax::bullet(content).is_some() {
                break;
            }
            if content.ends_with(')')
                && let Some(start) = content.find(" (BLOCKED").or(content.find(" (SKIPPED"))
            {
                let remark = text.span_of(&content[start..]);
                return Self::in_line(text, remark, remark.start);
            }
        }
        None
    }

    /// `line` holds a title that starts at `title_start`, with any id and tags around it.
    pub fn in_line(text: &str, line: Span, title_start: usize) -> Option<Self> {
        let line = TitleLine { text, span: line, title_start };
        remark::find(&line).or_else(|| strike::find(&line))
    }
}

/// Notes in each task what its title or section says. A marker of the dialect's own outranks either.
pub(super) fn mark(doc: &Document, tasks: &mut [Task], sections: &[ParkedSection]) {
    let hints = doc.matches::<Hints>();
    if hints.starts().is_empty() && sections.is_empty() {
        return;
    }
    for task in tasks {
        if task.state.is_finished() || task.state == State::Blocked {
            continue;
        }
        let mut parked = None;
        if hints.any_starts_in(task.span) {
            parked = Parked::in_title(doc.as_str(), task);
        }
        if parked.is_none() && task.state != State::Active {
            parked = section::holding(sections, task.span.start);
        }
        task.parked = parked.map(Box::new);
    }
}

/// What may park a task. One search of the whole text is quicker than one in each title.
struct Hints;

impl Search for Hints {
    fn starts(lines: &str) -> Vec<usize> {
        let mut hints: Vec<usize> = word::pieces().find_iter(lines).map(|found| found.start()).collect();
        hints.extend(memchr::memchr_iter(b'~', lines.as_bytes()));
        hints.sort_unstable();
        hints
    }
}

struct TitleLine<'a> {
    text: &'a str,
    span: Span,
    title_start: usize,
}

impl TitleLine<'_> {
    /// Whether nothing but numbers, signs and tags stands in the title before `offset`.
    fn starts_at(&self, offset: usize) -> bool {
        let before = &self.text[self.title_start.min(offset)..offset];
        before
            .split_whitespace()
            .all(|token| token.trim_start_matches(['`', '*']).starts_with('[') || !has_letter(token))
    }

    /// Whether the title's sentence does not go on behind `offset`.
    fn ends_at(&self, offset: usize) -> bool {
        let rest = self.text[offset..self.span.end].trim_start_matches(['*', '_', '~']).trim_start();
        rest.starts_with(['(', '[', '—', '–', ':', ';', '.', '<'])
            || rest.starts_with("- ")
            || rest.starts_with("`[")
            || !rest.contains(char::is_alphanumeric)
    }
}

fn has_letter(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}
