//! What a hover says about an item.

use super::section::{self, Purpose};
use super::{TrackerCx, item, repeat};
use crate::model::{State, TaskIndex, WaitsOn, edits};
use crate::text::words::{counted, quoted};

pub fn describe(cx: &TrackerCx, task: TaskIndex) -> Option<String> {
    if item::is_draft(cx, task) {
        Some(describe_draft(cx, task))
    } else if item::of(cx, task).is_repeat {
        repeat::describe(cx, task)
    } else if cx.task(task).holds_open() {
        describe_turn(cx, task)
    } else {
        None
    }
}

fn describe_draft(cx: &TrackerCx, task: TaskIndex) -> String {
    let trigger = match edits::field(cx, task, &["resume trigger"]) {
        Some(field) => quoted(field.field_value(cx.text)),
        None => "no stated trigger".into(),
    };
    format!("A draft that resumes on {trigger}; `code-workflow`, an agent's coding routine, can take it then")
}

fn describe_turn(cx: &TrackerCx, task: TaskIndex) -> Option<String> {
    let sentence = match cx.schedule().startable().iter().position(|&other| other == task) {
        Some(0) => "It is the next item to start",
        Some(ahead) => return Some(format!("It can start, with {} ahead of it", counted(ahead, "item"))),
        None if section::of(cx, task).purpose == Purpose::Hold => "It is on hold",
        None if item::reason(cx, task) == Some(WaitsOn::Others) => "It waits on someone else",
        None if cx.task(task).state == State::Unknown => "It can't start, since its marker is unknown",
        None => return None,
    };
    Some(sentence.into())
}
