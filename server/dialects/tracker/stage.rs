//! Where a tracker stands, and when that next changes.

use std::path::PathBuf;

use jiff::Timestamp;

use super::edits::{completion, is_placeholder};
use super::section::{self, Purpose};
use super::{Tracker, TrackerCx, item, pointer, ralph_loop, repeat, triage};
use crate::dialects::shared::locate::is_named;
use crate::dialects::shared::stage::optional_note;
use crate::model::{Counts, Cx, Holder, Rank, Status, TaskIndex, Workflow};
use crate::text::words::{counted, quoted};

impl Workflow for Tracker {
    fn status(&self, cx: &Cx) -> Status {
        let cx = &cx.with(self);
        let mut status = stage(cx);
        let pending = if cx.data.schema { completion::pending(cx).len() } else { 0 };
        if pending > 0 {
            let to_move = format!("{} can move to the Completed section", counted(pending, "finished item"));
            // `planls next` shows this reason when nothing can start, so then it must still say why.
            let is_stuck = cx.plan.is_open() && cx.schedule().startable().is_empty();
            status.reason = if is_stuck { format!("{}; {to_move}", status.reason) } else { to_move };
            status.rank = status.rank.max(Rank::Closing);
            status = status.with_next("fix-plan move");
            status.next_meaning = Some("move the finished items");
            status.command = Some(cx.advice("planls tidy --only move", "planls tidy"));
        }
        status
            .noting(optional_note(cx, "optional item"))
            .noting(unboxed_note(cx))
            .noting(ralph_loop::difference(cx))
    }

    fn offers(&self, cx: &Cx, _ready: Vec<TaskIndex>) -> Vec<TaskIndex> {
        triage::offers(&cx.with(self))
    }

    fn is_blocked(&self, cx: &Cx, task: TaskIndex) -> bool {
        triage::blocker(&cx.with(self), task).is_some()
    }

    fn written_holder(&self, cx: &Cx, task: TaskIndex) -> Option<Holder> {
        item::written_holder(&cx.with(self), task)
    }

    fn deletes_finished_tasks(&self, cx: &Cx) -> bool {
        is_named(&cx.place.main, super::PLAYBOOK)
    }

    fn pointer(&self, cx: &Cx) -> Option<PathBuf> {
        pointer::target(&cx.with(self))
    }

    fn changes_at(&self, cx: &Cx) -> Option<Timestamp> {
        let cx = &cx.with(self);
        let deadlines = cx.plan.tasks.keys().filter_map(|task| deadline(cx, task));
        deadlines.filter(|&deadline| deadline > cx.facts.now.timestamp()).min()
    }
}

/// When an item's claim lapses, or when it is next due.
fn deadline(cx: &TrackerCx, task: TaskIndex) -> Option<Timestamp> {
    match item::lease(cx, task) {
        Some(lease) => Some(lease.until),
        None => repeat::due_at(cx, task),
    }
}

fn stage(cx: &TrackerCx) -> Status {
    let hides_work = cx.plan.hides_open_work();
    if hides_work || cx.plan.tasks.keys().any(|task| triage::is_workable(cx, task)) {
        Status::new("Working", Rank::Tracking, cx.schedule().outlook())
    } else if cx.plan.is_open() {
        Status::new("Waiting", Rank::Unstarted, waiting_reason(cx))
    } else if let Some(path) = pointer::path(cx) {
        Status::new("Empty", Rank::Idle, format!("the tracker says that its items are in {}", quoted(path)))
    } else if cx.plan.counts == Counts::default() {
        Status::new("Empty", Rank::Idle, "the tracker has no items")
    } else {
        Status::new("Done", Rank::Idle, "every item is finished")
    }
}

fn waiting_reason(cx: &TrackerCx) -> String {
    let reason = "every open item waits on someone else, is on hold or is a draft";
    match triage::unfinished(cx).first() {
        Some(&task) => format!("{reason}; the first is {}", cx.name(task)),
        None => reason.into(),
    }
}

fn unboxed_note(cx: &TrackerCx) -> Option<String> {
    let progress = section::find(cx, Purpose::Progress)?;
    let bullets = section::nodes(cx, progress).iter().filter(|node| node.is_item() && node.depth == 0);
    let unboxed = bullets
        .filter(|node| cx.plan.task_at(node.span().start, cx.text).is_none())
        .filter(|node| !is_placeholder(cx, node));
    match unboxed.count() {
        0 => None,
        1 => Some("1 bullet in Progress has no checkbox, so it is not counted".into()),
        count => Some(format!("{count} bullets in Progress have no checkbox, so they are not counted")),
    }
}
