//! Words for a plan's stage that every dialect uses.

use crate::model::{Cx, Hider, Rank, Role, Status};
use crate::text::words::counted;

/// Why a file that looks like a list of tasks has none, if that is so.
pub fn unread_list(cx: &Cx) -> Option<String> {
    let list = cx.plan.hidden.iter().find(|hidden| hidden.by == Hider::Style)?;
    Some(format!(
        "line {} looks like a task but is not read as one; {}",
        cx.line(list.first.start),
        list.advice
    ))
}

pub fn archived() -> Status {
    Status::new(Status::ARCHIVED, Rank::Idle, "the plan is closed")
}

/// `noun` is what the dialect calls an optional task.
pub fn optional_note(cx: &Cx, noun: &str) -> Option<String> {
    let optional = cx.plan.tasks.iter().filter(|task| task.role == Role::Optional);
    match optional.filter(|task| !task.state.is_finished()).count() {
        0 => None,
        1 => Some(format!("1 {noun} is still open")),
        open => Some(format!("{} are still open", counted(open, noun))),
    }
}

/// Why a plan has no tasks.
pub fn why_no_tasks(cx: &Cx) -> String {
    unread_list(cx).unwrap_or_else(|| "the plan has no tasks".into())
}

/// A note on `count` open checkboxes that are no tasks. `place` says which, as in `outside the steps`.
pub fn uncounted_boxes_note(count: usize, place: &str) -> Option<String> {
    match count {
        0 => None,
        1 => Some(format!("1 open checkbox {place} is not counted as a task")),
        _ => Some(format!("{count} open checkboxes {place} are not counted as tasks")),
    }
}
