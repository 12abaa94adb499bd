//! The words that edits add to an item, and take away again.

use crate::dialects::tracker::{TrackerCx, item};
use crate::model::{State, TaskIndex, edits};
use crate::syntax::Node;
use crate::text::{Edit, SpanOf};

pub const RESERVED_TAGS: &[&str] = &["[CLAIMED", "[BLOCKED", "[REPEAT"];

/// Text from an argument, made one line that opens none of a tracker's tags.
pub fn escape(argument: &str) -> String {
    edits::escape_argument(argument, RESERVED_TAGS)
}

/// Bold names belong to the schema.
pub fn field(cx: &TrackerCx, name: &str, value: &str) -> String {
    if cx.data.schema { format!("**{name}**: {value}") } else { format!("{name}: {value}") }
}

/// `None` for a note that is empty or already there.
pub fn add_note(cx: &TrackerCx, task: TaskIndex, name: &str, note: &str) -> Option<Edit> {
    let line = field(cx, name, &escape(note));
    let mut children = cx.doc.outline().children(cx.node_index(task));
    if note.trim().is_empty() || children.any(|child| says(cx, child, &line)) {
        return None;
    }
    Some(edits::append_children(cx, task, &[line]))
}

/// Whether a sub-bullet is `line`, perhaps with a comment behind it.
fn says(cx: &TrackerCx, child: &Node, line: &str) -> bool {
    match cx.text[child.body()].strip_prefix(line) {
        Some(rest) => !rest.trim_start().starts_with(char::is_alphanumeric),
        None => false,
    }
}

/// Adds why an item is blocked. Notes that are left from an earlier block are no longer the reason.
pub fn add_blocked_note(cx: &TrackerCx, task: TaskIndex, note: &str, edits: &mut Vec<Edit>) {
    let Some(addition) = add_note(cx, task, "Blocked", note) else { return };
    if cx.task(task).state != State::Blocked {
        rename_notes(cx, task, "Blocked", "Was blocked", edits);
    }
    edits.push(addition);
}

/// Puts the notes on why an item is blocked or skipped in the past tense, since it is leaving that state.
pub fn retire_reasons(cx: &TrackerCx, task: TaskIndex, edits: &mut Vec<Edit>) {
    match cx.task(task).state {
        State::Blocked => rename_notes(cx, task, "Blocked", "Was blocked", edits),
        State::Skipped => rename_notes(cx, task, "Skipped", "Was skipped", edits),
        _ => {}
    }
}

fn rename_notes(cx: &TrackerCx, task: TaskIndex, old: &str, new: &str, edits: &mut Vec<Edit>) {
    for name in cx.doc.outline().children(cx.node_index(task)).filter_map(Node::field_name) {
        if &cx.text[name] == old {
            edits.push(Edit::replace(name, new));
        }
    }
}

/// Adds words behind the last line of a title, and in front of its completion note.
pub fn append_remark(cx: &TrackerCx, task: TaskIndex, remark: &str) -> Edit {
    let title = item::without_own_note(&cx.text[cx.node(task).wrapped_text()]);
    let end = cx.text.span_of(title).end.max(cx.task(task).title.end);
    Edit::insert(end, format!(" ({remark})"))
}

pub fn remove_completion_note(cx: &TrackerCx, task: TaskIndex, edits: &mut Vec<Edit>) {
    let node = cx.node(task);
    let note = item::own_note(&cx.text[node.wrapped_text()]).or(item::own_note(&cx.text[node.text()]));
    if let Some(note) = note {
        edits.push(Edit::delete(cx.text.span_of(note)));
    }
}
