//! The id that each task has once the plan is numbered in file order.

use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;

use crate::model::{Cx, IdParts, Numbering, Task, TaskIndex};
use crate::syntax::inline;
use crate::text::words::strip_word;

/// A task without a written id keeps what it has.
pub fn in_order(cx: &Cx) -> TiVec<TaskIndex, String> {
    let mut new_ids: TiVec<TaskIndex, String> = TiVec::with_capacity(cx.plan.tasks.len());
    // For each old id, the last task so far that has it.
    let mut bearers: FxHashMap<&str, TaskIndex> = FxHashMap::default();
    let mut last_numbers: FxHashMap<String, u64> = FxHashMap::default();
    let first_number = first_number(cx);
    for (index, task) in cx.plan.tasks.iter_enumerated() {
        let old = IdParts::of(&task.id);
        if task.id_span.is_none() {
            // A position takes up its number.
            if let Ok(number) = old.digits.parse() {
                last_numbers.insert(old.stem.to_owned(), number);
            }
            new_ids.push(task.id.to_string());
            continue;
        }
        let stem = match parent(cx, task, &bearers) {
            Some(parent) => format!("{}.", new_ids[parent]),
            None => group_stem(cx, task).unwrap_or_else(|| old.stem.to_owned()),
        };
        if old.digits.is_empty() {
            new_ids.push(format!("{stem}{}", &task.id[old.stem.len()..]));
        } else {
            let number = match last_numbers.get(&stem) {
                Some(last) => last + 1,
                None if old.digits.parse() == Ok(0) => 0,
                None if old.parent_id().is_none() => first_number,
                None => 1,
            };
            new_ids.push(IdParts { stem: &stem, ..old }.with_number(number));
            last_numbers.insert(stem, number);
        }
        bearers.insert(&task.id, index);
    }
    new_ids
}

/// A list that goes on from an earlier one without a gap, as `17` and `18` do, keeps its start.
fn first_number(cx: &Cx) -> u64 {
    let mut numbers = Vec::new();
    for task in cx.plan.tasks.iter().filter(|task| task.id_span.is_some() && !task.id.contains('.')) {
        if let Ok(number) = IdParts::of(&task.id).digits.parse::<u32>() {
            numbers.push(u64::from(number));
        }
    }
    numbers.sort_unstable();
    let has_gap = numbers.windows(2).any(|pair| pair[1] > pair[0] + 1);
    match numbers.first() {
        Some(&lowest) if !has_gap => lowest,
        _ => 1,
    }
}

/// The task whose id this one's continues: the one that it is indented under, or else the one that it names.
fn parent(cx: &Cx, task: &Task, bearers: &FxHashMap<&str, TaskIndex>) -> Option<TaskIndex> {
    let named = IdParts::of(&task.id).parent_id()?;
    if let Some(outer) = task.parent
        && cx.task(outer).id_span.is_some()
        && cx.task(outer).id.matches('.').count() == named.matches('.').count()
    {
        return Some(outer);
    }
    bearers.get(named).copied()
}

/// The `2.` of `## 2. Export` or `## Phase 2`, for an id of two parts.
fn group_stem(cx: &Cx, task: &Task) -> Option<String> {
    if cx.place.dialect.form.numbering != Numbering::ByGroup || task.id.matches('.').count() != 1 {
        return None;
    }
    let heading = &cx.text[cx.plan.groups[task.group?].name];
    let words = heading.trim_start_matches(|c: char| !c.is_ascii_alphanumeric());
    let behind_phase = strip_word(words, "phase ");
    let numbered = behind_phase.unwrap_or(words);
    let number = inline::dotted_number(numbered)?;
    let is_numbering = behind_phase.is_some() || numbered[number.len()..].starts_with('.');
    if is_numbering && !number.contains('.') { Some(format!("{number}.")) } else { None }
}
