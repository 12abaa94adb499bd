//! How the marks of a plan's tasks differ between two of its versions.

use serde::{Deserialize, Serialize};

use crate::identity::{Likeness, Pairing};
use crate::model::{Cx, Mark, MarkChange, Role, TaskIndex, item_state};

/// Plans with no more tasks than this are too small to be told apart by their titles.
const FEW_TASKS: usize = 2;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Changes {
    pub marks: Vec<MarkChange>,
    /// The written ids that only the newer version has.
    pub new_ids: Vec<String>,
}

pub fn between(old: &Cx, new: &Cx) -> Changes {
    let mut changes = Changes::default();
    for task in new.plan.tasks.iter().filter(|task| task.id_span.is_some()) {
        if old.plan.graph.find(&task.id).is_none() {
            changes.new_ids.push(task.id.to_string());
        }
    }
    let pairing = old.pair_with(new);
    if is_written_anew(old, new, &pairing) {
        return changes;
    }
    let comparison = Comparison { old, new, pairing };
    for task in new.plan.tasks.keys().filter(|&task| is_work(new, task)) {
        changes.marks.extend(match comparison.pairing.predecessors[task] {
            Some(before) => comparison.of_kept(before, task),
            None => comparison.of_added(task),
        });
    }
    for task in old.plan.tasks.keys().filter(|&task| is_work(old, task)) {
        if comparison.pairing.successors[task].is_none() {
            changes.marks.push(comparison.of_removed(task));
        }
    }
    changes
}

/// A plan that was written anew says nothing of the tasks that it replaced.
fn is_written_anew(old: &Cx, new: &Cx, pairing: &Pairing<TaskIndex>) -> bool {
    let fewer = old.plan.tasks.len().min(new.plan.tasks.len());
    if fewer > FEW_TASKS {
        return 2 * shared_tasks(pairing) < fewer;
    }
    old.plan.tasks.len() > 1 && fewer > 0 && pairing.successors.iter().all(Option::is_none)
}

/// Whether two files are one plan under two names.
pub fn are_one_plan(one: &Cx, other: &Cx) -> bool {
    let more = one.plan.tasks.len().max(other.plan.tasks.len());
    2 * shared_tasks(&one.pair_with(other)) > more
}

fn shared_tasks(pairing: &Pairing<TaskIndex>) -> usize {
    pairing.likeness.iter().filter(|&&likeness| likeness >= Likeness::Reworded).count()
}

fn is_work(cx: &Cx, task: TaskIndex) -> bool {
    cx.task(task).role != Role::Uncounted && !cx.plan.is_in_conflict(task)
}

/// In some conventions a task is finished by deleting it. An editor may also have emptied the file to write it.
pub fn mark_of_absent(cx: &Cx) -> Option<Mark> {
    if cx.behaviour.deletes_finished_tasks(cx) && !cx.text.is_empty() { Some(Mark::Done) } else { None }
}

struct Comparison<'a> {
    old: &'a Cx<'a>,
    new: &'a Cx<'a>,
    pairing: Pairing<TaskIndex>,
}

impl Comparison<'_> {
    fn of_kept(&self, before: TaskIndex, task: TaskIndex) -> Option<MarkChange> {
        let (old, new) = (self.old, self.new);
        let tag =
            |cx: &Cx, task| cx.behaviour.written_holder(cx, task).map(|holder| (holder.owner, holder.hold));
        let (from, to) = (old.mark(before), new.mark(task));
        if from == to && (to != Some(Mark::Started) || tag(old, before) == tag(new, task)) {
            return None;
        }
        let mut change = self.with_details(MarkChange::new(old.key(before), from, to), task);
        change.is_unsure = self.pairing.likeness[before] == Likeness::Unsure;
        if change.is_unsure || old.position(before).title != new.position(task).title {
            change.reworded = Some(new.key(task));
        }
        Some(change)
    }

    fn of_added(&self, task: TaskIndex) -> Option<MarkChange> {
        let (from, to) = (mark_of_absent(self.old), self.new.mark(task));
        if from == to {
            return None;
        }
        let key = self.new.key(task);
        // A task that has taken a vanished task's id may be that task in other words.
        let of_its_id = key.id.as_deref().and_then(|id| self.old.plan.graph.find(id));
        let is_new = of_its_id.is_none_or(|before| self.pairing.successors[before].is_some());
        Some(MarkChange { is_new, ..self.with_details(MarkChange::new(key, from, to), task) })
    }

    fn of_removed(&self, task: TaskIndex) -> MarkChange {
        let change = MarkChange::new(self.old.key(task), self.old.mark(task), mark_of_absent(self.new));
        MarkChange { is_removed: true, ..change }
    }

    fn with_details(&self, mut change: MarkChange, task: TaskIndex) -> MarkChange {
        change.note = item_state::note(self.new, task);
        if change.to == Some(Mark::Started)
            && let Some(holder) = self.new.behaviour.written_holder(self.new, task)
        {
            change.since = holder.since();
            change.owner = holder.owner;
        }
        change
    }
}
