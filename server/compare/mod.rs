//! What became of each task of an earlier version: it is still here, moved away, or is gone.

pub mod changes;
mod earlier_files;
pub mod matching;

use std::path::PathBuf;

pub use earlier_files::{EarlierFiles, EarlierTexts};
use matching::Matching;
use rustc_hash::FxHashSet;
use typed_index_collections::TiVec;

use crate::dialects::is_archived;
use crate::model::{Cx, Earlier, Files, Place, TaskIndex};
use crate::syntax::{Document, Mark};
use crate::text::words::{folded, pattern};

/// How the names of sections for finished work begin.
const LOG_NAMES: [&str; 2] = ["completed", "done"];

/// `is_elsewhere` tells whether another file has gained a folded title since.
pub fn compare<'a>(
    old: Cx<'a>,
    new: &Cx,
    revision: &'a str,
    is_elsewhere: &dyn Fn(&str) -> bool,
) -> Earlier<'a> {
    let mut matching = Matching::by_title(&old, new);
    let mut kept_here = FxHashSet::default();
    if matching.successors.iter().any(Option::is_none) {
        kept_here = twin_keys(new);
        kept_here.extend(logged_entries(new));
    }
    let mut moved_away = TiVec::new();
    for (task, successor) in matching.successors.iter_enumerated() {
        moved_away.push(successor.is_none() && is_kept(&old, task, &kept_here, is_elsewhere));
    }
    matching.pair_changed(&old, new, &moved_away);
    // A sub-item loses its box when its parent moves to Completed, and its line in the one-line form.
    for task in old.plan.tasks.keys() {
        let Some(parent) = old.task(task).parent else { continue };
        let is_folded_up = matching.successors[parent]
            .is_some_and(|now| new.task(now).state.is_finished() && new.plan.subtasks(now).is_empty());
        if moved_away[parent] || is_folded_up {
            moved_away[task] = true;
        }
    }
    let is_newly_archived = is_archived(&new.place.main) && !is_archived(&old.place.main);
    Earlier { revision, cx: old, successors: matching.successors, moved_away, is_newly_archived }
}

/// The main files in the archive that may once have been that of `place`, the newest last.
pub fn archived_copies(place: &Place, files: &dyn Files) -> Vec<PathBuf> {
    let mut copies = Vec::new();
    let (Some(archive), Some(name)) = (place.dialect.layout.archive, place.root.file_name()) else {
        return copies;
    };
    let Some(base) = place.root.ancestors().find(|folder| folder.ends_with(archive[0])) else {
        return copies;
    };
    let name = name.to_string_lossy();
    for entry in files.list(&base.join(archive[1..].join("/"))) {
        let entry_name = entry.file_name().unwrap_or_default().to_string_lossy();
        let Some(date) = entry_name.strip_suffix(&*name) else { continue };
        let main = match place.main.strip_prefix(&place.root) {
            Ok(inside) if place.main != place.root => entry.join(inside),
            _ => entry.clone(),
        };
        if !date.contains(char::is_alphabetic) && files.exists(&main) {
            copies.push(main);
        }
    }
    copies
}

fn is_kept(old: &Cx, task: TaskIndex, here: &FxHashSet<String>, is_elsewhere: &dyn Fn(&str) -> bool) -> bool {
    let title = folded(old.raw_title(task));
    if here.contains(&title) || here.contains(&id_and_title(old, task)) || is_elsewhere(&title) {
        return true;
    }
    old.task(task).node.is_some() && is_elsewhere(&folded(&old.text[old.node(task).text()]))
}

/// A twin that is open, logged or under the same id means that a duplicate was merged.
fn twin_keys(cx: &Cx) -> FxHashSet<String> {
    let mut keys = FxHashSet::default();
    for (index, task) in cx.plan.tasks.iter_enumerated() {
        if task.id_span.is_some() {
            keys.insert(id_and_title(cx, index));
        } else if task.id.is_empty()
            && task.parent.is_none()
            && (task.holds_open() || is_in_log(cx, task.span.start))
        {
            keys.insert(folded(cx.raw_title(index)));
        }
    }
    keys
}

fn id_and_title(cx: &Cx, task: TaskIndex) -> String {
    format!("{}\n{}", cx.task(task).id, folded(cx.raw_title(task)))
}

/// The list items without a box in sections for finished work.
fn logged_entries(cx: &Cx) -> Vec<String> {
    let mut entries = Vec::new();
    for node in cx.doc.nodes() {
        if node.is_item() && node.mark == Mark::None && is_in_log(cx, node.span().start) {
            entries.push(folded(&cx.text[node.text()]));
        }
    }
    entries
}

fn is_in_log(cx: &Cx, offset: usize) -> bool {
    let groups = &cx.plan.groups;
    let following = groups.partition_point(|group| group.span.start <= offset);
    let Some(group) = groups[..following].last() else { return false };
    let name = folded(&cx.text[group.name]);
    LOG_NAMES.iter().any(|start| name.starts_with(start))
}

/// What each box and each entry of a text may be called: its whole line, and that without a date, tags or a note.
pub fn titles(doc: &Document) -> impl Iterator<Item = String> {
    let lead = pattern!(r"^([0-9-]{10} [0-9:]{5} — |\[[^\]]*\] |\*\*|Task |Step |T?[0-9][0-9a-z.]*[:*]* )*");
    let tail = pattern!(r"( `?\[[A-Z0-9]+\]`?| \([0-9-]{10}[^)]*\))*$");
    let dated = pattern!(r"^[0-9-]{10} [0-9:]{5} — ");
    let mut titles = Vec::new();
    for node in doc.nodes() {
        if !node.is_item() {
            continue;
        }
        let line = &doc.as_str()[node.text()];
        if node.mark != Mark::None || dated.is_match(line) {
            titles.push(folded(line));
            titles.push(folded(&dated.replace(line, "")));
            titles.push(folded(&tail.replace(&lead.replace(line, ""), "")));
        }
    }
    titles.into_iter()
}
