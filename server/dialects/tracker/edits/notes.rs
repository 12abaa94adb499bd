//! The words that edits add to an item, and take away again.

use crate::dialects::tracker::{TrackerCx, item};
use crate::model::{TaskIndex, edits};
use crate::text::{Edit, SpanOf};

/// Text from an argument, made one line that opens none of a tracker's tags.
pub fn escape(argument: &str) -> String {
    edits::escape_argument(argument, &["[CLAIMED", "[BLOCKED", "[REPEAT"])
}

/// Bold names belong to the schema.
pub fn field(cx: &TrackerCx, name: &str, value: &str) -> String {
    if cx.data.schema { format!("**{name}**: {value}") } else { format!("{name}: {value}") }
}

/// `None` for a note that is empty or already there.
pub fn add_note(cx: &TrackerCx, task: TaskIndex, name: &str, note: &str) -> Option<Edit> {
    let line = field(cx, name, &escape(note));
    if note.trim().is_empty() || cx.text[cx.task(task).span].contains(&line) {
        return None;
    }
    Some(edits::append_children(cx, task, &[line]))
}

pub fn remove_completion_note(cx: &TrackerCx, task: TaskIndex, edits: &mut Vec<Edit>) {
    let node = cx.node(task);
    let note = item::own_note(&cx.text[node.wrapped_text()]).or(item::own_note(&cx.text[node.text()]));
    if let Some(note) = note {
        edits.push(Edit::delete(cx.text.span_of(note)));
    }
}
