//! Reading an edited plan before it is written, to see that the edit means what was asked.

use crate::model::{Cx, NewTask, Plan, Role, State, Task};
use crate::syntax::Document;
use crate::text::{Edit, apply};

pub fn plan_after(cx: &Cx, edits: &[Edit]) -> Plan {
    let doc = Document::from_file(apply(cx.text, edits.to_vec()));
    cx.place.dialect.reader.read(&doc, cx.place, cx.facts.files).plan
}

/// The new task must be plain open work, and every other task what it was. False where the edits add
/// a criterion.
pub fn adds_task(cx: &Cx, new: &NewTask, edits: &[Edit]) -> Result<bool, String> {
    let before = cx.plan;
    let after = plan_after(cx, edits);
    let criteria = |plan: &Plan| plan.tasks.iter().map(|task| task.criteria).sum::<u32>();
    if after.tasks.len() == before.tasks.len() && criteria(&after) == criteria(before) + 1 {
        return Ok(false);
    }
    let Some(added) = after.tasks.position(|task| starts_in_insertion(task, edits)) else {
        return Err("the new line would not be read as a task there; try another title or place".into());
    };
    let others = after.tasks.iter_enumerated().filter(|(index, _)| *index != added);
    let keeps_others = before.tasks.iter().zip(others).all(|(old, (_, new))| is_same(old, new));
    if after.tasks.len() != before.tasks.len() + 1
        || !keeps_others
        || after.graph.duplicates.len() > before.graph.duplicates.len()
    {
        return Err(
            "a task added there would change how the others are read; try another title or place".into()
        );
    }
    let task = &after.tasks[added];
    let dependencies = after.dependencies_of(added);
    if dependencies.len() > new.depends_on.len() {
        return Err("the text would be read as a dependency; reword it, or use --depends-on".into());
    }
    if dependencies.iter().any(|on| on.named().is_none())
        || dependencies.is_empty() != new.depends_on.is_empty()
    {
        return Err("that id would not be read as a dependency; `planls renumber` gives plain ones".into());
    }
    if task.state != State::Open || task.role == Role::Uncounted {
        return Err("the new task would not count as open work there; try another title or place".into());
    }
    if let Some(parked) = &task.parked
        && !parked.is_by_section
    {
        return Err(format!(
            "the title would be read as {}; reword it, or use `block` or `skip`",
            parked.kind.name()
        ));
    }
    if !dependencies.is_empty() && after.cycles().iter().any(|cycle| cycle.contains(&added)) {
        return Err("the new task would depend on a task that waits for it; add it further down".into());
    }
    Ok(true)
}

fn starts_in_insertion(task: &Task, edits: &[Edit]) -> bool {
    let mut added = 0;
    let mut removed = 0;
    for edit in edits {
        let start = edit.span.start + added - removed;
        if (start..start + edit.text.len()).contains(&task.marker.start) {
            return true;
        }
        added += edit.text.len();
        removed += edit.span.len();
    }
    false
}

/// An id that is only the task's line moves with it.
fn is_same(old: &Task, new: &Task) -> bool {
    let is_line_id = old.id_span.is_none() && !old.id.contains('.');
    old.state == new.state && (old.id == new.id || is_line_id)
}
