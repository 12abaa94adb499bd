//! A free id for a new task, and the edits that keep every other id and range as it was meant.

use super::spot::Spot;
use crate::model::{Cx, IdParts, Numbering, Target, Task, TaskIndex, id_order, id_run};
use crate::text::Edit;
use crate::text::words::split_digits;

#[derive(Default)]
pub struct NewId {
    /// `None` where the file has no ids, or the task's position gives it this one.
    pub written: Option<String>,
    pub edits: Vec<Edit>,
}

pub fn choose(cx: &Cx, spot: &Spot) -> NewId {
    let Some(model) = model_id(cx, spot) else { return NewId::default() };
    let parts = IdParts::of(&model);
    let id = free_id(cx, parts);

    let mut edits = split_ranges(cx, &id);
    let mut sibling_count = 0;
    let mut is_last = true;
    for task in cx.plan.tasks.iter().filter(|task| IdParts::of(&task.id).stem == parts.stem) {
        sibling_count += 1;
        if task.span.start < spot.offset {
            continue;
        }
        is_last = false;
        // Its position is about to change.
        if is_positional(task) {
            edits.push(Edit::insert(task.title.start, format!("{} ", task.id)));
        }
    }
    let follows_positional = spot.neighbour.is_some_and(|neighbour| is_positional(cx.task(neighbour)));
    let is_own_position = is_last && id == parts.with_number(sibling_count + 1);
    NewId { written: if follows_positional && is_own_position { None } else { Some(id) }, edits }
}

fn is_positional(task: &Task) -> bool {
    task.id_span.is_none() && task.id.contains('.')
}

/// An id that a sibling has, or would have.
fn model_id(cx: &Cx, spot: &Spot) -> Option<String> {
    let id_of = |task: &Task| {
        if task.id_span.is_some() || is_positional(task) { Some(task.id.to_string()) } else { None }
    };
    if cx.place.dialect.form.numbering == Numbering::Named {
        return None;
    }
    let is_running = cx.place.dialect.form.numbering == Numbering::Running;
    if let Some(parent) = spot.parent
        && spot.is_first_child
        && !is_running
    {
        return Some(format!("{}.1", id_of(cx.task(parent))?));
    }
    let own = id_of(cx.task(spot.neighbour?));
    if own.is_none() && is_running {
        return cx.plan.tasks.iter().find_map(id_of);
    }
    own
}

/// Past every sibling, and past every id that is named although no task has it.
fn free_id(cx: &Cx, model: IdParts) -> String {
    let own_ids = cx.plan.tasks.iter().map(|task| task.id.as_str());
    let named_ids = cx.plan.dependencies.iter().flat_map(|on| on.written_ids()).map(|id| &cx.text[id]);
    let mut highest = 0;
    for id in own_ids.chain(named_ids) {
        if let Some(rest) = id.strip_prefix(model.stem)
            && let Ok(number) = split_digits(rest).0.parse::<u32>()
        {
            highest = highest.max(number);
        }
    }
    // Prose may name `T021` too. A bare number there could be anything.
    if model.stem.starts_with(char::is_alphabetic) {
        let mut named: Vec<u32> = Vec::new();
        for (start, stem) in cx.text.match_indices(model.stem) {
            let (digits, _) = split_digits(&cx.text[start + stem.len()..]);
            if digits.len() == model.digits.len()
                && let Ok(number) = digits.parse()
            {
                named.push(number);
            }
        }
        named.sort_unstable();
        for number in named {
            if highest.checked_add(1) == Some(number) {
                highest = number;
            }
        }
    }
    model.with_number(u64::from(highest) + 1)
}

/// `1.1–2.3` would take in a new `1.5`, so it becomes `1.1–1.4, 2.1–2.3`.
fn split_ranges(cx: &Cx, new_id: &str) -> Vec<Edit> {
    let new = id_order(new_id);
    let mut edits = Vec::new();
    for on in &cx.plan.dependencies {
        let Target::Between(first, last) = on.target else { continue };
        let ends = [id_order(&cx.text[first]), id_order(&cx.text[last])];
        if (ends[0] < new) == (ends[1] < new) {
            continue;
        }
        let (lower, higher): (Vec<TaskIndex>, Vec<TaskIndex>) =
            cx.plan.graph.targets(on).partition(|&task| id_order(&cx.task(task).id) < new);
        let sign = &cx.text[first.end..last.start];
        let mut runs = Vec::new();
        for run in [lower, higher] {
            if let (Some(&from), Some(&to)) = (run.first(), run.last()) {
                runs.push(id_run(&cx.task(from).id, sign, &cx.task(to).id));
            }
        }
        if !runs.is_empty() {
            edits.push(Edit::replace(first.to(last), runs.join(", ")));
        }
    }
    edits
}
