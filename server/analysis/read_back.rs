//! Reading an edited plan before it is written, to see that the edit means what was asked.

use crate::model::{Cx, Dependency, NewTask, Plan, Role, State, Task, TaskIndex};
use crate::text::words::quoted;
use crate::text::{Edit, any_contains, apply, inserted_spans};

/// What the new line of an `add` is read as.
#[derive(PartialEq, Eq)]
pub enum Added {
    Task,
    Criterion,
}

/// Refuses the edits unless a new task is plain open work, and every other task is what it was.
pub fn added(cx: &Cx, new: &NewTask, edits: &[Edit]) -> Result<Added, String> {
    let before = cx.plan;
    let after = cx.plan_after(edits);
    if after.tasks.len() == before.tasks.len() && criteria(&after) == criteria(before) + 1 {
        return Ok(Added::Criterion);
    }
    let inserted = inserted_spans(edits);
    let Some(added) = after.tasks.position(|task| any_contains(&inserted, task.marker.start)) else {
        return Err("the new line would not be read as a task there; try another title or place".into());
    };
    if !keeps_others(before, &after, added) {
        return Err(
            "a task added there would change how the others are read; try another title or place".into()
        );
    }
    let dependencies = after.dependencies_of(added);
    let (of_other_plans, own): (Vec<&String>, Vec<&String>) =
        new.depends_on.iter().partition(|id| id.contains('/'));
    require_as_asked(cx, dependencies, own.len())?;
    require_links(&Cx { plan: &after, ..*cx }, added, &of_other_plans)?;
    require_open_work(&after.tasks[added])?;
    if !dependencies.is_empty() && after.cycles().iter().any(|cycle| cycle.contains(&added)) {
        return Err("the new task would depend on a task that waits for it; add it further down".into());
    }
    Ok(Added::Task)
}

/// The caution for edits that take one marker off a blocked task, where other words set it aside too.
pub fn still_set_aside(cx: &Cx, task: TaskIndex, edits: &[Edit]) -> Option<String> {
    if edits.is_empty() || cx.state(task) != State::Blocked {
        return None;
    }
    let after = cx.plan_after(edits);
    let parked = after.tasks[task_after(cx.plan, &after, Some(task), edits)?].parked.as_ref()?;
    let words = quoted(&apply(cx.text, edits.to_vec()).as_str()[parked.marker]);
    Some(if parked.is_by_section {
        format!(
            "leaves the task set aside by {words} in a heading above it; move it to another section to free it"
        )
    } else {
        format!("leaves the task set aside by {words}; remove those words to free it")
    })
}

/// Where a task is after the edits: in its place, or in the text that they insert.
pub fn task_after(before: &Plan, after: &Plan, task: Option<TaskIndex>, edits: &[Edit]) -> Option<TaskIndex> {
    if let Some(task) = task {
        let title = before.tasks[task].title;
        let is_moved = edits.iter().any(|edit| edit.span.start < title.start && title.end <= edit.span.end);
        if !is_moved {
            return if task < after.tasks.next_key() { Some(task) } else { None };
        }
    }
    let inserted = inserted_spans(edits);
    after.tasks.position(|task| any_contains(&inserted, task.title.start))
}

fn criteria(plan: &Plan) -> u32 {
    plan.tasks.iter().map(|task| task.criteria).sum()
}

fn keeps_others(before: &Plan, after: &Plan, added: TaskIndex) -> bool {
    let has_new_duplicate = after.graph.duplicates.len() > before.graph.duplicates.len();
    if after.tasks.len() != before.tasks.len() + 1 || has_new_duplicate {
        return false;
    }
    let others = after.tasks.keys().filter(|&task| task != added);
    before.tasks.iter().zip(others).all(|(old, new)| is_same(old, &after.tasks[new]))
}

fn unasked_dependency(cx: &Cx) -> String {
    let advice = cx.advice("use --depends-on", "type the dependency after the task is added");
    format!("the text would be read as a dependency; reword it, or {advice}")
}

fn require_as_asked(cx: &Cx, dependencies: &[Dependency], asked: usize) -> Result<(), String> {
    if dependencies.len() > asked {
        return Err(unasked_dependency(cx));
    }
    let are_lost = dependencies.is_empty() && asked > 0;
    if are_lost || dependencies.iter().any(|dependency| dependency.named().is_none()) {
        return Err(
            "that id would not be read as a dependency; run `planls renumber` to give the tasks ordinary ids"
                .into(),
        );
    }
    Ok(())
}

/// Only the links of `after` are read, so its text may be the earlier one.
fn require_links(after: &Cx, added: TaskIndex, asked: &[&String]) -> Result<(), String> {
    let links = after.links_of(Some(added));
    if links.len() > asked.len() {
        return Err(unasked_dependency(after));
    }
    if links.len() < asked.len() || !links.iter().all(|link| after.link_exists(link)) {
        let names: Vec<String> = asked.iter().map(|name| quoted(name)).collect();
        return Err(format!(
            "{} would not be read as a task of another plan; check the plan's name and the id",
            names.join(" and ")
        ));
    }
    Ok(())
}

fn require_open_work(task: &Task) -> Result<(), String> {
    if task.state != State::Open || task.role == Role::Uncounted {
        return Err("the new task would not count as open work there; try another title or place".into());
    }
    if let Some(parked) = &task.parked
        && !parked.is_by_section
    {
        let kind = parked.kind.name();
        return Err(format!(
            "the title would be read as {kind}; reword it, and block or skip the task once it is added"
        ));
    }
    Ok(())
}

/// An id that is only the task's line moves with it.
fn is_same(old: &Task, new: &Task) -> bool {
    let is_line_id = old.id_span.is_none() && !old.id.contains('.');
    old.state == new.state && (old.id == new.id || is_line_id)
}
