//! How verbs are written into a task list.

use super::LifecycleCx;
use super::fields::{self, TaskField};
use crate::model::edits::{self, append_children, delete_lines, escape_argument, set_states};
use crate::model::{Outcome, State, TaskIndex, Verb};
use crate::syntax::Node;
use crate::text::{Edit, Span, SpanOf};

pub const EFFORTS: [&str; 4] = ["S", "M", "L", "XL"];
pub const LOWEST_PRIORITY: u8 = 2;
pub const ONLY_EFFORT: &str = "a lifecycle plan has only a task's `effort` to set; name the task with --item";

pub fn apply(cx: &LifecycleCx, task: TaskIndex, verb: &Verb) -> Outcome {
    let mut changes = match verb {
        Verb::Set { name, value } if name == "effort" => return set_effort(cx, task, value),
        Verb::Set { .. } => return Err(ONLY_EFFORT.into()),
        Verb::Priority(priority) => return set_priority(cx, task, *priority),
        Verb::Block { note, priority, waits_on } => {
            let mut changes = match priority {
                Some(priority) => set_priority(cx, task, *priority)?,
                None => Vec::new(),
            };
            if waits_on.is_some() {
                return Err("--reason is for trackers; give the cause with --note".into());
            }
            changes.extend(set_with_reason(cx, task, State::Blocked, note.as_deref())?);
            changes
        }
        Verb::Skip { note } => set_with_reason(cx, task, State::Skipped, Some(note))?,
        _ => edits::apply_to_box(cx, task, verb)?,
    };
    let leaves_state = changes.iter().any(|edit| edit.span == cx.task(task).marker);
    if leaves_state {
        drop_unfilled_reason(cx, task, &mut changes);
    }
    Ok(changes)
}

/// A reason that was written stays as history; one that was never filled in goes.
fn drop_unfilled_reason(cx: &LifecycleCx, task: TaskIndex, changes: &mut Vec<Edit>) {
    let Some(field) = TaskField::explaining(cx.task(task).state) else { return };
    let Some(node) = fields::find(cx, task, field) else { return };
    if node.field_value(cx.text).is_empty() {
        changes.push(delete_lines(cx.text, node.span()));
    }
}

/// Sets a state that needs a reason. An empty `note` leaves the field to be filled in.
fn set_with_reason(cx: &LifecycleCx, task: TaskIndex, state: State, note: Option<&str>) -> Outcome {
    let field = if state == State::Blocked { TaskField::Blocked } else { TaskField::Skipped };
    let mut changes = set_states(cx, &[task], state)?;
    let written = fields::find(cx, task, field);
    let Some(note) = note else {
        if written.is_none_or(|node| node.field_value(cx.text).is_empty()) {
            return Err(format!("a task that is {} needs a reason; give it with --note", state.name()));
        }
        return Ok(changes);
    };
    let note = escape_argument(note, &[]);
    match written {
        None => changes.push(add_field(cx, task, field, &note)),
        Some(node) if node.field_value(cx.text).contains(&note) => {}
        Some(node) => changes.push(add_to_reason(cx.text, node, &note)),
    }
    Ok(changes)
}

fn add_to_reason(text: &str, field: &Node, note: &str) -> Edit {
    let reason = field.field_value(text);
    if reason.is_empty() {
        return Edit::insert(field.text().end, format!(" {note}"));
    }
    let end = if field.descendant_count() == 0 { text.span_of(reason).end } else { field.wrapped_text().end };
    Edit::insert(end, format!("; {note}"))
}

pub fn add_field(cx: &LifecycleCx, task: TaskIndex, field: TaskField, value: &str) -> Edit {
    append_children(cx, task, &[format!("**{}**: {value}", field.name())])
}

fn set_priority(cx: &LifecycleCx, task: TaskIndex, priority: u8) -> Outcome {
    if priority > LOWEST_PRIORITY {
        return Err(format!("priorities in a task list run from P0 to P{LOWEST_PRIORITY}"));
    }
    let tag = format!("[P{priority}]");
    let tags = cx.data.tasks[task].tags;
    if tags.priority.is_none()
        && let Some(effort) = tags.effort
    {
        // The priority goes in front of the effort, and is written like it.
        let gap = if cx.text[..effort.start].ends_with('`') { "` `" } else { " " };
        return Ok(vec![Edit::insert(effort.start, tag + gap)]);
    }
    Ok(set_tag(cx, task, tags.priority, tag))
}

fn set_effort(cx: &LifecycleCx, task: TaskIndex, effort: &str) -> Outcome {
    if !EFFORTS.contains(&effort) {
        return Err(format!("the effort is one of {}", EFFORTS.join(", ")));
    }
    Ok(set_tag(cx, task, cx.data.tasks[task].tags.effort, format!("[{effort}]")))
}

fn set_tag(cx: &LifecycleCx, task: TaskIndex, old: Option<Span>, tag: String) -> Vec<Edit> {
    match old {
        Some(old) if cx.text[old] == tag => Vec::new(),
        Some(old) => vec![Edit::replace(old, tag)],
        None => vec![Edit::insert(cx.node(task).wrapped_text().end, format!(" `{tag}`"))],
    }
}
