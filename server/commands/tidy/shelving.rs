//! The steps that write files besides the tracker, each before the tracker lets go of the text.

use super::report::{Moved, TidyReport};
use crate::dialects::tracker::TrackerCx;
use crate::dialects::tracker::tidy::{archive, issue_drafts};
use crate::disk::shown;
use crate::model::{Outcome, TaskIndex};
use crate::text::words::counted;
use crate::workspace::write::Writer;
use crate::workspace::write::relocate::shelve;

/// The entries leave the tracker only once every archive is on disk.
pub fn archive_entries(cx: &TrackerCx, report: &mut TidyReport, writer: Writer) -> Outcome {
    let (entries_by_file, edits) = archive::take(cx)?;
    let mut changes = Vec::new();
    let mut copies = Vec::new();
    for (path, entries) in entries_by_file {
        let name = shown(&path);
        match writer.update_under_lock(&path, |old| archive::merged(old, &entries)) {
            Ok(change) if writer.dry_run => report.archives.push(change),
            Ok(change) if !change.has_effect() => {}
            Ok(_) => {
                copies.push(format!("Copied {} to {name}", counted(entries.len(), "entry")));
                report.written.push(path);
            }
            Err(error) => {
                report.write_failed = true;
                report.changes.extend(copies);
                return Err(format!("can't write {name}, so its entries stay in the tracker: {error:#}"));
            }
        }
        changes.push(format!("Archived {} to {name}", counted(entries.len(), "entry")));
    }
    report.changes.extend(changes);
    Ok(edits)
}

/// An entry is removed only once its file is in `.bak/`.
pub fn clear_issue_drafts(cx: &TrackerCx, report: &mut TidyReport, writer: Writer) -> Outcome {
    let drafts = issue_drafts::published(cx);
    // No file is moved for an entry that would stay.
    let entries: Vec<TaskIndex> = drafts.iter().map(|draft| draft.entry).collect();
    issue_drafts::remove(cx, &entries)?;

    let mut cleared = Vec::new();
    for draft in drafts {
        let mut change = format!("Cleared the published draft {}", cx.name(draft.entry));
        match shelve(&draft.file, writer.dry_run) {
            Ok(None) => {}
            Ok(Some(shelved)) => {
                change += &format!(", and moved its file to {}", shown(&shelved));
                if !writer.dry_run {
                    report.written.push(shelved);
                }
            }
            Err(error) => {
                report.write_failed = true;
                report.failures.push(format!("can't move {}: {error:#}", shown(&draft.file)));
                continue;
            }
        }
        report.changes.push(change);
        report.moved.push(Moved::of(cx, draft.entry));
        cleared.push(draft.entry);
    }
    issue_drafts::remove(cx, &cleared)
}
