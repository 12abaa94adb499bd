//! A tracker's answers to what the layers above ask of every dialect.

use std::path::PathBuf;

use jiff::Timestamp;

use super::edits::{self, add};
use super::{Tracker, TrackerCx, hover, item, pointer, ralph_loop, repeat, stage, triage, upkeep};
use crate::dialects::shared::locate::is_named;
use crate::model::{
    Action, Cx, Editing, Finding, GroupIndex, Holder, NewTask, Outcome, Presentation, Queued, Remark, Status,
    Symbols, Tag, TaskIndex, Upkeep, Verb, Workflow,
};
use crate::text::Edit;

impl Workflow for Tracker {
    fn status(&self, cx: &Cx) -> Status {
        stage::status(&cx.with(self))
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

impl Editing for Tracker {
    fn apply_to_task(&self, cx: &Cx, task: TaskIndex, verb: &Verb) -> Outcome {
        edits::apply(&cx.with(self), task, verb)
    }

    fn apply_to_plan(&self, cx: &Cx, verb: &Verb) -> Outcome {
        let cx = &cx.with(self);
        match verb {
            Verb::Defer { title, reason, trigger, deliverable } => {
                add::draft(cx, title, [reason, trigger, deliverable])
            }
            _ => Err(cx.unsupported(verb)),
        }
    }

    fn upkeep(&self, cx: &Cx, findings: &[Finding], offset: usize) -> Vec<Upkeep> {
        upkeep::at(cx, findings, offset)
    }

    fn add(&self, cx: &Cx, anchor: Option<TaskIndex>, new: &NewTask) -> Outcome {
        add::item(&cx.with(self), anchor, new)
    }

    fn move_task(&self, cx: &Cx, task: TaskIndex, section: Option<GroupIndex>) -> Outcome {
        edits::moves::apply(&cx.with(self), task, section)
    }

    fn actions(&self, cx: &Cx, offset: usize) -> Vec<Action> {
        match cx.plan.task_at(offset, cx.text) {
            Some(task) => edits::actions(&cx.with(self), task),
            None => Vec::new(),
        }
    }

    fn moves(&self, cx: &Cx, task: TaskIndex) -> Vec<Action> {
        edits::moves::all(&cx.with(self), task)
    }

    fn caution(&self, cx: &Cx, edits: &[Edit]) -> Option<String> {
        ralph_loop::caution(&cx.with(self), edits)
    }
}

impl Symbols for Tracker {}

impl Presentation for Tracker {
    fn describe(&self, cx: &Cx, task: TaskIndex) -> Vec<String> {
        Vec::from_iter(hover::describe(&cx.with(self), task))
    }

    fn tags(&self, _: &Cx, task: TaskIndex) -> Vec<Tag> {
        self.items[task].claims.iter().map(|claim| Tag { span: claim.span, is_claim: true }).collect()
    }

    fn remark(&self, cx: &Cx, task: TaskIndex) -> Option<Remark> {
        let cx = &cx.with(self);
        let lease = item::lease(cx, task)?;
        let text =
            if lease.is_fresh(cx) { format!("({} left)", lease.distance(cx)) } else { "(lapsed)".into() };
        Some(Remark { offset: lease.span.end, text })
    }

    fn blocked_by_marker(&self, cx: &Cx, task: TaskIndex) -> Option<&'static str> {
        triage::blocker(&cx.with(self), task)
    }

    fn shows_group_progress(&self) -> bool {
        !self.schema
    }

    fn queue(&self, cx: &Cx) -> Option<Vec<Queued>> {
        let cx = &cx.with(self);
        let mut queue = Vec::new();
        for task in triage::unfinished(cx) {
            queue.push(Queued { task, label: triage::label(cx, task) });
        }
        Some(queue)
    }
}
