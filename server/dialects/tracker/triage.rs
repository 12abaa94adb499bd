//! The order in which a tracker's work is taken.

use super::TrackerCx;
use super::item::{self, DEFAULT_PRIORITY, is_claimed, reason_word};
use super::section::{self, Purpose};
use crate::model::{Role, State, TaskIndex, WaitsOn};
use crate::text::{ListIndex, indices};

/// Why an unfinished item is blocked. A selfable tag blocks nothing, since it only ranks the item.
pub fn blocker(cx: &TrackerCx, task: TaskIndex) -> Option<&'static str> {
    match section::of(cx, task).purpose {
        _ if cx.task(task).state.is_finished() => None,
        _ if item::reason(cx, task) == Some(WaitsOn::Others) => Some("waits on someone else"),
        Purpose::Hold => Some("on hold"),
        Purpose::Drafts => Some("a draft for later"),
        _ => None,
    }
}

/// Whether an item is open work that waits for nobody, claimed or not.
pub fn is_workable(cx: &TrackerCx, task: TaskIndex) -> bool {
    let is_stopped = |task| matches!(cx.written_state(task), State::Blocked | State::Skipped);
    cx.task(task).holds_open() && !cx.plan.ancestry(Some(task)).any(is_stopped)
}

/// Tagged items by priority, then the others by their section's rank and in file order. Whatever ranks below
/// the default comes behind all that.
/// An item stands for its sub-items, so that two claimants never get overlapping work.
pub fn offers(cx: &TrackerCx) -> Vec<TaskIndex> {
    let mut tasks = Vec::new();
    let mut task = TaskIndex::first();
    while task < cx.plan.tasks.next_key() {
        let behind_subtasks = cx.plan.subtasks(task).end;
        if is_claimed(cx, task) {
            task = behind_subtasks;
        } else if can_start(cx, task) {
            tasks.push(task);
            task = behind_subtasks;
        } else {
            task = task.plus(1);
        }
    }
    tasks.sort_by_key(|&task| {
        let is_tagged = cx.task(task).state == State::Blocked || item::of(cx, task).rank.is_some();
        (priority(cx, task) > DEFAULT_PRIORITY, !is_tagged, priority(cx, task))
    });
    tasks
}

fn can_start(cx: &TrackerCx, task: TaskIndex) -> bool {
    cx.task(task).state != State::Unknown
        && is_workable(cx, task)
        && !indices(cx.plan.subtasks(task)).any(|subtask| is_claimed(cx, subtask))
}

fn priority(cx: &TrackerCx, task: TaskIndex) -> u8 {
    cx.task(task).priority.unwrap_or(DEFAULT_PRIORITY)
}

/// P0 selfable, P0 external, P1 selfable, and so on.
pub fn key(cx: &TrackerCx, task: TaskIndex) -> Option<(u8, WaitsOn)> {
    item::of(cx, task).blocked.map(|tag| (tag.priority(), tag.reason()))
}

/// The blocked items in triage order. Drafts are not triaged.
pub fn blocked(cx: &TrackerCx) -> Vec<TaskIndex> {
    let mut tasks = Vec::new();
    for task in cx.plan.in_state(State::Blocked) {
        if cx.task(task).role == Role::Required && !item::is_draft(cx, task) {
            tasks.push(task);
        }
    }
    tasks.sort_by_key(|&task| key(cx, task));
    tasks
}

/// All unfinished top-level work: the blocked items in triage order, then the open ones.
pub fn unfinished(cx: &TrackerCx) -> Vec<TaskIndex> {
    let mut open = Vec::new();
    for (index, task) in cx.plan.tasks.iter_enumerated() {
        if task.holds_open() && task.state != State::Blocked && task.parent.is_none() {
            open.push(index);
        }
    }
    open.sort_by_key(|&task| priority(cx, task));
    [blocked(cx), open].concat()
}

/// `P1 selfable`, `claimed` or `open`.
pub fn label(cx: &TrackerCx, task: TaskIndex) -> String {
    let mut parts = Vec::new();
    if let Some((priority, reason)) = key(cx, task) {
        parts.push(format!("P{priority} {}", reason_word(reason)));
    }
    if is_claimed(cx, task) {
        parts.push("claimed".into());
    }
    if parts.is_empty() { "open".into() } else { parts.join(", ") }
}
