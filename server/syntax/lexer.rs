//! The start of a list item: bullet, marker and field name.
//! The grammar knows only three markers, so these are read from the line itself.

use crate::text::words::{split_digits, strip_word};

/// Longer than any claim or blocked tag; keeps the search for `]` short on a huge line.
const LONGEST_MARKER: usize = 160;
const LONGEST_FIELD_NAME: usize = 60;
/// CommonMark's limit for the number of an ordered item.
const MOST_DIGITS: usize = 9;
/// An emoji with its modifier and a space are this many characters.
const LONGEST_DECORATION: usize = 3;
/// Makes the character before it an emoji, as in `[✔️]`.
const EMOJI_SELECTOR: char = '\u{fe0f}';

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mark {
    #[default]
    None,
    /// One character in brackets; a space for every spelling of the empty box.
    Box(char),
    /// Anything longer, such as `[BLOCKED:P1]` or a date. Its meaning is the dialect's.
    Tag,
}

impl Mark {
    /// A box that is neither ticked nor struck off.
    pub fn is_open(self) -> bool {
        matches!(self, Mark::Box(sign) if !matches!(sign, 'x' | 'X' | '-'))
    }

    pub fn is_ticked(self) -> bool {
        matches!(self, Mark::Box('x' | 'X'))
    }
}

/// Splits an unindented line into its bullet and what follows the space after it.
/// `-[ ] a` counts, so that its fields do not join the item above.
pub fn bullet(line: &str) -> Option<(&str, &str)> {
    let (digits, rest) = split_digits(line);
    let width = match (digits.len(), rest.as_bytes().first()?) {
        (0, b'-' | b'*' | b'+') => 1,
        (1..=MOST_DIGITS, b'.' | b')') => digits.len() + 1,
        _ => return None,
    };
    let (sign, after) = line.split_at(width);
    let body = after.trim_start();
    let is_spaced = body.len() < after.len();
    let is_lone_bullet = after.is_empty() && digits.is_empty();
    if is_spaced || is_lone_bullet || task_marker(body).is_some() { Some((sign, body)) } else { None }
}

pub fn without_bullet(line: &str) -> &str {
    match bullet(line) {
        Some((_, body)) => body,
        None => line,
    }
}

/// The bracketed marker that `body` starts with. Links, footnote numbers and `[]byte` are none.
pub fn marker(body: &str) -> Option<(Mark, &str)> {
    let inside = body.strip_prefix('[')?;
    let close = inside.bytes().take(LONGEST_MARKER).position(|byte| matches!(byte, b']' | b'['))?;
    let after = inside[close..].strip_prefix(']')?;
    let follower = after.chars().next().filter(|c| !c.is_whitespace());
    let mark = mark_of(&inside[..close], follower)?;
    Some((mark, &body[..body.len() - after.len()]))
}

/// `follower` is the character that touches the closing bracket.
fn mark_of(content: &str, follower: Option<char>) -> Option<Mark> {
    let mut signs = content.chars().filter(|&c| !c.is_whitespace() && c != EMOJI_SELECTOR);
    let Some(sign) = signs.next() else {
        let is_slice_type = content.is_empty() && follower.is_some_and(|c| c != '*');
        return if is_slice_type { None } else { Some(Mark::Box(' ')) };
    };
    let is_link = follower == Some('(');
    if is_link {
        return None;
    }
    if signs.next().is_some() {
        return Some(Mark::Tag);
    }
    match sign {
        'x' | 'X' => Some(Mark::Box(sign)),
        '0'..='9' => None,
        _ if sign.is_alphabetic() && follower.is_some() => None,
        _ => Some(Mark::Box(sign)),
    }
}

/// The [`marker`], if it is one that shows a task even where Markdown shows no item.
pub fn task_marker(body: &str) -> Option<(Mark, &str)> {
    let (mark, written) = marker(body)?;
    let is_usual_box = matches!(mark, Mark::Box(' ' | 'x' | 'X' | '~' | '!' | '-'));
    if is_usual_box || strip_word(written, "[blocked").is_some() { Some((mark, written)) } else { None }
}

/// Splits `**Name**: value`, `**Name:** value`, a lone `**Name**` or `Name: value`.
pub fn field(text: &str) -> Option<(&str, &str)> {
    let text = without_decoration(text);
    match ["**", "__"].into_iter().find(|bold| text.starts_with(bold)) {
        Some(bold) => bold_field(text, bold),
        None => plain_field(text),
    }
}

/// Skips an emoji in front.
fn without_decoration(text: &str) -> &str {
    for (at, c) in text.char_indices().take(LONGEST_DECORATION + 1) {
        if c.is_ascii_graphic() || c.is_alphanumeric() {
            return &text[at..];
        }
    }
    text
}

fn bold_field<'a>(text: &'a str, bold: &str) -> Option<(&'a str, &'a str)> {
    let (name, _) = room_for_name(text).strip_prefix(bold)?.split_once(bold)?;
    let after = text[bold.len() + name.len() + bold.len()..].trim_start();
    let name = name.trim();
    if let Some(name) = name.strip_suffix(':') {
        return Some((name.trim_end(), after));
    }
    if after.is_empty() {
        return Some((name, after));
    }
    let value = after.strip_prefix([':', '—', '–'])?;
    Some((name, value.trim_start()))
}

fn plain_field(text: &str) -> Option<(&str, &str)> {
    let name_end = room_for_name(text).find(|c: char| !c.is_ascii_alphabetic() && !c.is_whitespace())?;
    let (name, after) = text.split_at(name_end);
    let value = after.strip_prefix(':')?;
    let is_address = value.starts_with("//");
    if name.is_empty() || is_address {
        return None;
    }
    Some((name.trim_end(), value.trim_start()))
}

fn room_for_name(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST_FIELD_NAME)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markers() {
        let mark = |text| marker(text).map(|(mark, _)| mark);
        for open in ["[ ] a", "[] a", "[\u{a0}] a", "[  ]", "[ ]* a"] {
            assert_eq!(mark(open), Some(Mark::Box(' ')), "{open}");
        }
        assert_eq!(mark("[ x] a"), Some(Mark::Box('x')));
        assert_eq!(mark("[2026-01-29] note"), Some(Mark::Tag));
        for plain in ["[x](url)", "[a][ref]", "[1] Knuth", "[]byte is a slice", "[[wiki]]", "[open"] {
            assert_eq!(mark(plain), None, "{plain}");
        }
    }

    #[test]
    fn fields() {
        for line in ["**Why**: b", "**Why:** b", "__Why__ : b", "Why: b"] {
            assert_eq!(field(line), Some(("Why", "b")), "{line}");
        }
        assert_eq!(field("**Notes**"), Some(("Notes", "")));
        assert_eq!(field("**Bold** words"), None);
        assert_eq!(field("https://example.com"), None);
    }
}
