//! Moving entries of earlier periods to `.bak/`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use jiff::ToSpan;
use jiff::civil::Date;
use rustc_hash::FxHashMap;

use crate::dialects::tracker::edits::relocation::Relocation;
use crate::dialects::tracker::{TrackerCx, item};
use crate::model::{ArchivePeriod, TaskIndex, edits};
use crate::syntax::Document;
use crate::text::{Edit, apply, indices, line_ending, lines};

type EntriesByFile = BTreeMap<PathBuf, Vec<String>>;

/// The entries from before this period. One that holds open work stays.
pub fn due(cx: &TrackerCx) -> Vec<TaskIndex> {
    let start = start_of_period(cx);
    let mut due = Vec::new();
    for (task, item) in cx.data.items.iter_enumerated() {
        let is_old = item.dated.is_some_and(|at| at.date() < start);
        if is_old && indices(cx.plan.subtasks(task)).all(|subtask| cx.task(subtask).state.is_finished()) {
            due.push(task);
        }
    }
    due
}

fn start_of_period(cx: &TrackerCx) -> Date {
    let today = cx.facts.now.local().date();
    match cx.facts.settings.archive_period {
        ArchivePeriod::Monthly => today.first_of_month(),
        ArchivePeriod::Weekly => today.saturating_sub(today.weekday().to_monday_zero_offset().days()),
    }
}

/// The entries to archive, and the edits that take them out of the tracker.
pub fn take(cx: &TrackerCx) -> Result<(EntriesByFile, Vec<Edit>), String> {
    let due = due(cx);
    let mut relocation = Relocation::new(cx);
    let mut entries_by_file = EntriesByFile::new();
    for &task in &due {
        let Some(at) = item::of(cx, task).dated else { continue };
        let entry = relocation.take(task, Vec::new());
        entries_by_file.entry(archive_path(cx, at.date())).or_default().push(entry);
    }
    if !due.is_empty() {
        relocation.keep_style_without(&due);
    }
    Ok((entries_by_file, relocation.finish()?))
}

/// The name ends in `2026-03` or `2026-W09`. Either sorts by time.
fn archive_path(cx: &TrackerCx, date: Date) -> PathBuf {
    let period = match cx.facts.settings.archive_period {
        ArchivePeriod::Monthly => date.strftime("%Y-%m"),
        ArchivePeriod::Weekly => date.strftime("%G-W%V"),
    };
    let stem = cx.place.main.file_stem().unwrap_or_default().to_string_lossy();
    cx.place.home().join(".bak").join(format!("{stem}-completed-{period}.md"))
}

/// An archive with `entries` added. One that it already holds was left by a run that was cut short.
pub fn merged(archive: &str, entries: &[String]) -> String {
    let mut copies_held: FxHashMap<String, usize> = FxHashMap::default();
    for held in comparable_items(archive) {
        *copies_held.entry(held).or_default() += 1;
    }
    let mut added = String::new();
    for entry in entries {
        let item = comparable_items(entry).into_iter().next().unwrap_or_default();
        if let Some(copies) = copies_held.get_mut(&item)
            && *copies > 0
        {
            *copies -= 1;
            continue;
        }
        for line in lines(entry) {
            added += line.text;
            added += "\n";
        }
    }
    if added.is_empty() {
        archive.to_owned()
    } else if archive.is_empty() {
        format!("# Completed\n\n{added}").replace('\n', line_ending(&entries[0]))
    } else {
        apply(archive, vec![edits::insert_lines(archive, archive.len(), &added)])
    }
}

/// The top-level items of `text`, each without what an editor may change at the ends of lines.
fn comparable_items(text: &str) -> Vec<String> {
    let mut items = Vec::new();
    for node in Document::from_file(text).nodes() {
        if node.is_item() && node.depth == 0 {
            let trimmed: Vec<&str> = lines(&text[node.span()]).map(|line| line.text.trim_end()).collect();
            items.push(trimmed.join("\n"));
        }
    }
    items
}
