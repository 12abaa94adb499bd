//! Ids such as `2.1` at the start of a task's title.

use super::boxes::bare_title;
use crate::model::Task;
use crate::syntax::inline;
use crate::text::SpanOf;
use crate::text::words::{pattern, strip_word};

pub struct NumberedTitle<'a> {
    pub id: &'a str,
    pub title: &'a str,
}

impl<'a> NumberedTitle<'a> {
    /// Reads `2.1 Title`, `2. Title` or `**Task 2: Title**`. The number in `3 retries` is no id.
    pub fn read(line: &'a str) -> Option<Self> {
        let line = line.trim_start_matches('*');
        let behind_label = strip_word(line, "task ");
        let numbered = behind_label.unwrap_or(line);
        let id = leading(numbered)?;
        let rest = &numbered[id.len()..];

        let is_punctuated = rest.starts_with(['.', ':', ')']);
        let stands_alone = rest.is_empty() || rest.starts_with(|c: char| c.is_whitespace() || c == '*');
        let looks_like_id = id.contains('.') || behind_label.is_some();
        if is_punctuated || (looks_like_id && stands_alone) {
            Some(Self { id, title: bare_title(rest) })
        } else {
            None
        }
    }

    /// `text` is the file that this was read from.
    pub fn assign_to(&self, task: &mut Task, text: &str) {
        task.id = self.id.into();
        task.id_span = Some(text.span_of(self.id));
        task.title = text.span_of(self.title);
    }
}

/// The id that `text` starts with: a dotted number, whose last part may be a letter as in `1.V` or `2.T1`.
pub fn leading(text: &str) -> Option<&str> {
    let number = inline::dotted_number(text)?;
    let rest = &text[number.len()..];
    if !rest.starts_with('.') || rest.starts_with(". ") {
        return Some(number);
    }
    match pattern!(r"^(\.[A-Za-z][0-9]*)(?:[\s.:,)*_]|$)").captures(rest) {
        Some(lettered) => Some(&text[..number.len() + lettered[1].len()]),
        None => Some(number),
    }
}
