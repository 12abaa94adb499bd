//! What GitHub's answers mean for the items that cite a PR or an issue.

use jiff::Timestamp;
use rustc_hash::FxHashMap;

use super::citations::{self, Citations};
use crate::dialects::tracker::TrackerCx;
use crate::dialects::tracker::edits::{add_note, completion, priority};
use crate::dialects::tracker::item::{self, DEFAULT_PRIORITY};
use crate::dialects::tracker::section::{self, Purpose};
use crate::model::edits::open_parts;
use crate::model::{Role, TaskIndex, WaitsOn};
use crate::syntax::inline::Ticket;
use crate::text::Edit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TicketState {
    Open,
    /// Merged, or closed as completed.
    Finished(Timestamp),
    /// Closed without the work being done.
    Abandoned,
}

pub struct CitingItem {
    task: TaskIndex,
    pub citations: Citations,
}

/// What an item's tickets say together.
enum Consequence<'a> {
    Stays,
    Done(Timestamp),
    Blocked(&'a Ticket),
}

/// The open and blocked items that cite something in their title.
pub fn citing(cx: &TrackerCx) -> Vec<CitingItem> {
    let mut items = Vec::new();
    for task in cx.plan.tasks.keys().filter(|&task| is_synced(cx, task)) {
        let citations = citations::read(cx.raw_title(task));
        if !citations.tickets.is_empty() {
            items.push(CitingItem { task, citations });
        }
    }
    items
}

fn is_synced(cx: &TrackerCx, task: TaskIndex) -> bool {
    !cx.task(task).state.is_finished()
        && cx.task(task).role != Role::Uncounted
        && !matches!(section::of(cx, task).purpose, Purpose::Notes | Purpose::Drafts)
}

/// The edits, and a sentence for each item that they change.
pub fn apply(
    cx: &TrackerCx,
    states: &FxHashMap<Ticket, TicketState>,
    warnings: &mut Vec<String>,
) -> (Vec<Edit>, Vec<String>) {
    let mut edits = Vec::new();
    let mut changes = Vec::new();
    // Sub-items first, so that a note for a parent lands below theirs.
    for CitingItem { task, citations } in citing(cx).into_iter().rev() {
        match consequence(&citations.tickets, states) {
            Consequence::Stays => {}
            _ if citations.has_foreign => {
                let why =
                    "the PR or issue that it cites may belong to another repository; write its full URL";
                warnings.push(format!("{} was not synced: {why}", cx.name(task)));
            }
            Consequence::Done(_) if citations.has_more => {
                let why = "it also cites a number, a range or an address that planls can't look up; write \
                    each as `PR #N` or `Issue #N`";
                warnings.push(format!("{} was not synced: {why}", cx.name(task)));
            }
            Consequence::Done(at) => {
                let time =
                    cx.facts.now.local().time_zone().to_datetime(at).strftime("%Y-%m-%d %H:%M").to_string();
                edits.extend(completion::tick(cx, task, Some((time, "sync"))));
                changes.push(done_sentence(cx, task));
            }
            Consequence::Blocked(ticket) => {
                let how = if ticket.is_pull { "without merging" } else { "as not planned" };
                let why = format!("{ticket} was closed {how}");
                // With the note already there, someone has seen it and may have retagged the item.
                let Some(note) = add_note(cx, task, "Sync", &why) else { continue };
                edits.extend(block_as_external(cx, task));
                edits.push(note);
                changes.push(format!("{} is blocked: {why}", cx.name(task)));
            }
        }
    }
    changes.reverse();
    (edits, changes)
}

/// An item with a failed lookup stays as it is.
fn consequence<'a>(tickets: &'a [Ticket], states: &FxHashMap<Ticket, TicketState>) -> Consequence<'a> {
    let mut first_abandoned = None;
    let mut last_finished = None;
    let mut is_any_open = false;
    for ticket in tickets {
        match states.get(ticket) {
            None => return Consequence::Stays,
            Some(TicketState::Open) => is_any_open = true,
            Some(TicketState::Finished(at)) => last_finished = last_finished.max(Some(*at)),
            Some(TicketState::Abandoned) => first_abandoned = first_abandoned.or(Some(ticket)),
        }
    }
    if let Some(ticket) = first_abandoned {
        return Consequence::Blocked(ticket);
    }
    match last_finished {
        Some(at) if !is_any_open => Consequence::Done(at),
        _ => Consequence::Stays,
    }
}

fn done_sentence(cx: &TrackerCx, task: TaskIndex) -> String {
    match open_parts(cx, task) {
        Some(parts) => format!("{} is done, and stays in place with {parts}", cx.name(task)),
        None => format!("{} is done", cx.name(task)),
    }
}

fn block_as_external(cx: &TrackerCx, task: TaskIndex) -> Vec<Edit> {
    if item::is_draft(cx, task) {
        return Vec::new();
    }
    priority::block(cx, task, Some(DEFAULT_PRIORITY), Some(WaitsOn::Others)).unwrap_or_default()
}
