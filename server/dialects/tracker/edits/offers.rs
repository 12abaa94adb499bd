//! Which edits an editor offers on an item.

use super::{completion, moves, priority};
use crate::dialects::tracker::TrackerCx;
use crate::dialects::tracker::item::{self, LOWEST_PRIORITY, reason_word};
use crate::dialects::tracker::section::{self, Purpose};
use crate::model::{Action, ActionId, Placement, State, TaskIndex, Verb, WaitsOn, edits};
use crate::text::words::excerpt;

pub fn actions(cx: &TrackerCx, task: TaskIndex) -> Vec<Action> {
    let done = edits::done_action(cx, task);
    if item::of(cx, task).is_repeat {
        return vec![Action { id: ActionId::Stamp, title: "Stamp last run".into(), ..done }];
    }
    let mut actions = Vec::new();
    if !cx.task(task).state.is_finished() {
        actions.push(done);
        if !item::is_draft(cx, task) || cx.last_holder(task).is_some() {
            actions.extend(cx.claim_actions(task));
        }
    }
    actions.extend(to_completed(cx, task));
    actions.extend(states(cx, task));
    actions.extend(priorities(cx, task));
    actions.extend(moves::usual(cx, task));
    actions
}

fn to_completed(cx: &TrackerCx, task: TaskIndex) -> Vec<Action> {
    if cx.task(task).state == State::Skipped || !completion::can_move(cx, task) {
        return Vec::new();
    }
    let verb = Verb::Done { all: false, placement: Placement::Move, note: None };
    let mut actions = vec![Action::of_verb("Move to Completed", task, verb).with_argument("Completed")];
    if cx.data.schema && cx.node(task).descendant_count() > 0 {
        let title = "Move to Completed as one line, dropping its details";
        let verb = Verb::Done { all: false, placement: Placement::MoveAsOneLine, note: None };
        actions.push(Action::of_verb(title, task, verb).with_argument("Completed as one line"));
    }
    actions
}

fn states(cx: &TrackerCx, task: TaskIndex) -> Vec<Action> {
    let reopen = |title| Action::of_verb(title, task, Verb::Reopen);
    if item::is_draft(cx, task) {
        return vec![reopen("Promote draft")];
    }
    if cx.task(task).state.is_finished() {
        return vec![reopen("Reopen")];
    }
    let mut actions = Vec::new();
    let old_reason = item::reason(cx, task);
    if old_reason.is_some() {
        actions.push(reopen(if cx.is_blocked(task) { "Unblock" } else { "Remove the selfable tag" }));
    } else if section::of(cx, task).purpose == Purpose::Hold {
        actions.push(reopen("Reopen, taking it off hold"));
    }
    for (reason, meaning) in [(WaitsOn::Others, "someone else"), (WaitsOn::Nobody, "nobody")] {
        if old_reason != Some(reason) {
            let word = reason_word(reason);
            let title = format!("Block as {word} (it waits on {meaning})");
            let verb = Verb::Block { note: None, priority: None, waits_on: Some(reason) };
            actions.push(Action::of_verb(title, task, verb).with_argument(word));
        }
    }
    actions.push(Action::of_verb("Skip", task, Verb::Skip { note: String::new() }));
    actions
}

fn priorities(cx: &TrackerCx, task: TaskIndex) -> Vec<Action> {
    let ranked = priority::ranked_sections(cx, task);
    let item = item::of(cx, task);
    let is_tagged = item.blocked.is_some() || item.rank.is_some() || ranked.is_empty();
    let mut actions = Vec::new();
    for priority in 0..=LOWEST_PRIORITY {
        let mut title = format!("Set priority P{priority}");
        if !is_tagged {
            let Some(target) = ranked.iter().find(|section| section.rank == priority) else { continue };
            title += &format!(": move to {}", excerpt(section::name(cx, target.group)));
        }
        actions.push(Action::of_verb(title, task, Verb::Priority(priority)));
    }
    actions
}
