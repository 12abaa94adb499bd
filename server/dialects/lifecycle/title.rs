//! A task's first line: its id, title and tags.

use super::fields::Sheet;
use crate::dialects::shared::boxes;
use crate::syntax::{Node, inline};
use crate::text::{Span, words::strip_word};

pub fn has_both_tags(text: &str, node: &Node) -> bool {
    let mut sheet = Sheet::default();
    read_tags(text, node, &mut sheet);
    sheet.priority.is_some() && sheet.effort.is_some()
}

/// Notes the tags of a task, and returns its title without those at either end.
pub fn read_tags<'a>(text: &'a str, node: &Node, sheet: &mut Sheet) -> &'a str {
    let (line, bytes) = (node.wrapped_text(), text.as_bytes());
    let mut title = node.text();
    for open in memchr::memchr_iter(b'[', &bytes[line.range()]).map(|at| line.start + at) {
        let Some(length) = bytes[open..line.end].iter().take(6).position(|&byte| byte == b']') else {
            continue;
        };
        let tag = Span::new(open, open + length + 1);
        let slot = match &bytes[open + 1..open + length] {
            _ if bytes.get(tag.end) == Some(&b'(') || bytes[open - 1].is_ascii_alphanumeric() => continue,
            [b'P' | b'p', digits @ ..] if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) => {
                &mut sheet.priority
            }
            [sizes @ .., b'S' | b'M' | b'L' | b's' | b'm' | b'l']
                if sizes.iter().all(|size| size.eq_ignore_ascii_case(&b'x')) =>
            {
                &mut sheet.effort
            }
            _ => continue,
        };
        // The last counts, since an earlier one may be part of the title.
        *slot = Some(tag);
    }
    let mut tags = [sheet.priority, sheet.effort];
    tags.sort_unstable();
    let is_filler = |gap: Span| text[gap].chars().all(|c| c.is_whitespace() || c == '`' || c == '*');
    for tag in tags.into_iter().flatten().filter(|tag| tag.end <= node.text().end) {
        if tag.start < title.end && is_filler(Span::new(title.start, tag.start)) {
            title.start = tag.end + usize::from(text[tag.end..title.end].starts_with('`'));
        } else if tag.start < title.end {
            title.end = tag.start - usize::from(bytes[tag.start - 1] == b'`');
        }
    }
    text[title].trim()
}

/// Splits `**Task 1.2: Title**` and its like into the id and the title.
pub fn split_id(title: &str) -> (Option<&str>, &str) {
    let title = title.trim_start_matches('*').trim_end_matches('*');
    let labelled = strip_word(title, "task ");
    let numbered = labelled.unwrap_or(title);
    match inline::dotted_number(numbered).map(|id| (id, &numbered[id.len()..])) {
        Some((id, rest))
            if (id.contains('.') || (labelled.is_some() && rest.starts_with([':', '*', '.'])))
                && !rest.starts_with(['%', '-', '+']) =>
        {
            (Some(id), boxes::bare_title(rest))
        }
        _ => (None, title),
    }
}
