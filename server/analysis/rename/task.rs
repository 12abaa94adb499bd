//! Renaming a task's id, and with it the ids of its dotted children.

use rustc_hash::FxHashMap;

use super::{approved_main_edits, changed_range};
use crate::analysis::id_range::{IdRange, range_end};
use crate::analysis::left_behind::LeftBehind;
use crate::analysis::navigate::main_source;
use crate::analysis::references::{self, Mentions};
use crate::model::{Cx, FileEdits, TaskIndex};
use crate::text::{Edit, Span};

/// For each old id, the new one.
type NewIds<'a> = FxHashMap<&'a str, String>;

pub fn rename(cx: &Cx, task: TaskIndex, name: &str, left: &mut LeftBehind) -> Result<Vec<FileEdits>, String> {
    let new_ids = new_ids(cx, task, name)?;
    let written = references::written_ids(cx);
    let mut files = Vec::new();
    for Mentions { source, found } in &written {
        let mut spans = found.clone();
        if source.path == cx.place.main {
            spans.extend(cx.plan.tasks.iter().filter_map(|task| task.id_span));
            spans.sort_unstable();
            spans.dedup();
        }
        let mut edits = Vec::new();
        for span in spans {
            if let Some(new) = new_ids.get(&source.doc.as_str()[span]) {
                edits.push(Edit::replace(span, new));
            }
        }
        let file = FileEdits { source: source.clone(), edits };
        left.add_ids(cx, &file, |old| new_ids.get(old).map(String::as_str).filter(|&new| new != old));
        files.push(file);
    }
    require_same_reading(cx, &new_ids, name, &approved_main_edits(cx, &files)?)?;
    for mentions in &written {
        require_same_ranges(cx, &new_ids, mentions)?;
    }
    Ok(files)
}

fn new_ids<'a>(cx: &Cx<'a>, task: TaskIndex, name: &str) -> Result<NewIds<'a>, String> {
    let old = cx.task(task).id.as_str();
    let mut new_ids = NewIds::default();
    for other in cx.plan.tasks.iter().filter(|other| other.id_span.is_some()) {
        if let Some(suffix) = other.id.strip_prefix(old)
            && (suffix.is_empty() || suffix.starts_with('.'))
        {
            new_ids.insert(other.id.as_str(), format!("{name}{suffix}"));
        }
    }
    let taken =
        new_ids.values().filter(|id| cx.plan.graph.find(id).is_some() && !new_ids.contains_key(id.as_str()));
    if let Some(id) = taken.min() {
        return Err(format!("Another task has the id {id}"));
    }
    for &duplicate in &cx.plan.graph.duplicates {
        let id = cx.task(duplicate).id.as_str();
        if new_ids.contains_key(id) {
            return Err(format!("Two tasks have the id {id}; give one of them an unused id first"));
        }
    }
    Ok(new_ids)
}

fn id_after<'a>(new_ids: &'a NewIds, id: &'a str) -> &'a str {
    new_ids.get(id).map_or(id, String::as_str)
}

/// Reads the renamed plan back: each written id must be as meant, and each dependency on the same tasks.
fn require_same_reading(cx: &Cx, new_ids: &NewIds, name: &str, edits: &[Edit]) -> Result<(), String> {
    let before = cx.plan;
    let after = cx.plan_after(edits);
    let no_id = format!("{name} is not a task id in {} plans", cx.place.dialect.name);
    if after.tasks.len() != before.tasks.len() || after.dependencies.len() != before.dependencies.len() {
        return Err(no_id);
    }
    for (old, new) in before.tasks.iter().zip(&after.tasks) {
        if old.id_span.is_some() && (new.id_span.is_none() || new.id != id_after(new_ids, &old.id)) {
            return Err(no_id);
        }
    }
    let renamed: Vec<TaskIndex> = new_ids.keys().filter_map(|id| before.graph.find(id)).collect();
    for (old, new) in before.dependencies.iter().zip(&after.dependencies) {
        let line = || cx.line(old.span.start);
        if old.named() != new.named() {
            return Err(format!("That would change which task the dependency on line {} names", line()));
        }
        let differs = |&task: &TaskIndex| before.graph.includes(old, task) != after.graph.includes(new, task);
        let is_range = old.named().is_none();
        if is_range && (before.graph.width(old) != after.graph.width(new) || renamed.iter().any(differs)) {
            return Err(changed_range(cx, &main_source(cx), old.span));
        }
    }
    Ok(())
}

/// A range in prose, such as `T081-T085`, must hold the same tasks afterwards.
fn require_same_ranges(cx: &Cx, new_ids: &NewIds, mentions: &Mentions<Span>) -> Result<(), String> {
    let text = mentions.source.doc.as_str();
    for &first in &mentions.found {
        let Some(last) = range_end(text, first) else { continue };
        let Some(before) = IdRange::new(&text[first], &text[last]) else { continue };
        if !before.ascends() {
            continue;
        }
        let is_last_edited = mentions.found.binary_search(&last).is_ok();
        let new_last = if is_last_edited { id_after(new_ids, &text[last]) } else { &text[last] };
        let after = IdRange::new(id_after(new_ids, before.first), new_last);
        if !after.is_some_and(|after| hold_same_tasks(cx, new_ids, &before, &after)) {
            return Err(changed_range(cx, &mentions.source, first));
        }
    }
    Ok(())
}

fn hold_same_tasks(cx: &Cx, new_ids: &NewIds, before: &IdRange, after: &IdRange) -> bool {
    let keeps_its_side = |id: &str| before.holds(id) == after.holds(id_after(new_ids, id));
    if before == after {
        new_ids.keys().all(|id| keeps_its_side(id))
    } else {
        cx.plan.tasks.iter().all(|task| keeps_its_side(&task.id))
    }
}
