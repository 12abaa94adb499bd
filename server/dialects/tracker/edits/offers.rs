//! Which edits an editor offers on an item.

use super::relocation::{Destination, move_item};
use super::{completion, priority};
use crate::dialects::tracker::item::reason_word;
use crate::dialects::tracker::section::{self, Purpose};
use crate::dialects::tracker::{TrackerCx, item};
use crate::model::{Action, ActionId, Placement, State, Verb, WaitsOn, edits};
use crate::text::words::excerpt;

/// More would make the menu a table of contents.
const MOST_SECTIONS: usize = 3;

pub fn actions(cx: &TrackerCx, task: usize) -> Vec<Action> {
    let (state, item) = (cx.task(task).state, item::of(cx, task));
    let mut verbs: Vec<(String, Verb)> = Vec::new();
    if item.is_repeat {
        let stamp = Action::of_verb(cx, "Stamp last run", task, &Verb::DONE);
        return stamp.map(|action| action.with_id(ActionId::Stamp)).into_iter().collect();
    }
    if !state.is_finished() {
        verbs.push((edits::done_title(cx, task), Verb::DONE));
        verbs.extend(claim_verbs(cx, task));
    }
    if state != State::Skipped && completion::can_move(cx, task) {
        verbs.push(("Move to Completed".into(), Verb::Done { all: false, placement: Placement::Move }));
        if cx.data.schema && cx.node(task).descendant_count() > 0 {
            verbs.push((
                "Move to Completed as one line, dropping its details".into(),
                Verb::Done { all: false, placement: Placement::MoveAsOneLine },
            ));
        }
    }
    let block = |reason| Verb::Block { note: None, priority: None, waits_on: Some(reason) };
    match (state, item::reason(cx, task)) {
        _ if item::is_draft(cx, task) => verbs.push(("Promote draft".into(), Verb::Reopen)),
        (State::Done | State::Skipped, _) => verbs.push(("Reopen".into(), Verb::Reopen)),
        (_, old) => {
            verbs.extend(old.map(|_| ("Unblock".into(), Verb::Reopen)));
            let others = [WaitsOn::Others, WaitsOn::Nobody].into_iter().filter(|reason| Some(*reason) != old);
            verbs.extend(others.map(|reason| (format!("Block as {}", reason_word(reason)), block(reason))));
        }
    }

    if item.blocked.is_some() {
        verbs.extend((0..=3).map(|priority| (format!("Set priority P{priority}"), Verb::Priority(priority))));
    } else if !state.is_finished() {
        let ranked = priority::ranked_sections(cx, task);
        verbs.extend((0..=3).filter_map(|priority| {
            let (_, group) = *ranked.iter().find(|(rank, _)| *rank == priority)?;
            Some((
                format!(
                    "Set priority P{priority}: move to {}",
                    excerpt(&cx.text[cx.plan.groups[group].name])
                ),
                Verb::Priority(priority),
            ))
        }));
    }
    let actions = verbs.iter().filter_map(|(title, verb)| {
        Some(identified(cx, task, verb, Action::of_verb(cx, title, task, verb)?))
    });
    actions.chain(section_moves(cx, task)).collect()
}

/// Adds what only a tracker knows of an action's id and argument.
fn identified(cx: &TrackerCx, task: usize, verb: &Verb, action: Action) -> Action {
    let is_held_by_another = item::lease(cx, task).is_some_and(|lease| lease.owner != cx.facts.owner);
    match verb {
        Verb::Claim { .. } if is_held_by_another => action.with_id(ActionId::TakeOver),
        Verb::Done { placement: Placement::Move, .. } => action.with_argument("Completed"),
        Verb::Done { placement: Placement::MoveAsOneLine, .. } => {
            action.with_argument("Completed as one line")
        }
        Verb::Block { waits_on: Some(waits_on), .. } => action.with_argument(reason_word(*waits_on)),
        _ => action,
    }
}

fn claim_verbs(cx: &TrackerCx, task: usize) -> Vec<(String, Verb)> {
    let release = ("Release claim".into(), Verb::Release);
    match item::lease(cx, task) {
        None if item::is_draft(cx, task) => Vec::new(),
        None => vec![(format!("Claim as {}", cx.facts.owner), Verb::START)],
        Some(lease) if lease.owner == cx.facts.owner => vec![("Refresh claim".into(), Verb::START), release],
        Some(lease) => vec![(format!("Take over from {}", lease.owner), Verb::START), release],
    }
}

fn section_moves(cx: &TrackerCx, task: usize) -> Vec<Action> {
    let own = section::of(cx, task).purpose;
    if cx.task(task).state.is_finished()
        || cx.node(task).depth > 0
        || !(own.is_active() || own == Purpose::Hold)
    {
        return Vec::new();
    }
    let is_target = |(group, section): &(usize, &section::Section)| {
        section.level == 2
            && !cx.plan.groups[*group].name.is_empty()
            && Some(*group) != cx.task(task).group
            && (section.purpose.is_active() || section.purpose == Purpose::Hold)
            && (cx.data.schema || section.names_rank || section.names_purpose)
    };
    let targets: Vec<usize> = section::all(cx)
        .iter()
        .enumerate()
        .filter(is_target)
        .map(|(group, _)| group)
        .take(MOST_SECTIONS)
        .collect();
    let move_to = |group: usize| {
        let section = excerpt(&cx.text[cx.plan.groups[group].name]);
        let edits = move_item(cx, task, Vec::new(), Destination::Section(group));
        let action = Action::of_outcome(&format!("Move to {section}"), edits)?;
        Some(action.with_id(ActionId::Move).with_argument(section))
    };
    // For an open item, Set priority already names the ranked sections.
    targets
        .into_iter()
        .filter(|&group| {
            cx.data.schema || !section::all(cx)[group].names_rank || item::of(cx, task).blocked.is_some()
        })
        .filter_map(move_to)
        .collect()
}
