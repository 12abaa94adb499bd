//! What an editor offers on a task.

use super::LifecycleCx;
use super::edits::{EFFORTS, LOWEST_PRIORITY};
use crate::model::{Action, ActionId, Cx, TaskIndex, Verb, edits};

pub fn at(cx: &LifecycleCx, offset: usize) -> Vec<Action> {
    let Some(task) = cx.plan.task_at(offset, cx.text) else { return Vec::new() };
    // The rarer edits stand only on the task's own line, to keep the menu short.
    let is_on_title = offset <= cx.node(task).text().end;
    let mut actions = edits::box_actions(cx, offset);
    if !cx.task(task).state.is_finished() {
        actions.extend(priorities(task));
        if is_on_title {
            actions.extend(efforts(task));
        }
    }
    if is_on_title
        && cx.task(task).id_span.is_none()
        && let Some(action) = write_ids(cx)
    {
        actions.push(action);
    }
    actions
}

pub fn priorities(task: TaskIndex) -> Vec<Action> {
    let set = |priority| Action::of_verb(format!("Set priority P{priority}"), task, Verb::Priority(priority));
    (0..=LOWEST_PRIORITY).map(set).collect()
}

pub fn efforts(task: TaskIndex) -> Vec<Action> {
    Action::settings(Some(task), "effort", &EFFORTS)
}

/// Writes each positional id into its title, so that inserting a task shifts no dependency.
fn write_ids(cx: &Cx) -> Option<Action> {
    let mut insertions = Vec::new();
    for task in &cx.plan.tasks {
        if task.id_span.is_none() && !super::is_line_id(&task.id) && !task.title.is_empty() {
            insertions.push(edits::write_id(task, &task.id));
        }
    }
    let action = Action::of_outcome("Write ids into all titles", Ok(insertions))?;
    Some(action.with_id(ActionId::WriteIds))
}
