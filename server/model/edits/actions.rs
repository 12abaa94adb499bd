//! The actions that any list of boxes shares.

use super::{boxes_below, open_parts, replace_marker};
use crate::model::{Action, ActionId, Cx, Placement, State, TaskIndex, Verb};
use crate::syntax::Node;

/// The changes of state for the task at `offset`. Blocking and skipping leave the reason to be filled in.
pub fn box_actions(cx: &Cx, offset: usize) -> Vec<Action> {
    let Some(task) = cx.plan.task_at(offset, cx.text) else { return Vec::new() };
    let state = cx.task(task).state;
    let mut actions = Vec::from_iter(criterion_action(cx, task, offset));
    if state != State::Done {
        actions.push(done_action(cx, task));
    }
    if cx.can_show_claim(task) && cx.last_holder(task).is_none() {
        actions.push(Action::of_verb("Start task", task, Verb::Claim));
    } else {
        actions.extend(cx.claim_actions(task));
    }
    actions.push(Action::of_verb("Reopen", task, Verb::Reopen));
    if !state.is_finished() {
        let block = Verb::Block { note: Some(String::new()), priority: None, waits_on: None };
        actions.push(Action::of_verb("Block", task, block));
        actions.push(Action::of_verb("Skip", task, Verb::Skip { note: String::new() }));
    }
    actions
}

/// `planls done`, with `--all` where the title says what else is ticked.
pub fn done_action(cx: &Cx, task: TaskIndex) -> Action {
    let parts = open_parts(cx, task);
    let verb = Verb::Done { all: parts.is_some(), placement: Placement::ByHabit, note: None };
    match parts {
        Some(parts) => Action::of_verb(format!("Mark done, ticking {parts}"), task, verb),
        None => Action::of_verb("Mark done", task, verb),
    }
}

/// Ticks or unticks the criterion at the cursor.
pub fn criterion_action(cx: &Cx, task: TaskIndex, offset: usize) -> Option<Action> {
    let is_at_cursor = |node: &&Node| node.span().to(node.wrapped_text()).touches(offset);
    let criterion = boxes_below(cx, task).into_iter().rfind(is_at_cursor)?;
    if cx.plan.task_starting_at(criterion.span().start).is_some() {
        None
    } else if criterion.mark.is_open() {
        Some(tick_action(cx, "Tick criterion", task, criterion))
    } else if criterion.mark.is_ticked() {
        let edit = replace_marker(cx.text, criterion.marker(), "[ ]");
        Some(Action::new("Untick criterion", vec![edit]).with_id(ActionId::Criterion))
    } else {
        None
    }
}

pub fn tick_action(cx: &Cx, title: &str, task: TaskIndex, criterion: &Node) -> Action {
    Action::of_verb(title, task, Verb::Tick { criterion: format!(":{}", cx.line(criterion.span().start)) })
}
