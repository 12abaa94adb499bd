//! Changing a task's state by rewriting its box.

use super::counters::{count_new_state, update_date};
use super::{has_box_for, heading, own_remark, park, reopen, ticked_box, write_done_notes};
use crate::model::{Cx, Outcome, State, Task, TaskHeading, TaskIndex, Verb};
use crate::syntax::Node;
use crate::text::words::{counted, listed};
use crate::text::{Edit, Span};

pub fn apply_to_box(cx: &Cx, task: TaskIndex, verb: &Verb) -> Outcome {
    let state = cx.task(task).state;
    let new_state = match verb {
        Verb::Done { all, note, .. } => {
            let mut edits = mark_done(cx, task, *all)?;
            edits.extend(write_done_notes(cx, task, note.as_ref()));
            return Ok(edits);
        }
        Verb::Claim if !state.is_finished() && !cx.task(task).has_own_marker() => {
            return Err(format!(
                "{} has no checkbox or status of its own in which to show a claim",
                cx.name(task)
            ));
        }
        Verb::Claim if state == State::Active => {
            let advice = "if nobody is at work on it, release it first";
            return Err(format!("{} is already {}; {advice}", cx.name(task), state.name()));
        }
        Verb::Claim if state.is_finished() => {
            return Err(format!("{} is already {}", cx.name(task), state.name()));
        }
        Verb::Claim => State::Active,
        Verb::Release if state != State::Active => return Ok(Vec::new()),
        Verb::Release => State::Open,
        Verb::Reopen => return reopen(cx, task),
        Verb::Block { priority, waits_on, .. }
            if (priority.is_some() || waits_on.is_some()) && !has_box_for(cx, State::Blocked) =>
        {
            let refusal = cx.advice(
                "--priority and --reason mean nothing in this plan; give the cause with --note",
                "in this plan a blocked task has only a cause; give that in words",
            );
            return Err(refusal.into());
        }
        Verb::Block { note, .. } => {
            return park(cx, task, State::Blocked, note.as_deref().unwrap_or_default());
        }
        Verb::Skip { note } => return park(cx, task, State::Skipped, note),
        _ => return Err(cx.unsupported(verb)),
    };
    set_states(cx, &[task], new_state)
}

fn mark_done(cx: &Cx, task: TaskIndex, all: bool) -> Outcome {
    if let Some(own) = &cx.task(task).heading {
        return heading::finish(cx, task, own);
    }
    refuse_open_parts(cx, task, all)?;
    let mut tasks = vec![task];
    tasks.extend(cx.plan.open_subtasks(task));
    let mut edits = set_states(cx, &tasks, State::Done)?;
    for &finished in &tasks {
        if let Some(remark) = own_remark(cx, finished) {
            edits.push(Edit::delete(remark));
        }
    }
    edits.extend(tick_open_criteria(cx, task));
    Ok(edits)
}

pub(super) fn tick_open_criteria(cx: &Cx, task: TaskIndex) -> Vec<Edit> {
    let ticked = ticked_box(cx);
    open_criteria(cx, task).map(|criterion| replace_marker(cx.text, criterion.marker(), ticked)).collect()
}

/// Sets boxes, and keeps the counters and the date of the last update true.
pub fn set_states(cx: &Cx, tasks: &[TaskIndex], state: State) -> Outcome {
    let new_box = box_for(cx, state)?;
    let changed: Vec<&Task> =
        tasks.iter().map(|&task| cx.task(task)).filter(|task| task.state != state).collect();
    if changed.is_empty() {
        return Ok(Vec::new());
    }
    let mut edits = Vec::new();
    for task in &changed {
        if let Some(own) = &task.heading {
            edits.append(&mut heading::set_signs(cx, own, state)?);
            continue;
        }
        edits.push(replace_marker(cx.text, task.marker, &new_box));
        if let Some(remark) = keep_remark(cx.text, task) {
            edits.push(remark);
        }
    }
    edits.append(&mut count_new_state(cx, &changed, state));
    if let Some(date) = update_date(cx) {
        edits.push(date);
    }
    Ok(edits)
}

pub fn box_for(cx: &Cx, state: State) -> Result<String, String> {
    let dialect = cx.place.dialect;
    match dialect.markers.iter().find(|marker| marker.state == state) {
        Some(_) if state == State::Done => Ok(ticked_box(cx).to_owned()),
        Some(marker) => Ok(format!("[{}]", marker.sign)),
        None => Err(format!("{} plans have no way to mark a task as {}", dialect.name, state.name())),
    }
}

/// A title that is glued to its box gets a space, or `[x](a)` would become a link.
pub fn replace_marker(text: &str, old: Span, new: &str) -> Edit {
    let is_glued = text[old.end..].starts_with(|c: char| !c.is_whitespace() && !matches!(c, '*' | '\\'));
    if is_glued && !new.is_empty() && !old.is_empty() {
        Edit::replace(old, format!("{new} "))
    } else {
        Edit::replace(old, new)
    }
}

/// Puts the words of a marker such as `[WIP: ask Bob]` behind the title, since the marker is about to go.
fn keep_remark(text: &str, task: &Task) -> Option<Edit> {
    let (_, remark) = text[task.marker].strip_suffix(']')?.split_once(':')?;
    if remark.trim().is_empty() {
        return None;
    }
    Some(append_remark(task, remark.trim()))
}

pub fn append_remark(task: &Task, remark: &str) -> Edit {
    Edit::insert(task.title.end, format!(" ({remark})"))
}

/// The open boxes below a task that are not tasks themselves.
pub fn open_criteria<'a>(cx: &Cx<'a>, task: TaskIndex) -> impl Iterator<Item = &'a Node> {
    let mut below: &[Node] = &[];
    if cx.task(task).open_criteria > 0 {
        below = &cx.doc.outline().within(cx.task(task).span)[1..];
    }
    let is_heading = cx.task(task).is_heading();
    let is_open = move |node: &Node| {
        node.mark.is_open() || (is_heading && TaskHeading::is_left_to_do(node.mark, cx.place.dialect.markers))
    };
    let is_task = |node: &Node| cx.plan.task_starting_at(node.span().start).is_some();
    below.iter().filter(move |node| node.is_item() && is_open(node) && !is_task(node))
}

/// What must be ticked along with a task, in words.
pub fn open_parts(cx: &Cx, task: TaskIndex) -> Option<String> {
    let criteria = cx.task(task).open_criteria as usize;
    if criteria > 0 {
        return Some(counted(criteria, "open criterion"));
    }
    match cx.plan.open_subtasks(task).count() {
        0 => None,
        subtasks => Some(counted(subtasks, "open sub-task")),
    }
}

pub fn refuse_open_parts(cx: &Cx, task: TaskIndex, all: bool) -> Result<(), String> {
    if !all && let Some(parts) = open_parts(cx, task) {
        let name = cx.name(task);
        let advice = cx.advice("pass --all to tick it too", "choose Mark done on the task to tick it too");
        return Err(format!("{name} has {parts}; finish what is open, or {advice}"));
    }
    Ok(())
}

/// `1.2, 1.3 and 4 more`.
pub fn names(cx: &Cx, tasks: &[TaskIndex]) -> String {
    listed(tasks.iter().map(|&task| cx.id_or_title(task)), tasks.len())
}
