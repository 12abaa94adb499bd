use std::cell::LazyCell;

use typed_index_collections::TiVec;

use super::TASKS;
use crate::model::{Cx, Report, Role, Rule, Severity, State, TaskIndex, edits};
use crate::syntax::Mark;

pub static RULE: Rule = Rule {
    name: "stale-status",
    severity: Severity::Info,
    explanation: "Every acceptance criterion or sub-task of a task is ticked, but the task is not. Its \
        checkbox was probably forgotten.",
    example_in: TASKS,
    bad: "- [~] **Index**\n  - [x] New notes are found\n",
    good: "- [x] **Index**\n  - [x] New notes are found\n",
    check,
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Parts {
    None,
    /// Every sub-task is done but optional, so the task may still have work of its own.
    Optional,
    AllDone,
    NotAllDone,
}

fn check(cx: &Cx, report: &mut Report) {
    let parts = LazyCell::new(|| parts(cx));
    for (index, task) in cx.plan.tasks.iter_enumerated() {
        let is_open = matches!(task.state, State::Open | State::Active) && task.role != Role::Uncounted;
        if !is_open || task.open_criteria > 0 {
            continue;
        }
        let noun = match parts[index] {
            Parts::AllDone if task.parked.is_none() => "sub-task",
            Parts::None if has_only_ticked_criteria(cx, index) => "criterion",
            _ => continue,
        };
        let message = format!("Every {noun} of {} is ticked; mark it done", cx.short_name(index));
        report.add(task.marker, message).offer_with(|| [edits::done_action(cx, index)]);
    }
}

fn parts(cx: &Cx) -> TiVec<TaskIndex, Parts> {
    let mut parts: TiVec<TaskIndex, Parts> = vec![Parts::None; cx.plan.tasks.len()].into();
    for (index, task) in cx.plan.tasks.iter_enumerated().rev() {
        let Some(parent) = cx.plan.certain_parent(cx.text, index) else { continue };
        let own = if task.state != State::Done || parts[index] == Parts::NotAllDone {
            Parts::NotAllDone
        } else if task.role == Role::Optional {
            Parts::Optional
        } else {
            Parts::AllDone
        };
        parts[parent] = parts[parent].max(own);
    }
    parts
}

fn has_only_ticked_criteria(cx: &Cx, task: TaskIndex) -> bool {
    if cx.task(task).criteria == 0 {
        return false;
    }
    // A criterion such as `[-]` is neither open nor ticked.
    let below = cx.doc.outline().within(cx.task(task).span).iter().skip(1);
    below.filter(|node| matches!(node.mark, Mark::Box(_))).all(|node| node.mark.is_ticked())
}
