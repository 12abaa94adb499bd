//! What GitHub's answers mean for the items that cite a PR or an issue.

use jiff::Timestamp;
use rustc_hash::FxHashMap;

use crate::dialects::tracker::TrackerCx;
use crate::dialects::tracker::edits::{add_note, completion, priority};
use crate::dialects::tracker::item::{self, DEFAULT_PRIORITY};
use crate::dialects::tracker::section::{self, Purpose};
use crate::model::{Role, WaitsOn};
use crate::syntax::inline::{self, Ticket};
use crate::text::{Edit, SpanOf, words::pattern};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TicketState {
    Open,
    /// Merged, or closed as completed.
    Finished(Timestamp),
    /// Closed without the work being done.
    Abandoned,
}

/// The open and blocked items that cite something on their first line.
pub fn citing(cx: &TrackerCx) -> Vec<(usize, Vec<Ticket>)> {
    let is_synced = |&task: &usize| {
        let own = cx.task(task);
        !own.state.is_finished()
            && own.role != Role::Uncounted
            && !matches!(section::of(cx, task).purpose, Purpose::Notes | Purpose::Drafts)
    };
    let tickets = |task: usize| {
        (
            task,
            inline::tickets(&cx.text[cx.task(task).title])
                .into_iter()
                .map(|(_, ticket)| ticket)
                .collect::<Vec<_>>(),
        )
    };
    (0..cx.plan.tasks.len())
        .filter(is_synced)
        .map(tickets)
        .filter(|(_, tickets)| !tickets.is_empty())
        .collect()
}

/// A bare `#9`, a bare address or `other/repo PR #4`, which may still be open.
fn cites_more(title: &str) -> bool {
    let mut rest = title.to_owned();
    for (name, ticket) in inline::tickets(title) {
        let before = title[..title.span_of(name).start].trim_end().rsplit(' ').next().unwrap_or_default();
        if ticket.repository.is_none() && pattern!(r"^[A-Za-z0-9_-]+/[A-Za-z0-9_-]+$").is_match(before) {
            return true;
        }
        rest = ["/pull/", "/issues/"].iter().fold(rest.replacen(name, "", 1), |rest, kind| {
            rest.replacen(&format!("{kind}{})", ticket.number), "", 1)
        });
    }
    pattern!(r"(#|/pull/|/issues/)[0-9]").is_match(&rest)
}

/// The edits, and a sentence for each item that they change. An item with a failed lookup is left alone.
pub fn apply(
    cx: &TrackerCx,
    answers: &FxHashMap<Ticket, TicketState>,
    doubts: &mut Vec<String>,
) -> (Vec<Edit>, Vec<String>) {
    let (mut edits, mut changes) = (Vec::new(), Vec::new());
    // Sub-items first, so that a note for a parent lands below theirs.
    for (task, tickets) in citing(cx).into_iter().rev() {
        let Some(states) =
            tickets.iter().map(|ticket| answers.get(ticket).copied()).collect::<Option<Vec<_>>>()
        else {
            continue;
        };
        let finished: Option<Vec<Timestamp>> = states
            .iter()
            .map(|state| if let TicketState::Finished(at) = state { Some(*at) } else { None })
            .collect();
        if let Some(at) = finished.and_then(|times| times.into_iter().max()) {
            if cites_more(&cx.text[cx.task(task).title]) {
                doubts.push(format!(
                    "{} was not synced: it cites more than `PR #N` and `Issue #N` of known repositories",
                    cx.name(task)
                ));
                continue;
            }
            let time =
                at.to_zoned_datetime(cx.facts.now.time_zone().clone()).strftime("%Y-%m-%d %H:%M").to_string();
            edits.extend(completion::tick(cx, task, Some((time, "sync"))));
            let left = crate::model::edits::open_parts(cx, task)
                .map(|parts| format!(", and stays in place with {parts}"));
            changes.push(format!("{} is done{}", cx.name(task), left.unwrap_or_default()));
        } else if let Some((ticket, _)) =
            tickets.iter().zip(&states).find(|(_, state)| **state == TicketState::Abandoned)
        {
            let why = format!(
                "{ticket} was closed {}",
                if ticket.is_pull { "without merging" } else { "as not planned" }
            );
            // With the note already there, someone has seen it and may have retagged the item.
            let Some(note) = add_note(cx, task, "Sync", &why) else { continue };
            let retag = priority::block(cx, task, Some(DEFAULT_PRIORITY), Some(WaitsOn::Others))
                .ok()
                .filter(|_| !item::is_draft(cx, task));
            edits.extend(retag.into_iter().flatten().chain([note]));
            changes.push(format!("{} is blocked: {why}", cx.name(task)));
        }
    }
    changes.reverse();
    (edits, changes)
}
