//! Changing the state of a task that is a heading. Its boxes and signs stay in step, and nothing is moved.

use super::{box_for, open_criteria, own_remark, replace_marker, ticked_box};
use crate::model::{Cx, Outcome, Sign, SignKind, State, TaskHeading, TaskIndex};
use crate::text::Edit;

/// A heading's boxes are how it is done, so they are ticked without being asked for.
pub(super) fn finish(cx: &Cx, task: TaskIndex, heading: &TaskHeading) -> Outcome {
    let mut edits = set_signs(cx, heading, State::Done)?;
    for criterion in open_criteria(cx, task) {
        edits.push(replace_marker(cx.text, criterion.marker(), ticked_box(cx)));
    }
    if edits.is_empty() && cx.task(task).state != State::Done {
        let name = cx.name(task);
        return Err(format!("{name} has no box to tick; give it one, or put ✅ at the end of its heading"));
    }
    if let Some(remark) = own_remark(cx, task) {
        edits.push(Edit::delete(remark));
    }
    Ok(edits)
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
