//! What an editor shows beside an item.

use super::{Tracker, TrackerCx, item, repeat, triage};
use crate::model::{Cx, Presentation, Queued, Remark, Tag, TaskIndex, WaitsOn, edits};
use crate::text::words::quoted;

impl Presentation for Tracker {
    fn describe(&self, cx: &Cx, task: TaskIndex) -> Vec<String> {
        Vec::from_iter(describe_standing(&cx.with(self), task))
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

    fn why_blocked(&self, cx: &Cx, task: TaskIndex) -> Option<String> {
        triage::blocker(&cx.with(self), task).map(Into::into)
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

fn describe_standing(cx: &TrackerCx, task: TaskIndex) -> Option<String> {
    if item::is_draft(cx, task) {
        Some(describe_draft(cx, task))
    } else if item::of(cx, task).is_repeat {
        repeat::describe(cx, task)
    } else if cx.task(task).holds_open() && item::reason(cx, task) == Some(WaitsOn::Nobody) {
        // The line says BLOCKED, which would seem to contradict the rest of the hover.
        Some("Its tag says `selfable`, which means that it waits for nobody".into())
    } else {
        None
    }
}

fn describe_draft(cx: &TrackerCx, task: TaskIndex) -> String {
    match edits::field(cx, task, &["resume trigger"]) {
        Some(field) => {
            let trigger = quoted(field.field_value(cx.text));
            format!("It is a draft that waits for {trigger}; after that, run the skill `code-workflow` on it")
        }
        None => "It is a draft, and has no `Resume trigger` to say when to take it up".into(),
    }
}
