//! The note that `done` leaves below a task.

use super::{append_children, escape_text, insert_lines};
use crate::model::{Cx, Note, TaskIndex};
use crate::text::{Edit, line_at, lines_in};

const NOTE: &str = "Note";
const UNVERIFIED: &str = "Unverified";

/// `None` without a note, and where the task has this one already.
pub fn add_done_note(cx: &Cx, task: TaskIndex, note: Option<&Note>) -> Option<Edit> {
    let note = note?;
    let name = if note.is_unverified { UNVERIFIED } else { NOTE };
    let text = escape_text(cx, &note.text);
    if notes(cx, task, name).any(|old| old == text) {
        return None;
    }
    let line = if has_bold_fields(cx) { format!("**{name}**: {text}") } else { format!("{name}: {text}") };
    if cx.node(task).is_item() {
        return Some(append_children(cx, task, &[line]));
    }
    // Below a heading it is a paragraph of its own, behind the last line that is no blank and no ruler.
    let mut lines = Vec::from_iter(lines_in(cx.text, cx.task(task).span));
    lines.retain(|line| !line.text.chars().all(|sign| sign.is_whitespace() || "-*_".contains(sign)));
    let offset = lines.last().map_or(cx.task(task).span.end, |line| line.next);
    let following = line_at(cx.text, offset).text;
    let gap = if offset < cx.text.len() && !following.trim().is_empty() { "\n" } else { "" };
    Some(insert_lines(cx.text, offset, &format!("\n{line}\n{gap}")))
}

/// How often the task says that it was finished without its checks.
pub fn unverified_notes(cx: &Cx, task: TaskIndex) -> usize {
    notes(cx, task, UNVERIFIED).count()
}

fn notes<'a>(cx: &Cx<'a>, task: TaskIndex, name: &str) -> impl Iterator<Item = &'a str> {
    lines_in(cx.text, cx.task(task).span).filter_map(move |line| {
        let rest = line.text.trim_start_matches([' ', '\t', '-', '*', '+']).strip_prefix(name)?;
        Some(rest.trim_start_matches('*').strip_prefix(": ")?.trim_end())
    })
}

fn has_bold_fields(cx: &Cx) -> bool {
    let mut names = cx.doc.nodes().iter().filter_map(|node| node.field_name());
    names.any(|name| cx.text[..name.start].ends_with("**"))
}
