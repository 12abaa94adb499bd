//! Moving entries of earlier periods to `.bak/`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use jiff::civil::Date;
use rustc_hash::FxHashMap;

use crate::dialects::tracker::edits::completion::loses_style;
use crate::dialects::tracker::edits::relocation::Relocation;
use crate::dialects::tracker::section::Purpose;
use crate::dialects::tracker::{TrackerCx, item};
use crate::model::{ArchivePeriod, edits};
use crate::syntax::Document;
use crate::text::{Edit, line_ending, lines};

/// `2026-03` or `2026-W09`. Either sorts by time.
fn period(cx: &TrackerCx, date: Date) -> String {
    date.strftime(if cx.facts.settings.archive_period == ArchivePeriod::Weekly { "%G-W%V" } else { "%Y-%m" })
        .to_string()
}

/// The entries from before this period. One that holds open work stays.
pub fn due(cx: &TrackerCx) -> Vec<usize> {
    let today = cx.facts.now.date();
    let start = match cx.facts.settings.archive_period {
        ArchivePeriod::Monthly => today.first_of_month(),
        ArchivePeriod::Weekly => {
            today.saturating_sub(jiff::Span::new().days(today.weekday().to_monday_zero_offset()))
        }
    };
    let is_old = |&task: &usize| item::of(cx, task).dated.is_some_and(|at| at.date() < start);
    (0..cx.plan.tasks.len())
        .filter(is_old)
        .filter(|&task| cx.plan.subtasks(task).all(|sub| cx.task(sub).state.is_finished()))
        .collect()
}

type EntriesByFile = BTreeMap<PathBuf, Vec<String>>;

/// The entries to archive, and the edits that take them out of the tracker.
pub fn take(cx: &TrackerCx) -> Result<(EntriesByFile, Vec<Edit>), String> {
    let stem = cx.place.main.file_stem().unwrap_or_default().to_string_lossy();
    let (mut relocation, mut files, due) = (Relocation::new(cx), EntriesByFile::new(), due(cx));
    for (task, at) in due.iter().filter_map(|&task| Some((task, item::of(cx, task).dated?))) {
        let path =
            cx.place.home().join(".bak").join(format!("{stem}-completed-{}.md", period(cx, at.date())));
        files.entry(path).or_default().push(relocation.take(task, Vec::new()));
    }
    if !due.is_empty() && loses_style(cx, &due) {
        relocation.create(Purpose::Progress, &format!("(none){}", line_ending(cx.text)));
    }
    Ok((files, relocation.finish()?))
}

/// An archive with `entries` added. One that it already holds was left by a run that was cut short.
pub fn merged(archive: &str, entries: &[String]) -> String {
    let content = |entry: &str| lines(entry).map(|line| line.text.trim_end()).collect::<Vec<_>>().join("\n");
    let doc = Document::from_file(archive);
    let mut held: FxHashMap<String, usize> = FxHashMap::default();
    doc.nodes()
        .iter()
        .filter(|node| node.is_item() && node.depth == 0)
        .for_each(|node| *held.entry(content(&archive[node.span()])).or_default() += 1);
    let mut is_new = |entry: &str| {
        let item = Document::from_file(entry)
            .nodes()
            .iter()
            .find(|node| node.is_item())
            .map_or(String::new(), |node| content(&entry[node.span()]));
        held.get_mut(&item).filter(|copies| **copies > 0).map(|copies| *copies -= 1).is_none()
    };
    let new: String = entries
        .iter()
        .filter(|entry| is_new(entry))
        .map(|entry| lines(entry).flat_map(|line| [line.text, "\n"]).collect::<String>())
        .collect();
    match entries.first() {
        _ if new.is_empty() => archive.to_owned(),
        Some(first) if archive.is_empty() => {
            format!("# Completed\n\n{new}").replace('\n', line_ending(first))
        }
        _ => crate::text::apply(archive, vec![edits::insert_lines(archive, archive.len(), &new)]),
    }
}
