//! A task's priority and effort tags. One that stands inside the title's sentence is part of the title.

use super::edits::EFFORTS;
use crate::syntax::{Node, inline};
use crate::text::Span;

const PRIORITIES: [&str; 3] = ["P0", "P1", "P2"];

/// The spans include the brackets. A tag is read whether or not it is on its scale.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tags {
    pub priority: Option<Span>,
    pub effort: Option<Span>,
}

/// Which of a task's tags are not on their scale.
#[derive(Clone, Copy, Debug, Default)]
pub struct OffScale {
    pub priority: bool,
    pub effort: bool,
}

impl Tags {
    pub fn read(text: &str, node: &Node) -> Self {
        let line = node.wrapped_text();
        let mut tags = Self::default();
        let mut rest = line;
        while let Some(run) = TagRun::first_in(text, rest) {
            rest.start = run.span.end;
            let (before, behind) = run.surroundings(text, line);
            let is_marked = run.tags.has_both() || text[..run.span.start].ends_with('`');
            let ends_line = ends_line(behind);
            if follows_bold_title(before) && (is_marked || ends_line) {
                return if run.tags.has_both() { run.tags } else { run.tags.or(Self::at_end(text, rest)) };
            }
            if run.tags.has_both() && (ends_line || starts_remark(behind)) {
                return run.tags;
            }
            if ends_line || opens_line(before, behind) {
                tags = tags.or(run.tags);
            }
        }
        tags
    }

    /// The tags that `rest`, the end of a task's text, ends in.
    fn at_end(text: &str, mut rest: Span) -> Self {
        let line = rest;
        while let Some(run) = TagRun::first_in(text, rest) {
            rest.start = run.span.end;
            let (_, behind) = run.surroundings(text, line);
            if ends_line(behind) {
                return run.tags;
            }
        }
        Self::default()
    }

    /// These tags, with those of `others` for the kinds that are missing.
    fn or(self, others: Self) -> Self {
        Self { priority: self.priority.or(others.priority), effort: self.effort.or(others.effort) }
    }

    pub fn has_both(self) -> bool {
        self.priority.is_some() && self.effort.is_some()
    }

    pub fn off_scale(self, text: &str) -> OffScale {
        OffScale {
            priority: self.priority.is_some_and(|tag| !PRIORITIES.contains(&inside(text, tag))),
            effort: self.effort.is_some_and(|tag| !EFFORTS.contains(&inside(text, tag))),
        }
    }

    /// The first digit of the priority.
    pub fn priority_number(self, text: &str) -> Option<u8> {
        let digit = inside(text, self.priority?).get(1..2)?;
        digit.parse().ok()
    }

    /// The first line of `node` without the tags at either end.
    pub fn strip_from<'a>(self, text: &'a str, node: &Node) -> &'a str {
        let mut in_order = [self.priority, self.effort];
        in_order.sort_unstable();
        let mut title = node.text();
        for tag in in_order.into_iter().flatten() {
            if tag.start >= title.end || tag.end > node.text().end {
                continue;
            }
            let before = &text[title.start..tag.start];
            if before.chars().all(is_filler) {
                let behind = &text[tag.end..title.end];
                title.start = title.end - behind.strip_prefix('`').unwrap_or(behind).len();
            } else {
                title.end = title.start + before.strip_suffix('`').unwrap_or(before).len();
            }
        }
        text[title].trim()
    }
}

/// Tags side by side.
struct TagRun {
    span: Span,
    tags: Tags,
}

impl TagRun {
    fn first_in(text: &str, part: Span) -> Option<Self> {
        let mut run: Option<Self> = None;
        for at in memchr::memchr_iter(b'[', text[part].as_bytes()) {
            let Some(tag) = bracketed(text, Span::new(part.start + at, part.end)) else { continue };
            let is_priority = is_priority(inside(text, tag));
            if !is_priority && !is_effort(inside(text, tag)) {
                continue;
            }
            if run.as_ref().is_some_and(|run| !run.goes_on_with(text, tag)) {
                break;
            }
            let run = run.get_or_insert(Self { span: tag, tags: Tags::default() });
            run.span.end = tag.end;
            // The last counts, since an earlier one may be the title's last word.
            if is_priority {
                run.tags.priority = Some(tag);
            } else {
                run.tags.effort = Some(tag);
            }
        }
        run
    }

    fn goes_on_with(&self, text: &str, tag: Span) -> bool {
        let gap = &text[self.span.end..tag.start];
        // A backtick that closes what no tag has opened ends a code span of the title.
        let ends_other_code =
            gap.starts_with('`') && !text[..self.span.start].ends_with('`') && !text[self.span].contains('`');
        !ends_other_code && joins_tags(gap)
    }

    /// The text of `line` before and behind the run, without the backticks or stars around its tags.
    fn surroundings<'a>(&self, text: &'a str, line: Span) -> (&'a str, &'a str) {
        let before = &text[line.start..self.span.start];
        let behind = &text[self.span.end..line.end];
        for wrapper in ["`", "**"] {
            if let Some(before) = before.strip_suffix(wrapper)
                && let Some(behind) = behind.strip_prefix(wrapper)
            {
                return (before, behind);
            }
        }
        // Only some of its tags are in backticks.
        if text[self.span].contains('`') {
            return (before.trim_end_matches('`'), behind.trim_start_matches('`'));
        }
        (before, behind)
    }
}

fn joins_tags(gap: &str) -> bool {
    gap == "** **" || gap.chars().all(|c| c.is_whitespace() || matches!(c, '`' | ',' | '/' | '|' | '·'))
}

fn follows_bold_title(before: &str) -> bool {
    let title =
        before.trim_end_matches(|c: char| c.is_whitespace() || matches!(c, '—' | '–' | '-' | ':' | '('));
    title.strip_prefix("**").is_some_and(|rest| rest.ends_with("**"))
}

/// Nothing but an id stands in front.
fn opens_line(before: &str, behind: &str) -> bool {
    const LONGEST_ID: usize = 24;
    if before.len() > LONGEST_ID || !behind.starts_with(char::is_whitespace) || before.ends_with('`') {
        return false;
    }
    let lead = before.trim_matches(is_filler);
    lead.is_empty() || inline::dotted_number(lead) == Some(lead)
}

/// Only signs, a comment or tags of other kinds follow, and no code span, bold or quotation closes.
fn ends_line(behind: &str) -> bool {
    if behind.starts_with(['`', '*', '"', '”', '\'', ')']) {
        return false;
    }
    let rest = behind.trim_start();
    rest.starts_with("<!--") || rest.starts_with("`[") || !rest.contains(char::is_alphanumeric)
}

/// What may follow a pair of tags: the end of the bold or of the line, or a remark that is set off.
fn starts_remark(behind: &str) -> bool {
    behind.trim_start_matches(' ').starts_with(['*', '\n', '\r', '(', ')', '[', '—', '–', '-', '✅'])
}

/// A tag without its brackets.
pub fn inside(text: &str, tag: Span) -> &str {
    &text[tag.start + 1..tag.end - 1]
}

/// The short bracket that `rest` starts with, unless it is a link or an index.
fn bracketed(text: &str, rest: Span) -> Option<Span> {
    const LONGEST_TAG: usize = "[XXXL]".len();
    let closing = text[rest].bytes().take(LONGEST_TAG).position(|byte| byte == b']')?;
    let tag = Span::new(rest.start, rest.start + closing + 1);
    let is_link = text[tag.end..].starts_with('(');
    let is_index = text[..tag.start].ends_with(|c: char| c.is_ascii_alphanumeric());
    if is_link || is_index { None } else { Some(tag) }
}

fn is_priority(word: &str) -> bool {
    let Some(digits) = word.strip_prefix(['P', 'p']) else { return false };
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_effort(word: &str) -> bool {
    matches!(word.trim_start_matches(['X', 'x']), "S" | "M" | "L" | "s" | "m" | "l")
}

fn is_filler(c: char) -> bool {
    c.is_whitespace() || c == '`' || c == '*'
}
