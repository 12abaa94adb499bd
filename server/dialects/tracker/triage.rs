//! The order in which a tracker's work is taken.

use super::TrackerCx;
use super::item::{self, DEFAULT_PRIORITY};
use super::section::{self, Purpose};
use crate::dialects::tracker::item::reason_word;
use crate::model::{Role, State, WaitsOn};

/// Whether an item is open work that waits for nobody, claimed or not.
pub fn is_workable(cx: &TrackerCx, task: usize) -> bool {
    let parked = matches!(section::of(cx, task).purpose, Purpose::Hold | Purpose::Drafts);
    let waits =
        |task| item::reason(cx, task) == Some(WaitsOn::Others) || cx.task(task).state == State::Skipped;
    cx.task(task).holds_open() && !parked && !cx.plan.ancestry(Some(task)).any(waits)
}

/// Selfable items by priority, then open ones by their section's rank and in file order.
/// An item stands for its sub-items, so that two claimants never get overlapping work.
pub fn startable(cx: &TrackerCx) -> Vec<usize> {
    let is_claimed = |task| item::fresh_lease(cx, task).is_some();
    let mut tasks = Vec::new();
    let mut task = 0;
    while task < cx.plan.tasks.len() {
        let mut subtasks = cx.plan.subtasks(task);
        let end = subtasks.end;
        let can_start = !is_claimed(task)
            && cx.task(task).state != State::Unknown
            && is_workable(cx, task)
            && !subtasks.any(is_claimed);
        tasks.extend(can_start.then_some(task));
        task = if can_start || is_claimed(task) { end } else { task + 1 };
    }
    tasks.sort_by_key(|&task| {
        (cx.task(task).state != State::Blocked, cx.task(task).priority.unwrap_or(DEFAULT_PRIORITY))
    });
    tasks
}

/// P0 selfable, P0 external, P1 selfable, and so on.
pub fn key(cx: &TrackerCx, task: usize) -> Option<(u8, WaitsOn)> {
    item::of(cx, task).blocked.map(|tag| (tag.priority(), tag.reason()))
}

/// The blocked items in triage order. Drafts are not triaged.
pub fn blocked(cx: &TrackerCx) -> Vec<usize> {
    let is_triaged = |&task: &usize| cx.task(task).role == Role::Required && !item::is_draft(cx, task);
    let mut tasks: Vec<usize> = cx.plan.in_state(State::Blocked).filter(is_triaged).collect();
    tasks.sort_by_key(|&task| key(cx, task));
    tasks
}

/// All unfinished top-level work: the blocked items in triage order, then the open ones.
pub fn unfinished(cx: &TrackerCx) -> Vec<usize> {
    let is_open = |&task: &usize| {
        cx.task(task).holds_open() && cx.task(task).state != State::Blocked && cx.task(task).parent.is_none()
    };
    let mut open: Vec<usize> = (0..cx.plan.tasks.len()).filter(is_open).collect();
    open.sort_by_key(|&task| cx.task(task).priority.unwrap_or(DEFAULT_PRIORITY));
    [blocked(cx), open].concat()
}

/// `P1 selfable`, `claimed` or `open`.
pub fn label(cx: &TrackerCx, task: usize) -> String {
    let tag = key(cx, task).map(|(priority, reason)| format!("P{priority} {}", reason_word(reason)));
    let parts: Vec<String> =
        tag.into_iter().chain(item::fresh_lease(cx, task).map(|_| "claimed".into())).collect();
    if parts.is_empty() { "open".into() } else { parts.join(", ") }
}

/// The state that a picture shows: a fresh claim is work in progress, and a selfable item can start.
pub fn shown_state(cx: &TrackerCx, task: usize) -> State {
    match item::reason(cx, task) {
        _ if item::fresh_lease(cx, task).is_some() => State::Active,
        Some(WaitsOn::Nobody) => State::Open,
        _ => cx.task(task).state,
    }
}
