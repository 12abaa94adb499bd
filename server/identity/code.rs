//! A task's id: the one that its dialect reads, or what its title starts with in place of one.

use crate::syntax::inline;
use crate::text::words::{is_any_word, split_digits};

/// These letters and a number are a label that several tasks share.
const LABELS: [&str; 10] = ["P", "US", "FR", "NFR", "SC", "AC", "REQ", "V", "M", "Q"];
const OPENERS: [char; 3] = ['*', '[', '`'];
const MOST_LETTERS: usize = 8;

#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub id: &'a str,
    /// The letters in front of its number.
    pub letters: &'a str,
    /// False where it may be a word of the title, as in `S3 upload`.
    pub is_set_off: bool,
}

impl<'a> Code<'a> {
    /// Finds the written id, or else a code such as `**R14**` or `2.3` at the start of the title.
    pub fn of(written_id: Option<&'a str>, title: &'a str) -> Option<Self> {
        if let Some(id) = written_id {
            return Some(Self { id, letters: leading_capitals(id), is_set_off: true });
        }
        let title = title.trim_start_matches(OPENERS);
        if let Some(id) = numbering_of(title) {
            return Some(Self { id, letters: "", is_set_off: true });
        }
        let letters = leading_capitals(title);
        let number = title[letters.len()..].trim_start_matches('-');
        let (digits, _) = split_digits(number);
        if digits.is_empty() || letters.is_empty() || letters.len() > MOST_LETTERS {
            return None;
        }
        if is_any_word(letters, &LABELS) {
            return None;
        }
        let behind = number.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '.');
        let id = title[..title.len() - behind.len()].trim_end_matches('.');
        Some(Self { id, letters, is_set_off: behind.starts_with(['*', ']', ':']) })
    }

    /// The rest of the title, where that starts with the code.
    pub fn behind<'t>(&self, title: &'t str) -> &'t str {
        match title.trim_start_matches(OPENERS).strip_prefix(self.id) {
            Some(rest) if !rest.starts_with(char::is_alphanumeric) => rest,
            _ => title,
        }
    }

    pub fn is_plain_number(&self) -> bool {
        self.letters.is_empty() && !self.id.contains('.')
    }
}

/// The number that `title` starts with, where it reads as an id. The `2` of `2 retries` does not.
pub fn numbering_of(title: &str) -> Option<&str> {
    let number = inline::dotted_number(title)?;
    let is_punctuated = title[number.len()..].starts_with(['.', ')', ':']);
    if is_punctuated || number.contains('.') { Some(number) } else { None }
}

fn leading_capitals(text: &str) -> &str {
    &text[..text.bytes().take_while(u8::is_ascii_uppercase).count()]
}
