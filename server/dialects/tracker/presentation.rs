//! What an editor shows beside an item.

use super::section::{self, Purpose};
use super::{Tracker, TrackerCx, item, repeat, triage};
use crate::model::{Cx, Presentation, Queued, Remark, State, Tag, TaskIndex, WaitsOn, edits};
use crate::text::words::{counted, quoted};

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
