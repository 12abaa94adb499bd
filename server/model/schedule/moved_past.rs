//! The open tasks that a plan has left behind. One early tick leaves nothing behind.

use typed_index_collections::TiVec;

use super::turns::Turns;
use crate::model::{Cx, Role, State, Task, TaskIndex};
use crate::text::words::folded;

/// In some stretch right behind a task, the ticks must outnumber the open tasks by this many.
const LEAST_LEAD: i64 = 2;

/// For each task, whether most of the work around it and of what waits for it is done.
pub(super) fn along_lanes(cx: &Cx, turns: &Turns) -> TiVec<TaskIndex, bool> {
    let weights = weights(cx);
    let mut is_passed: TiVec<TaskIndex, bool> = vec![false; weights.len()].into();
    for lane in 0..turns.lanes.len() {
        let mut path = turns.sequence.clone();
        path.retain(|&task| {
            let own = turns.of_task[task].lane;
            own == lane || turns.lanes[own].contains(&lane)
        });
        for task in passed_on(cx, &path, turns, &weights) {
            is_passed[task] |= turns.of_task[task].lane == lane;
        }
    }
    is_passed
}

/// The same for a person who works down the file, in a plan that leaves the order open. Only numbered tasks are
/// a sequence; in any other list the top is the most urgent.
pub(super) fn down_the_file(cx: &Cx, turns: Option<&Turns>) -> Vec<TaskIndex> {
    let path = Vec::from_iter(cx.plan.tasks.keys());
    let is_numbered = |task: &Task| task.id_span.is_some() && task.priority.is_none();
    match turns {
        Some(turns) if turns.lanes.len() > 1 => passed_on(cx, &path, turns, &weights(cx)),
        None if cx.plan.counts.of(State::Done) > 0
            && cx.plan.dependencies.is_empty()
            && cx.plan.tasks.iter().all(is_numbered) =>
        {
            passed_on(cx, &path, &Turns::one_by_one(cx), &weights(cx))
        }
        _ => Vec::new(),
    }
}

/// A ticked task weighs 1 and an open one -1. A parent weighs nothing, since its parts are counted already.
fn weights(cx: &Cx) -> TiVec<TaskIndex, i64> {
    let mut weights = TiVec::with_capacity(cx.plan.tasks.len());
    for task in &cx.plan.tasks {
        weights.push(match task.state {
            State::Done if task.role != Role::Uncounted => 1,
            _ if task.holds_open() && task.parked.is_none() => -1,
            _ => 0,
        });
    }
    for &parent in cx.plan.parents(cx.text).iter().flatten() {
        weights[parent] = 0;
    }
    weights
}

/// The stretch that counts starts with the task's phase, and ends wherever the ticks behind it lead most.
fn passed_on(cx: &Cx, path: &[TaskIndex], turns: &Turns, weights: &TiVec<TaskIndex, i64>) -> Vec<TaskIndex> {
    let steps = turns.split(path);
    let weight_of = |step: &[TaskIndex]| -> i64 { step.iter().map(|&task| weights[task]).sum() };
    let mut lead_behind = vec![0; steps.len()];
    for position in (1..steps.len()).rev() {
        lead_behind[position - 1] = (weight_of(steps[position]) + lead_behind[position]).max(0);
    }
    let mut passed = Vec::new();
    let mut phase = None;
    let mut lead_in_phase = 0;
    for (step, lead) in steps.into_iter().zip(lead_behind) {
        let own_phase = Some(turns.of_task[step[0]].phase);
        if own_phase != phase {
            (phase, lead_in_phase) = (own_phase, 0);
        }
        lead_in_phase += weight_of(step);
        let is_most_done = lead >= LEAST_LEAD && lead + lead_in_phase > 0;
        if is_most_done || (lead > 0 && step.iter().all(|&task| is_checkpoint(cx, task))) {
            passed.extend(step);
        }
    }
    passed
}

/// No work builds on a checkpoint, so one tick behind it shows that it was passed over.
fn is_checkpoint(cx: &Cx, task: TaskIndex) -> bool {
    let words = if cx.task(task).holds_open() { folded(cx.raw_title(task)) } else { String::new() };
    words.starts_with("checkpoint") || words.contains("manual verification")
}
