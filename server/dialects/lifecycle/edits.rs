//! How verbs are written into a task list, and which of them an editor offers.

use super::fields::TaskField;
use super::{Lifecycle, LifecycleCx, reasons, skeleton};
use crate::model::edits::{self, append_children};
use crate::model::{Action, ActionId, Cx, Editing, Outcome, State, TaskIndex, Verb};
use crate::text::{Edit, Span};

pub const EFFORTS: [&str; 4] = ["S", "M", "L", "XL"];
pub const LOWEST_PRIORITY: u8 = 2;

impl Editing for Lifecycle {
    fn apply_to_task(&self, cx: &Cx, task: TaskIndex, verb: &Verb) -> Outcome {
        let cx = &cx.with(self);
        let mut changes = match verb {
            Verb::Set { name, value } if name == "effort" => return set_effort(cx, task, value),
            Verb::Set { .. } => return Err(only_effort(cx)),
            Verb::Claim if skeleton::is_unwritten(cx, task) => {
                return Err(format!("{} is still a placeholder; write the task first", cx.name(task)));
            }
            Verb::Priority(priority) => return set_priority(cx, task, *priority),
            Verb::Block { note, priority, waits_on } => {
                let mut changes = match priority {
                    Some(priority) => set_priority(cx, task, *priority)?,
                    None => Vec::new(),
                };
                if waits_on.is_some() {
                    let refusal = cx.advice(
                        "--reason works only in a tracker such as fix_plan.md; here, use --note 'why'",
                        "only a tracker says who a task waits on; give the cause in words",
                    );
                    return Err(refusal.into());
                }
                changes.extend(reasons::set_state(cx, task, State::Blocked, note.as_deref())?);
                changes
            }
            Verb::Skip { note } => reasons::set_state(cx, task, State::Skipped, Some(note))?,
            _ => edits::apply_to_box(cx, task, verb)?,
        };
        if changes.iter().any(|edit| edit.span == cx.task(task).marker) {
            changes.extend(reasons::retire_on_leaving(cx, task, verb));
        }
        Ok(changes)
    }

    fn apply_to_plan(&self, cx: &Cx, _: &Verb) -> Outcome {
        Err(only_effort(cx))
    }

    fn actions(&self, cx: &Cx, offset: usize) -> Vec<Action> {
        let cx = &cx.with(self);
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
}

fn only_effort(cx: &Cx) -> String {
    let advice = cx.advice("name the task with --item", "put the cursor on a task and choose a value");
    format!("a lifecycle plan has only a task's `effort` to set; {advice}")
}

pub fn add_field(cx: &LifecycleCx, task: TaskIndex, field: TaskField, value: &str) -> Edit {
    append_children(cx, task, &[format!("**{}**: {value}", field.name())])
}

fn set_priority(cx: &LifecycleCx, task: TaskIndex, priority: u8) -> Outcome {
    if priority > LOWEST_PRIORITY {
        return Err(format!("priorities in this plan run from P0 to P{LOWEST_PRIORITY}"));
    }
    let tag = format!("[P{priority}]");
    let tags = cx.data.tasks[task].tags;
    if tags.priority.is_none()
        && let Some(effort) = tags.effort
    {
        // The priority goes in front of the effort, and is written like it.
        let gap = if cx.text[..effort.start].ends_with('`') { "` `" } else { " " };
        return Ok(vec![Edit::insert(effort.start, tag + gap)]);
    }
    Ok(set_tag(cx, task, tags.priority, tag))
}

fn set_effort(cx: &LifecycleCx, task: TaskIndex, effort: &str) -> Outcome {
    if !EFFORTS.contains(&effort) {
        return Err(format!("the effort must be one of {}", EFFORTS.join(", ")));
    }
    Ok(set_tag(cx, task, cx.data.tasks[task].tags.effort, format!("[{effort}]")))
}

fn set_tag(cx: &LifecycleCx, task: TaskIndex, old: Option<Span>, tag: String) -> Vec<Edit> {
    match old {
        Some(old) if cx.text[old] == tag => Vec::new(),
        Some(old) => vec![Edit::replace(old, tag)],
        None => vec![Edit::insert(cx.node(task).wrapped_text().end, format!(" `{tag}`"))],
    }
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
