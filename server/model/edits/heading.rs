//! Changing the state of a task that is a heading. Its boxes and signs stay in step, and nothing is moved.

use super::{box_for, own_remark, replace_marker, tick_open_criteria};
use crate::model::{Cx, Outcome, Sign, SignKind, State, TaskHeading, TaskIndex};
use crate::text::Edit;
use crate::text::words::pattern;

/// A heading's boxes are how it is done, so they are ticked without being asked for. Without any, it gets a ✅.
pub(super) fn finish(cx: &Cx, task: TaskIndex, heading: &TaskHeading) -> Outcome {
    let mut edits = set_signs(cx, heading, State::Done)?;
    edits.extend(tick_open_criteria(cx, task));
    let needs_mark = edits.is_empty() && cx.task(task).state != State::Done;
    if let Some(remark) = own_remark(cx, task) {
        edits.push(Edit::delete(remark));
    }
    if needs_mark {
        if pattern!(r"(?mR)^[\s*-]*(?i-u:status)\**\s*:").is_match(&cx.text[cx.task(task).span]) {
            return Err(format!("planls can't read the status line of {}; change it by hand", cx.name(task)));
        }
        let body = cx.node(task).body();
        let anchor = pattern!(r"\s*\{#[^}]*\}$").find(&cx.text[body]);
        edits.push(Edit::insert(body.end - anchor.map_or(0, |anchor| anchor.len()), " ✅"));
        require_done_by(cx, task, &edits)?;
    }
    Ok(edits)
}

/// Some titles take a check mark for one of their words, as `Set it to COMPLETE ✅` does.
fn require_done_by(cx: &Cx, task: TaskIndex, edits: &[Edit]) -> Result<(), String> {
    let after = cx.plan_after(edits);
    if after.tasks.len() == cx.plan.tasks.len() && after.tasks[task].state == State::Done {
        return Ok(());
    }
    Err(format!(
        "{} has no checkbox to tick, and a ✅ there would not count as done; give it a checkbox",
        cx.name(task)
    ))
}

/// The ticks that would keep a reopened task done. Those of a task that is only begun are a record.
pub(super) fn untick(cx: &Cx, index: TaskIndex) -> Vec<Edit> {
    let mut edits = Vec::new();
    let task = cx.task(index);
    let Some(heading) = &task.heading else { return edits };
    if task.state != State::Done || task.open_criteria > 0 || heading.sign(SignKind::Box).is_some() {
        return edits;
    }
    for node in cx.doc.outline().within(task.span) {
        if node.is_item() && node.mark.is_ticked() {
            edits.push(replace_marker(cx.text, node.marker(), "[ ]"));
        }
    }
    edits
}

pub(super) fn set_signs(cx: &Cx, heading: &TaskHeading, state: State) -> Outcome {
    let mut edits = Vec::new();
    for sign in heading.signs.iter().filter(|sign| sign.state != state) {
        edits.push(match sign.kind {
            SignKind::Box => replace_marker(cx.text, sign.span, &box_for(cx, state)?),
            SignKind::Word => Edit::replace(sign.span, Sign::word_like(&cx.text[sign.span], state)),
            SignKind::Emblem => Edit::delete(sign.span),
        });
    }
    Ok(edits)
}
