//! A title that wraps onto further lines. [`Task::title`](super::Task::title) is only its first line.

use super::{Cx, TaskIndex};
use crate::syntax::{self, Mark, Node};
use crate::text::words::pattern;
use crate::text::{Line, Span, SpanOf, lines_in};

/// More words than this in front of a colon are a sentence, and no field's name.
const MOST_WORDS_OF_FIELD_NAME: usize = 3;

pub(super) fn whole(cx: &Cx, task: TaskIndex) -> Span {
    let first_line = cx.task(task).title;
    let Some(node) = cx.task(task).node.map(|node| &cx.doc.nodes()[node]) else { return first_line };
    // Where something follows the title on its line, such as a tag, the title has ended.
    if first_line.end != node.text().end || node.wrapped_text() == node.text() {
        return first_line;
    }
    let mut end = end_of_wrapping(cx.text, node);
    for tag in cx.behaviour.tags(cx, task) {
        if tag.span.start > first_line.end {
            let before = &cx.text[..tag.span.start];
            end = end.min(before.strip_suffix('`').unwrap_or(before).len());
        }
    }
    if end == first_line.end {
        return first_line;
    }
    cx.text.span_of(without_stamp(cx.text[first_line.start..end].trim()))
}

fn end_of_wrapping(text: &str, node: &Node) -> usize {
    let mut above = &text[node.text()];
    for line in lines_in(text, node.wrapped_text()).skip(1) {
        if !continues(above, line) {
            break;
        }
        above = line.text.trim_end();
    }
    text.span_of(above).end
}

fn continues(above: &str, line: Line) -> bool {
    let content = line.text.trim();
    let is_broken_on_purpose = above.ends_with('\\') || above.ends_with("<br>");
    if is_broken_on_purpose || is_field(content) || starts_with_tag(content) {
        return false;
    }
    // Text at the margin, or below a bold title, is a remark unless it plainly goes on with the sentence.
    let is_indented = line.text.starts_with(char::is_whitespace);
    content.starts_with(char::is_lowercase) || (is_indented && !above.ends_with("**"))
}

/// `**Why**: …`, `_Requirements: …_` or `(depends on …)`.
fn is_field(line: &str) -> bool {
    if line.starts_with("**") && syntax::field(line).is_some() {
        return true;
    }
    if pattern!(r"^[*_]*(Depends\s+on|\([Dd]epends\s+on|depends\s+on:)").is_match(line) {
        return true;
    }
    let Some((name, value)) = line.split_once(':') else { return false };
    let name = name.trim_matches(|c: char| !c.is_alphanumeric());
    let is_words = name.chars().all(|c| c.is_alphabetic() || c.is_whitespace() || c == '-');
    let is_spaced = value.is_empty() || value.starts_with(|c: char| c.is_whitespace() || "*_".contains(c));
    let most_words = if name.starts_with(char::is_uppercase) { MOST_WORDS_OF_FIELD_NAME } else { 1 };
    is_words && is_spaced && name.split_whitespace().count() <= most_words
}

/// A box counts too: it starts another task.
fn starts_with_tag(line: &str) -> bool {
    let line = line.trim_start_matches(['`', '*']);
    match syntax::marker(line) {
        Some((Mark::Tag, tag)) => !line[tag.len()..].starts_with('['),
        Some(_) => true,
        None => pattern!(r"^\[[A-Z][0-9]?\]|^(#[A-Za-z][A-Za-z0-9_/-]*\s*)+$").is_match(line),
    }
}

/// A last bracket that starts with a date says when something happened to the task.
fn without_stamp(title: &str) -> &str {
    match pattern!(r"\([0-9]{4}-[0-9]{2}-[0-9]{2}[^()]*\)$").find(title) {
        Some(stamp) => title[..stamp.start()].trim_end(),
        None => title,
    }
}
