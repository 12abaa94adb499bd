//! What an editor offers on a task.

use super::LifecycleCx;
use super::edits::{EFFORTS, LOWEST_PRIORITY};
use crate::model::{Action, ActionId, Cx, TaskIndex, Verb, edits};
use crate::text::Edit;

pub fn at(cx: &LifecycleCx, offset: usize) -> Vec<Action> {
    let Some(task) = cx.plan.task_at(offset, cx.text) else { return Vec::new() };
    // The rarer edits stand only on the task's own line, to keep the menu short.
    let is_on_title = offset <= cx.node(task).text().end;
    let mut actions = Vec::new();
    if let Some(toggle) = edits::criterion_action(cx, task, offset) {
        actions.push(toggle);
    }
    actions.extend(edits::box_actions(cx, task));
    if !cx.task(task).state.is_finished() {
        actions.extend(block_and_skip(cx, task));
        actions.extend(priorities(cx, task));
        if is_on_title {
            actions.extend(efforts(cx, task));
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

/// Each leaves its reason to be filled in.
fn block_and_skip(cx: &Cx, task: TaskIndex) -> Vec<Action> {
    let block = Verb::Block { note: Some(String::new()), priority: None, waits_on: None };
    let skip = Verb::Skip { note: String::new() };
    let offers = [("Block", block), ("Skip", skip)];
    offers.iter().filter_map(|(title, verb)| Action::of_verb(cx, title, task, verb)).collect()
}

pub fn priorities(cx: &Cx, task: TaskIndex) -> Vec<Action> {
    let mut actions = Vec::new();
    for priority in 0..=LOWEST_PRIORITY {
        let title = format!("Set priority P{priority}");
        if let Some(action) = Action::of_verb(cx, &title, task, &Verb::Priority(priority)) {
            actions.push(action);
        }
    }
    actions
}

pub fn efforts(cx: &Cx, task: TaskIndex) -> Vec<Action> {
    let mut actions = Vec::new();
    for effort in EFFORTS {
        let title = format!("Set effort {effort}");
        if let Some(action) = Action::of_verb(cx, &title, task, &Verb::set("effort", effort)) {
            actions.push(action);
        }
    }
    actions
}

/// Writes each positional id into its title, so that inserting a task shifts no dependency.
fn write_ids(cx: &Cx) -> Option<Action> {
    let mut insertions = Vec::new();
    for task in &cx.plan.tasks {
        if task.id_span.is_none() && !super::is_line_id(&task.id) && !task.title.is_empty() {
            insertions.push(Edit::insert(task.title.start, format!("{} ", task.id)));
        }
    }
    let action = Action::of_outcome("Write ids into all titles", Ok(insertions))?;
    Some(action.with_id(ActionId::WriteIds))
}
