//! The start of a list item: bullet, marker and field name.
//! The grammar knows only three markers, so these are read from the line itself.

use crate::text::words::{split_digits, strip_word};

/// Longer than any claim or blocked tag; keeps the search for `]` short on a huge line.
const LONGEST_MARKER: usize = 160;
const LONGEST_FIELD_NAME: usize = 60;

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
        (1..=9, b'.' | b')') => digits.len() + 1,
        _ => return None,
    };
    let (sign, after) = line.split_at(width);
    let body = after.trim_start();
    let spaced = body.len() < after.len() || (after.is_empty() && width == 1);
    (spaced || task_marker(body).is_some()).then_some((sign, body))
}

/// The bracketed marker that `body` starts with. Links, footnote numbers and `[]byte` are none.
pub fn marker(body: &str) -> Option<(Mark, &str)> {
    let inside = body.strip_prefix('[')?;
    let close = inside.bytes().take(LONGEST_MARKER).position(|byte| matches!(byte, b']' | b'['))?;
    let after = inside[close..].strip_prefix(']')?;
    let follower = after.chars().next().filter(|c| !c.is_whitespace());
    let mut content = inside[..close].chars().filter(|c| !c.is_whitespace() && *c != '\u{fe0f}');
    let mark = match (content.next(), content.next()) {
        (None, _) if close == 0 && follower.is_some_and(|c| c != '*') => return None,
        (None, _) => Mark::Box(' '),
        _ if follower == Some('(') => return None,
        (Some(sign @ ('x' | 'X')), None) => Mark::Box(sign),
        (Some(sign), None) if sign.is_ascii_digit() => return None,
        (Some(sign), None) if sign.is_alphabetic() && follower.is_some() => return None,
        (Some(sign), None) => Mark::Box(sign),
        _ => Mark::Tag,
    };
    Some((mark, &body[..close + 2]))
}

/// The [`marker`], if it is one that shows a task even where Markdown shows no item.
pub fn task_marker(body: &str) -> Option<(Mark, &str)> {
    marker(body).filter(|(mark, marker)| {
        matches!(mark, Mark::Box(' ' | 'x' | 'X' | '~' | '!' | '-'))
            || strip_word(marker, "[blocked").is_some()
    })
}

/// Splits `**Name**: value`, `**Name:** value`, a lone `**Name**` or `Name: value`.
pub fn field(text: &str) -> Option<(&str, &str)> {
    // An emoji may stand in front.
    let lead = text.char_indices().take(4).find(|(_, c)| c.is_ascii_graphic() || c.is_alphanumeric());
    let text = &text[lead.map_or(0, |(at, _)| at)..];
    let head = &text[..text.floor_char_boundary(LONGEST_FIELD_NAME)];
    let Some(bold) = ["**", "__"].into_iter().find(|bold| head.starts_with(bold)) else {
        let colon = head.find(|c: char| !c.is_ascii_alphabetic() && !c.is_whitespace())?;
        let value = text[colon..].strip_prefix(':')?;
        return (colon > 0 && !value.starts_with("//"))
            .then(|| (text[..colon].trim_end(), value.trim_start()));
    };
    let close = head[2..].find(bold)? + 2;
    let (name, after) = (text[2..close].trim(), text[close + 2..].trim_start());
    match (name.strip_suffix(':'), after.strip_prefix([':', '—', '–'])) {
        (Some(name), _) => Some((name.trim_end(), after)),
        (None, Some(value)) => Some((name, value.trim_start())),
        (None, None) => after.is_empty().then_some((name, after)),
    }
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
