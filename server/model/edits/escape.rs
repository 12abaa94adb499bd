//! Keeping an argument plain text once it stands in a plan, and reading it back as it was typed.

use crate::model::{Cx, DependencyForm};
use crate::syntax::{self, inline};
use crate::text::words::{one_line, pattern, strip_word};
use crate::text::{Edit, Span, apply};

/// What would make a bullet's text a marker, a legend, a fence or a ruler.
const BLOCK_OPENERS: [&str; 8] = ["[", "=", "`[", "```", "~~~", "--", "**-", "___"];

/// Text from an argument, made one line that opens no marker, comment or other block, nor a tag
/// that starts as one of `reserved_tags`.
pub fn escape_argument(argument: &str, reserved_tags: &[&str]) -> String {
    let line = one_line(argument);
    let mut offsets: Vec<usize> = inline::bare_matches(&line, "<!--").collect();
    for bracket in inline::bare_matches(&line, "[") {
        if reserved_tags.iter().any(|tag| strip_word(&line[bracket..], tag).is_some()) {
            offsets.push(bracket);
        }
    }
    if opens_block(&line) {
        offsets.push(0);
    }
    offsets.sort_unstable();
    offsets.dedup();
    let backslashes = offsets.into_iter().map(|offset| Edit::insert(offset, "\\")).collect();
    apply(&line, backslashes)
}

/// As [`escape_argument`], for the tags and the ways to write a dependency that the plan's dialect has.
pub fn escape_text(cx: &Cx, argument: &str) -> String {
    let form = &cx.place.dialect.form;
    let line = escape_argument(argument, form.reserved_tags);
    let mut backslashes = Vec::new();
    for tag in pattern!(r"\\\[[A-Za-z0-9]{1,5}\]").find_iter(&line) {
        backslashes.push(Edit::insert(tag.end() - "]".len(), "\\"));
    }
    match form.dependencies {
        Some(DependencyForm::BehindTitle) => {
            for clause in pattern!(r"(?i-u)\((depends\son|blocked\sby)").find_iter(&line) {
                backslashes.push(Edit::insert(clause.start(), "\\"));
            }
        }
        Some(DependencyForm::Bullet { opening, .. }) => {
            let name = opening.trim_end_matches([':', ' ']);
            for (start, _) in line.match_indices(opening.trim_end()) {
                backslashes.push(Edit::insert(start + name.len(), "\\"));
            }
        }
        Some(DependencyForm::Field) | None => {}
    }
    apply(&line, backslashes)
}

/// A title or a note as a report shows it: without the escapes that planls writes. Code stays as it is.
pub fn unescaped(text: &str) -> String {
    if !text.contains(['\\', '&']) {
        return text.to_owned();
    }
    let mut edits = Vec::new();
    // Notes in existing files may have their brackets as entities.
    for (entity, bracket) in [("&#40;", "("), ("&#41;", ")")] {
        for at in inline::bare_matches(text, entity) {
            edits.push(Edit::replace(Span::new(at, at + entity.len()), bracket));
        }
    }
    for at in inline::bare_matches(text, "\\") {
        let (before, after) = (&text[..at], &text[at + 1..]);
        let starts_word = before.is_empty() || before.ends_with(' ');
        if after.starts_with(['[', ']', '(', ')', ':'])
            || after.starts_with("<!--")
            || (starts_word && opens_block(after))
        {
            edits.push(Edit::delete(Span::new(at, at + 1)));
        }
    }
    apply(text, edits)
}

fn opens_block(line: &str) -> bool {
    let is_link = line.starts_with('[') && syntax::marker(line).is_none();
    if is_link || line.is_empty() {
        return false;
    }
    let is_ruler = line.chars().all(|c| matches!(c, '-' | '*' | ' '));
    is_ruler || BLOCK_OPENERS.iter().any(|opener| line.starts_with(opener))
}
