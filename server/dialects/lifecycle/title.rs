//! A task's first line: its id, title and tags.

use crate::dialects::shared::boxes;
use crate::syntax::{Node, inline};
use crate::text::Span;
use crate::text::words::strip_word;

/// With their brackets, and whether or not they are on their scales.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tags {
    pub priority: Option<Span>,
    pub effort: Option<Span>,
}

impl Tags {
    pub fn read(text: &str, node: &Node) -> Self {
        let line = node.wrapped_text();
        let mut tags = Self::default();
        for at in memchr::memchr_iter(b'[', text[line].as_bytes()) {
            let Some(tag) = bracketed(text, Span::new(line.start + at, line.end)) else { continue };
            // The last counts, since an earlier one may be part of the title.
            if is_priority(inside(text, tag)) {
                tags.priority = Some(tag);
            } else if is_effort(inside(text, tag)) {
                tags.effort = Some(tag);
            }
        }
        tags
    }

    pub fn has_both(self) -> bool {
        self.priority.is_some() && self.effort.is_some()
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

/// Splits `**Task 1.2: Title**` and its like into the id and the title.
pub fn split_id(title: &str) -> (Option<&str>, &str) {
    let title = title.trim_matches('*');
    let behind_keyword = strip_word(title, "task ");
    let numbered = behind_keyword.unwrap_or(title);
    let Some(id) = inline::dotted_number(numbered) else { return (None, title) };
    let rest = &numbered[id.len()..];
    let looks_like_id = id.contains('.') || (behind_keyword.is_some() && rest.starts_with([':', '*', '.']));
    let is_quantity = rest.starts_with(['%', '-', '+']);
    if looks_like_id && !is_quantity { (Some(id), boxes::bare_title(rest)) } else { (None, title) }
}
