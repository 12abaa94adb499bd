//! The note that `done` leaves below a task.

use super::{append_children, escape_text, insert_lines};
use crate::model::{Cx, Note, State, TaskIndex};
use crate::text::{Edit, Span, SpanOf, line_at, lines_in};

const NOTE: &str = "Note";
const UNVERIFIED: &str = "Unverified";

/// Adds `note`. An earlier note that the task was finished without its checks is put in the past tense.
pub fn write_done_notes(cx: &Cx, task: TaskIndex, note: Option<&Note>) -> Vec<Edit> {
    let mut edits = Vec::new();
    if cx.task(task).state != State::Done && !note.is_some_and(|note| note.is_unverified) {
        for (name, _) in notes(cx, task, UNVERIFIED) {
            edits.push(Edit::replace(name, "Was unverified"));
        }
    }
    edits.extend(note.and_then(|note| add(cx, task, note)));
    edits
}

/// `None` where the task has this note already.
fn add(cx: &Cx, task: TaskIndex, note: &Note) -> Option<Edit> {
    let name = if note.is_unverified { UNVERIFIED } else { NOTE };
    let text = escape_text(cx, &note.text);
    if notes(cx, task, name).iter().any(|(_, old)| *old == text) {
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
    notes(cx, task, UNVERIFIED).len()
}

/// Where each of the task's own notes of this name has the name, and what it says.
fn notes<'a>(cx: &Cx<'a>, task: TaskIndex, name: &str) -> Vec<(Span, &'a str)> {
    let mut notes = Vec::new();
    for line in lines_in(cx.text, cx.task(task).span) {
        let content = line.text.trim_start_matches([' ', '\t', '-', '*', '+']);
        if let Some(rest) = content.strip_prefix(name)
            && let Some(text) = rest.trim_start_matches('*').strip_prefix(": ")
            && cx.plan.task_at(line.start, cx.text) == Some(task)
            && !cx.doc.outline().is_verbatim(line.start)
        {
            notes.push((cx.text.span_of(&content[..name.len()]), text.trim_end()));
        }
    }
    notes
}

fn has_bold_fields(cx: &Cx) -> bool {
    let mut names = cx.doc.nodes().iter().filter_map(|node| node.field_name());
    names.any(|name| cx.text[..name.start].ends_with("**"))
}
