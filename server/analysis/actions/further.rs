//! The edits that would make the menu too long. A selected line gets them, and so do an editor's commands.

use crate::analysis::renumber;
use crate::model::{Action, ActionId, Cx, Facts, NewTask, Relation, TaskIndex, Verb, VerbKind, edits};
use crate::text::{Span, line_at};

/// Whether `selection` holds all of the task's first line.
pub fn is_asked_for(cx: &Cx, task: TaskIndex, selection: Span) -> bool {
    let line = line_at(cx.text, cx.task(task).span.start);
    let indentation = line.text.len() - line.text.trim_start().len();
    selection.start <= line.start + indentation && line.end() <= selection.end
}

/// All that changes the task itself, whichever of its lines the cursor is on.
pub fn of_task(cx: &Cx, task: TaskIndex) -> Vec<Action> {
    let mut actions = cx.behaviour.actions(cx, cx.task(task).name_span().start);
    actions.extend(cx.ledger_actions(task));
    let mut rarer = edits::parking_actions(cx, task);
    rarer.extend(Action::of_verb(cx, "Release claim", task, &Verb::Release));
    rarer.retain(|action| actions.iter().all(|known| known.id != action.id));
    actions.append(&mut rarer);
    for action in cx.behaviour.moves(cx, task).unwrap_or_default() {
        if actions.iter().all(|known| known.id != action.id || known.argument != action.argument) {
            actions.push(action);
        }
    }
    actions
}

/// What a command does with a text or without a task, for an editor that has only the menu.
pub fn for_commands(cx: &Cx, task: TaskIndex) -> Vec<Action> {
    let title = edits::UNWRITTEN_TITLE.into();
    let part = NewTask { title, relation: Relation::Under, is_unwritten: true, ..NewTask::default() };
    let mut actions = Vec::new();
    if let Some(action) = Action::of_verb(cx, "Add a sub-task or criterion", task, &Verb::Add(part)) {
        actions.push(action.with_argument("under"));
    }
    actions.extend(taking_over(cx, task));
    actions.extend(renumber::action(cx));
    actions
}

/// Of a claim that has not lapsed.
fn taking_over(cx: &Cx, task: TaskIndex) -> Option<Action> {
    let holder = cx.holder(task)?;
    if holder.is_user(cx) {
        return None;
    }
    let owner = holder.owner.as_deref()?;
    let taking = Cx { facts: Facts { take_from: Some(owner), ..cx.facts }, ..*cx };
    let is_claim =
        |action: &Action| matches!(action.id, ActionId::TakeOver | ActionId::Verb(VerbKind::Claim));
    let action = of_task(&taking, task).into_iter().find(is_claim)?;
    Some(
        Action { title: format!("Take over from {}, who still holds it", holder.name()), ..action }
            .with_id(ActionId::TakeOver),
    )
}
