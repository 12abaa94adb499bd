//! The few inline forms that plans use. Each scanner is linear and returns slices of its input.

pub use super::paths::{CitedPath, bare_paths, cited_paths};
pub use super::tickets::{Ticket, tickets};
use crate::text::words::split_digits;
use crate::text::{SpanOf, lines};

/// The contents of single-line code spans.
pub fn code_spans(text: &str) -> impl Iterator<Item = &str> {
    lines(text).flat_map(|line| code_spans_of_line(line.text))
}

fn code_spans_of_line(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let opened = &rest[rest.find('`')?..];
        let inside = opened.trim_start_matches('`');
        let backticks = &opened[..opened.len() - inside.len()];
        let (content, after) = inside.split_once(backticks)?;
        rest = after;
        Some(content)
    })
}

pub fn is_in_code(line: &str, offset: usize) -> bool {
    code_spans(line).any(|code| line.span_of(code).contains(offset))
}

/// The trimmed cells of a table row.
pub fn cells(row: &str) -> impl Iterator<Item = &str> {
    let inner = row.strip_prefix('|').unwrap_or(row);
    inner.strip_suffix('|').unwrap_or(inner).split('|').map(str::trim)
}

/// Runs of the characters that ids and labels are made of, without closing punctuation.
pub fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !(c.is_ascii_alphanumeric() || matches!(c, '.' | '-' | '_')))
        .map(|token| token.trim_matches(['.', '-', '_']))
        .filter(|token| !token.is_empty())
}

/// The dotted number that `text` starts with, such as `2`, `2a.3` or `1.2.3b`.
pub fn dotted_number(text: &str) -> Option<&str> {
    let mut rest = text;
    loop {
        let (digits, after) = split_digits(rest);
        if digits.is_empty() {
            return None;
        }
        rest = after.strip_prefix(|c: char| c.is_ascii_lowercase()).unwrap_or(after);
        match rest.as_bytes() {
            [b'.', b'0'..=b'9', ..] => rest = &rest[1..],
            [next, ..] if next.is_ascii_alphanumeric() => return None,
            _ => return Some(&text[..text.len() - rest.len()]),
        }
    }
}

/// What follows the dash, dots or word that joins the two ends of a range.
pub fn after_range_sign(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let signs = ["–", "—", "…", "...", "..", "-", "through ", "to "];
    signs.iter().find_map(|sign| text.strip_prefix(sign)).map(str::trim_start)
}

/// The places of `needle` in `line` that are neither escaped nor inside a code span.
pub fn bare_matches<'a>(line: &'a str, needle: &'a str) -> impl Iterator<Item = usize> + 'a {
    let mut code = code_spans(line).map(|content| line.span_of(content)).peekable();
    line.match_indices(needle).map(|(at, _)| at).filter(move |&at| {
        while code.peek().is_some_and(|span| span.end <= at) {
            code.next();
        }
        let is_in_code = code.peek().is_some_and(|span| span.contains(at));
        !is_in_code && !line[..at].ends_with('\\')
    })
}
