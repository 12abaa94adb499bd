//! Putting written ids in file order, with every reference and range in the plan's files.

mod ids;
mod mentions;

use mentions::Renumbering;

use super::left_behind::LeftBehind;
use super::operation::{self, Decision};
use super::references;
use crate::model::{Action, Cx, FileEdits, Numbering, Plan, TaskIndex, Verb, id_order};
use crate::text::words::{excerpt, listed, pattern};
use crate::text::{Edit, ListIndex};

pub fn decide(cx: &Cx) -> Result<Decision, String> {
    operation::require_no_conflict(cx)?;
    if cx.plan.tasks.iter().any(|task| task.node.is_none()) {
        return Err("these ids can't be renumbered, since they are also the names of folders".into());
    }
    if cx.plan.tasks.iter().all(|task| task.id_span.is_none()) {
        return Err("no task in this plan has a written id".into());
    }
    if cx.place.dialect.form.numbering == Numbering::Named {
        return Err("these ids are names, so there is nothing to renumber".into());
    }
    let new_ids = ids::in_order(cx);
    let mut edits = Vec::new();
    for (task, new) in cx.plan.tasks.iter().zip(&new_ids) {
        if let Some(written) = task.id_span
            && task.id != new
        {
            if pattern!(r"[0-9].*[A-Za-z]{2}").is_match(&task.id) {
                let id = excerpt(&task.id);
                return Err(format!("a new id would drop the word in {id}; move it to the title first"));
            }
            edits.push(Edit::replace(written, new));
        }
    }
    if edits.is_empty() {
        return operation::approve(cx, None, edits);
    }
    let mut renumbering = Renumbering::new(cx, &new_ids);
    let mut companions = Vec::new();
    let mut left = LeftBehind::default();
    for mentions in references::written_ids(cx) {
        let mut file = FileEdits { edits: renumbering.edits_for(&mentions)?, source: mentions.source };
        left.add_ids(cx, &file, |old| renumbering.changed_id(old));
        file.edits.retain(|edit| edit.text != file.source.doc.as_str()[edit.span]);
        if file.source.path == cx.place.main {
            edits.append(&mut file.edits);
        } else if !file.edits.is_empty() {
            companions.push(file);
        }
    }
    let mut decision = operation::approve(cx, None, edits)?;
    require_ids(cx, &cx.plan_after(&decision.edits), &new_ids.raw)?;
    decision.companions = companions;
    decision.add_caution(left.caution());
    let count = renumbering.ambiguous.len();
    if count > 0 {
        let mentions = listed(renumbering.ambiguous, count);
        decision.add_caution(Some(format!("can't be sure which task is meant by {mentions}")));
    }
    Ok(decision)
}

/// Whether a task's id is not above that of the task before it, or below that of the next.
pub fn is_out_of_order(cx: &Cx, task: TaskIndex) -> bool {
    !follows_in_order(cx, task) || !follows_in_order(cx, task.plus(1))
}

/// A task also follows in order where there are no two written ids to compare.
fn follows_in_order(cx: &Cx, index: TaskIndex) -> bool {
    let Some(task) = cx.plan.tasks.get(index) else { return true };
    let Some(previous) = index.previous() else { return true };
    let above = cx.task(previous);
    above.id_span.is_none() || task.id_span.is_none() || id_order(&above.id) < id_order(&task.id)
}

pub fn action() -> Action {
    Action::of_verb("Renumber the tasks", None, Verb::Renumber)
}

fn require_ids(cx: &Cx, after: &Plan, new_ids: &[String]) -> Result<(), String> {
    if !after.tasks.iter().map(|task| task.id.as_str()).eq(new_ids) {
        return Err("the new ids would not all be read as ids; change them by hand".into());
    }
    if let Some(&duplicate) = after.graph.duplicates.first() {
        let line = cx.line_of(duplicate);
        return Err(format!(
            "the task on line {line} would share its id with another; give it an unused id first"
        ));
    }
    Ok(())
}
