//! Words for a plan's stage that every dialect uses.

use crate::model::{Cx, Rank, State, Status, Task};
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

pub fn archived() -> Status {
    Status::new(Status::ARCHIVED, Rank::Idle, "the plan is closed")
}
