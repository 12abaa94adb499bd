//! Why a task is blocked or skipped. A reason that no longer holds stays as history, under `Was Blocked`.

use super::LifecycleCx;
use super::edits::add_field;
use super::fields::{self, TaskField};
use crate::model::edits::{delete_lines, escape_argument, set_states};
use crate::model::{Outcome, State, TaskIndex, Verb};
use crate::syntax::Node;
use crate::text::words::{folded, one_line};
use crate::text::{Edit, SpanOf};

/// Sets a state that needs a reason. An empty `note` leaves the field to be filled in.
pub fn set_state(cx: &LifecycleCx, task: TaskIndex, state: State, note: Option<&str>) -> Outcome {
    let field = if state == State::Blocked { TaskField::Blocked } else { TaskField::Skipped };
    let mut changes = set_states(cx, &[task], state)?;
    let written = fields::find(cx, task, field);
    let reason = written.map_or("", |node| node.field_value(cx.text));
    let Some(note) = note else {
        if reason.is_empty() {
            let advice = cx.advice("give it with --note", "write it below the task");
            return Err(format!("a task that is {} needs a reason; {advice}", state.name()));
        }
        return Ok(changes);
    };
    let note = escape_argument(note, &[]);
    match written {
        None => changes.push(add_field(cx, task, field, &note)),
        Some(_) if note.is_empty() || already_says(reason, &note) => {}
        Some(node) if reason.is_empty() || cx.task(task).state == state => {
            changes.push(add_to_reason(cx.text, node, &note));
        }
        // The marker was changed by hand, and the old reason stayed behind.
        Some(_) => {
            changes.extend(retire(cx, task, field));
            changes.push(add_field(cx, task, field, &note));
        }
    }
    Ok(changes)
}

/// The edits to the reasons of a task that `verb` takes out of its state.
pub fn retire_on_leaving(cx: &LifecycleCx, task: TaskIndex, verb: &Verb) -> Vec<Edit> {
    if let Some(field) = TaskField::explaining(cx.task(task).state) {
        return retire(cx, task, field);
    }
    // Nothing blocks a finished task, though its marker may have been changed by hand since.
    let finishes = matches!(verb, Verb::Done { .. } | Verb::Skip { .. });
    let blocker = fields::find(cx, task, TaskField::Blocked);
    if finishes && blocker.is_some_and(|node| !says_nothing(node.field_value(cx.text))) {
        return retire(cx, task, TaskField::Blocked);
    }
    Vec::new()
}

/// A field that was written is renamed, and one that was never filled in goes.
fn retire(cx: &LifecycleCx, task: TaskIndex, field: TaskField) -> Vec<Edit> {
    let mut edits = Vec::new();
    let mut has_deleted = false;
    for node in cx.doc.outline().children(cx.node_index(task)) {
        let Some(name) = node.field_name() else { continue };
        if TaskField::named(&cx.text[name]) != Some(field) {
            continue;
        }
        if !node.field_value(cx.text).is_empty() {
            edits.push(Edit::insert(name.start, "Was "));
        } else if !has_deleted {
            // Two deletions at the end of a file would overlap.
            edits.push(delete_lines(cx.text, node.span()));
            has_deleted = true;
        }
    }
    edits
}

/// Whether `note` is the reason, or some of the parts that its semicolons divide it into.
fn already_says(reason: &str, note: &str) -> bool {
    format!("; {}; ", one_line(reason)).contains(&format!("; {note}; "))
}

fn says_nothing(reason: &str) -> bool {
    matches!(folded(reason).as_str(), "" | "no" | "none" | "n a" | "false")
}

/// Adds to the field's own paragraph, above any list, fence or HTML in it.
fn add_to_reason(text: &str, field: &Node, note: &str) -> Edit {
    let end = field.wrapped_text().end;
    let reason = field.field_value(text);
    let has_words_there = !reason.is_empty() && text.span_of(reason).start < end;
    Edit::insert(end, if has_words_there { format!("; {note}") } else { format!(" {note}") })
}
