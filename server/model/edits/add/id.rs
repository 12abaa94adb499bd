//! A free id for a new task, and the edits that keep every other id and range as it was meant.

use rustc_hash::FxHashSet;

use super::numerals;
use super::spot::Spot;
use crate::model::{Cx, IdParts, Numbering, Target, Task, TaskIndex, id_order, id_run};
use crate::text::words::split_digits;
use crate::text::{Edit, Span};

#[derive(Default)]
pub struct NewId {
    /// `None` where the file has no ids, or the task's position gives it this one.
    pub written: Option<String>,
    pub edits: Vec<Edit>,
}

pub fn choose(cx: &Cx, spot: &Spot) -> NewId {
    let Some(sibling_id) = sibling_id(cx, spot) else { return NewId::default() };
    if spot.is_heading()
        && let Some(id) = numerals::next(cx, &sibling_id)
    {
        return NewId { written: Some(id), edits: Vec::new() };
    }
    let parts = IdParts::of(&sibling_id);
    let id = free_id(cx, parts);
    let siblings: Vec<&Task> =
        cx.plan.tasks.iter().filter(|task| IdParts::of(&task.id).stem == parts.stem).collect();

    let mut edits = split_ranges(cx, &id);
    for sibling in &siblings {
        // The sibling's position is about to change, so the id that it had is written down.
        if sibling.span.start >= spot.offset && is_positional(sibling) {
            edits.push(write_id(sibling, &sibling.id));
        }
    }
    let follows_positional = spot.neighbour.is_some_and(|neighbour| is_positional(cx.task(neighbour)));
    let is_last = siblings.iter().all(|sibling| sibling.span.start < spot.offset);
    if follows_positional && is_last && id == parts.with_number(siblings.len() as u64 + 1) {
        return NewId { written: None, edits };
    }
    NewId { written: Some(id), edits }
}

/// Gives a task an id. A new one goes in front of a mark such as `**DEFERRED**`, which it would undo from inside.
pub fn write_id(task: &Task, id: &str) -> Edit {
    match (task.id_span, &task.parked) {
        (Some(written), _) => Edit::replace(written, id),
        (None, Some(parked)) if parked.marker.contains(task.title.start) => {
            Edit::insert(parked.marker.start, format!("{id} "))
        }
        (None, _) => Edit::insert(task.title.start, format!("{id} ")),
    }
}

fn is_positional(task: &Task) -> bool {
    task.id_span.is_none() && task.id.contains('.')
}

/// `None` for a task that is known only by its line.
fn id_of(task: &Task) -> Option<String> {
    if task.id_span.is_some() || is_positional(task) { Some(task.id.to_string()) } else { None }
}

/// An id that a sibling has, or would have.
fn sibling_id(cx: &Cx, spot: &Spot) -> Option<String> {
    match cx.place.dialect.form.numbering {
        Numbering::Named => None,
        Numbering::Running => {
            let neighbour = cx.task(spot.neighbour?);
            id_of(neighbour).or_else(|| cx.plan.tasks.iter().find_map(id_of))
        }
        Numbering::ByParent | Numbering::ByGroup => match spot.parent {
            Some(parent) if spot.is_first_child => Some(format!("{}.1", id_of(cx.task(parent))?)),
            _ => id_beside(cx, cx.task(spot.neighbour?), spot),
        },
    }
}

/// The first task of a group starts that group's numbers, whichever task it is written like.
fn id_beside(cx: &Cx, neighbour: &Task, spot: &Spot) -> Option<String> {
    let is_by_group = cx.place.dialect.form.numbering == Numbering::ByGroup && neighbour.id.contains('.');
    let Some(group) = spot.group.filter(|_| is_by_group && neighbour.group != spot.group) else {
        return id_of(neighbour);
    };
    // Where ids are not written, its position gives it one.
    neighbour.id_span?;
    let heading = &cx.text[cx.plan.groups[group].name];
    match split_digits(heading.trim_start_matches(|c: char| !c.is_ascii_digit())) {
        ("", _) => id_of(neighbour),
        (number, _) => Some(format!("{number}.1")),
    }
}

/// Past every sibling, here or on another branch, and past every id that is named although no task has it.
fn free_id(cx: &Cx, sibling: IdParts) -> String {
    let own_ids = cx.plan.tasks.iter().map(|task| task.id.as_str());
    let named_ids = cx.plan.dependencies.iter().flat_map(|on| on.written_ids()).map(|id| &cx.text[id]);
    let mut highest = 0;
    for id in own_ids.chain(named_ids).chain(cx.ids_elsewhere().iter().map(String::as_str)) {
        if let Some(rest) = id.strip_prefix(sibling.stem)
            && let Ok(number) = split_digits(rest).0.parse::<u32>()
        {
            highest = highest.max(number);
        }
    }
    let in_prose = numbers_in_prose(cx.text, sibling);
    let mut free = u64::from(highest) + 1;
    while in_prose.contains(&free) {
        free += 1;
    }
    sibling.with_number(free)
}

/// The `21` of each `T021` that is written like `sibling`. A number without letters could be anything.
fn numbers_in_prose(text: &str, sibling: IdParts) -> FxHashSet<u64> {
    let mut numbers = FxHashSet::default();
    if !sibling.stem.starts_with(char::is_alphabetic) {
        return numbers;
    }
    for (start, stem) in text.match_indices(sibling.stem) {
        let (digits, _) = split_digits(&text[start + stem.len()..]);
        if digits.len() == sibling.digits.len()
            && let Ok(number) = digits.parse::<u32>()
        {
            numbers.insert(u64::from(number));
        }
    }
    numbers
}

/// `1.1–2.3` would take in a new `1.5`, so it becomes `1.1–1.4, 2.1–2.3`.
fn split_ranges(cx: &Cx, new_id: &str) -> Vec<Edit> {
    let new = id_order(new_id);
    let mut edits = Vec::new();
    for on in &cx.plan.dependencies {
        let Target::Between(first, last) = on.target else { continue };
        let is_below_new = |end: Span| id_order(&cx.text[end]) < new;
        if is_below_new(first) == is_below_new(last) {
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
