//! What a hover says about an item.

use super::section::{self, Purpose};
use super::{TrackerCx, item, repeat, triage};
use crate::model::{State, TaskIndex, WaitsOn, edits};
use crate::text::words::quoted;

pub fn describe(cx: &TrackerCx, task: TaskIndex) -> Vec<String> {
    [describe_standing(cx, task), describe_claim(cx, task)].into_iter().flatten().collect()
}

fn describe_standing(cx: &TrackerCx, task: TaskIndex) -> Option<String> {
    if item::is_draft(cx, task) {
        Some(describe_draft(cx, task))
    } else if item::of(cx, task).is_repeat {
        repeat::describe(cx, task)
    } else if cx.task(task).holds_open() {
        describe_triage(cx, task)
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

fn describe_triage(cx: &TrackerCx, task: TaskIndex) -> Option<String> {
    let mut parts = Vec::new();
    if let Some(place) = place_among(&triage::unfinished(cx), task) {
        parts.push(format!("Triage: number {place} unfinished ({})", triage::label(cx, task)));
    }
    if let Some(place) = place_among(cx.schedule().startable(), task) {
        parts.push(format!("number {place} ready to start"));
    } else if section::of(cx, task).purpose == Purpose::Hold {
        parts.push("on hold".into());
    } else if item::reason(cx, task) == Some(WaitsOn::Others) {
        parts.push("waits on someone else".into());
    } else if cx.task(task).state == State::Unknown {
        parts.push("its marker is unknown".into());
    }
    if parts.is_empty() { None } else { Some(parts.join("; ")) }
}

/// `2 of 6`.
fn place_among(tasks: &[TaskIndex], task: TaskIndex) -> Option<String> {
    let position = tasks.iter().position(|&other| other == task)?;
    Some(format!("{} of {}", position + 1, tasks.len()))
}

fn describe_claim(cx: &TrackerCx, task: TaskIndex) -> Option<String> {
    if item::claim_in_words(cx, task).is_some() {
        return Some("It is claimed in words, which holds until it is released".into());
    }
    let lease = item::lease(cx, task)?;
    if lease.is_fresh(cx) {
        Some(format!("It is {} ({} left)", lease.describe(cx), lease.distance(cx)))
    } else {
        Some(format!("It was {}; anyone may take it over", lease.describe(cx)))
    }
}
