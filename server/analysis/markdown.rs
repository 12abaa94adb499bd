//! Showing people's text inside Markdown.

use crate::text::words::one_line;

const MARKUP_SIGNS: &str = "\\`*[]<>&~|$@";

/// Markdown that shows `text` as it is. Only a code span with no link or tag in it stays one.
pub fn escaped(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        if !result.ends_with('`')
            && let Some(code) = harmless_code_span(rest)
        {
            result.push_str(code);
            rest = &rest[code.len()..];
            continue;
        }
        rest = &rest[c.len_utf8()..];
        if needs_escape(&result, c, rest) {
            result.push('\\');
        }
        result.push(c);
    }
    result
}

/// One line of `text` as a code span. GitHub acts on `@ann` and `#12` even behind a backslash, but not in code.
pub fn as_code(text: &str) -> String {
    let text = one_line(text);
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    let padding = if text.is_empty() || longest_run > 0 { " " } else { "" };
    format!("{fence}{padding}{text}{padding}{fence}")
}

/// The code span that `text` starts with, backticks included.
fn harmless_code_span(text: &str) -> Option<&str> {
    let (code, after) = text.strip_prefix('`')?.split_once('`')?;
    if code.is_empty() || code.contains(['<', '\\']) || code.contains("](") {
        return None;
    }
    Some(&text[..text.len() - after.len()])
}

fn needs_escape(before: &str, c: char, after: &str) -> bool {
    match c {
        '_' => !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)),
        // Bare addresses turn into links too.
        ':' => after.starts_with("//"),
        '.' => matches!(before.as_bytes(), [.., b'w' | b'W', b'w' | b'W', b'w' | b'W']),
        '#' | '-' | '+' => before.is_empty(),
        _ => MARKUP_SIGNS.contains(c),
    }
}
