//! The stage of a plan whose tasks are headings. Many such plans are carried out without a tick, so the lack of
//! ticks does not show that the work is open.

use std::path::Path;

use super::headings;
use super::locate::{has_extension, lower_name};
use super::stage::{archived, uncounted_boxes_note, why_no_tasks};
use crate::dialects::is_archived;
use crate::model::{Cx, Offered, Rank, State, Status};
use crate::text::Span;
use crate::text::words::pattern;

const UNTRACKED: &str = "Progress unknown";

/// Whether anything in the plan shows progress.
pub fn has_begun(cx: &Cx) -> bool {
    cx.plan.tasks.iter().any(|task| task.state != State::Open)
}

/// Whether somebody holds a task. Work in another worktree leaves no mark in this copy of the plan.
pub fn has_holder(cx: &Cx) -> bool {
    cx.plan.tasks.keys().any(|task| cx.holder(task).is_some())
}

/// Whether its tasks are headings, none of which has a box or a status.
pub fn has_nowhere_to_tick(cx: &Cx) -> bool {
    let tasks = &cx.plan.tasks;
    !tasks.is_empty() && tasks.iter().all(|task| !task.records_state())
}

/// The stage of a plan whose progress is recorded.
pub fn tracked(cx: &Cx) -> Status {
    let status = if is_archived(&cx.place.root) {
        return archived();
    } else if cx.plan.tasks.is_empty() && !cx.plan.is_open() {
        Status::new("No tasks", Rank::Idle, why_no_tasks(cx))
    } else if !cx.plan.has_work_left() {
        let reason = if cx.plan.is_open() { "every task is done or skipped" } else { "every task is done" };
        Status::new("Done", Rank::Idle, reason)
    } else if has_begun(cx) || has_holder(cx) {
        Status::new("In build", Rank::InBuild, cx.schedule().outlook())
    } else {
        Status::new("Ready", Rank::Ready, cx.schedule().outlook())
    };
    status.noting(uncounted_note(cx))
}

/// The stage of a plan in which nothing records progress.
pub fn untracked(cx: &Cx) -> Status {
    let reason = format!("the plan does not record which tasks are done; {}", cx.schedule().outlook());
    Status { offered: Offered::UntilIdle, ..Status::new(UNTRACKED, Rank::Ready, reason) }
}

/// As [`untracked`], for a folder in which old plans stay and only the newest is worked on.
pub fn untracked_in_series(cx: &Cx) -> Status {
    if is_newest(cx) {
        return Status { offered: Offered::WhileLatest, ..untracked(cx) };
    }
    perhaps_finished()
}

/// The stage of a plan in which nothing records progress, and which work seems to have left.
pub fn perhaps_finished() -> Status {
    let reason =
        "the plan records no progress and may be finished; its tasks can start only when you give its path";
    Status { offered: Offered::WhereNamed, ..Status::new(UNTRACKED, Rank::Ready, reason) }
}

/// A note on the open boxes outside tasks that are headings.
pub fn uncounted_note(cx: &Cx) -> Option<String> {
    if !cx.plan.tasks.first()?.is_heading() {
        return None;
    }
    let mut open = headings::boxes_in(cx.doc, Span::new(0, cx.text.len()));
    open.retain(|item| item.mark.is_open() && cx.plan.task_at(item.span().start, cx.text).is_none());
    uncounted_boxes_note(open.len(), "outside the tasks")
}

/// Whether no plan of its folder has a later day in its name.
pub fn is_newest(cx: &Cx) -> bool {
    let files = cx.facts.files;
    let Some(day) = date_in_name(&cx.place.main) else { return true };
    for other in files.list(cx.place.home()) {
        if has_extension(&other, "md")
            && date_in_name(&other).is_some_and(|other_day| other_day > day)
            && crate::dialects::detect_system(&other, files).is_some()
        {
            return false;
        }
    }
    true
}

/// `20260302`, with or without hyphens in the name.
fn date_in_name(path: &Path) -> Option<String> {
    let name = lower_name(path);
    Some(pattern!(r"^[0-9]{4}-?[0-9]{2}-?[0-9]{2}").find(&name)?.as_str().replace('-', ""))
}
