//! Words for a plan's stage that every dialect uses.

use crate::model::{Cx, Hider, Rank, Status};

/// Which task is next, in a few words.
pub fn next_up(cx: &Cx) -> String {
    cx.schedule().outlook()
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
