//! Words for a plan's stage that every dialect uses.

use crate::model::{Cx, Hider, Rank, State, Status, Task};
use crate::text::words::counted;

/// Which task is next, in a few words.
pub fn next_up(cx: &Cx) -> String {
    if let Some(active) = cx.plan.in_state(State::Active).next() {
        return format!("{} is in progress", cx.name(active));
    }
    if let Some(&task) = cx.behaviour.startable(cx).first() {
        return format!("{} can start", cx.name(task));
    }
    let unknown = cx.plan.counts.of(State::Unknown);
    if unknown > 0 {
        format!("{} with an unknown marker may be unfinished", counted(unknown, "task"))
    } else if !cx.plan.is_open() {
        "only optional tasks are open".into()
    } else if cx.plan.tasks.iter().any(Task::holds_open) {
        "every open task waits for another".into()
    } else {
        "open tasks are hidden from the count".into()
    }
}

/// Why a file that looks like a list of tasks has none, if that is so.
pub fn unread_list(cx: &Cx) -> Option<String> {
    let list = cx.plan.hidden.iter().find(|hidden| hidden.by == Hider::Style)?;
    Some(format!(
        "line {} looks like a task and is not read as one; {}",
        cx.line(list.first.start),
        list.advice
    ))
}

pub fn archived() -> Status {
    Status::new(Status::ARCHIVED, Rank::Idle, "the plan is closed")
}
