//! The steps that write files besides the tracker, each before the tracker lets go of the text.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::report::{Moved, TidyReport};
use crate::dialects::tracker::TrackerCx;
use crate::dialects::tracker::tidy::{archive, issue_drafts};
use crate::disk::{read_file, shown};
use crate::model::{Outcome, TaskIndex};
use crate::text::words::counted;
use crate::workspace::{Change, write};

/// The entries leave the tracker only once every archive is on disk.
pub fn archive_entries(cx: &TrackerCx, report: &mut TidyReport, dry_run: bool) -> Outcome {
    let (entries_by_file, edits) = archive::take(cx)?;
    let mut changes = Vec::new();
    let mut copies = Vec::new();
    for (path, entries) in entries_by_file {
        let name = shown(&path);
        match add_to_archive(&path, &entries, dry_run) {
            Ok(change) if dry_run => report.archives.push((path, change)),
            Ok(change) if change.new == change.old => {}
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

fn add_to_archive(path: &Path, entries: &[String], dry_run: bool) -> Result<Change> {
    let old = if path.exists() { read_file(path)? } else { String::new() };
    let new = archive::merged(&old, entries);
    if !dry_run && new != old {
        create_folder_of(path)?;
        let real = dunce::canonicalize(path).unwrap_or(path.to_owned());
        write::replace(&real, &new)?;
    }
    Ok(Change { old, new })
}

/// An entry is removed only once its file is in `.bak/`.
pub fn clear_issue_drafts(cx: &TrackerCx, report: &mut TidyReport, dry_run: bool) -> Outcome {
    let drafts = issue_drafts::published(cx);
    // No file is moved for an entry that would stay.
    let entries: Vec<TaskIndex> = drafts.iter().map(|draft| draft.entry).collect();
    issue_drafts::remove(cx, &entries)?;

    let mut cleared = Vec::new();
    for draft in drafts {
        let mut change = format!("Cleared the published draft {}", cx.name(draft.entry));
        match shelve(&draft.file, dry_run) {
            Ok(None) => {}
            Ok(Some(shelved)) => {
                change += &format!(", and moved its file to {}", shown(&shelved));
                if !dry_run {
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

/// Moves a draft to `.bak/`, and returns its new path. `None` if an earlier run did.
fn shelve(draft: &Path, dry_run: bool) -> Result<Option<PathBuf>> {
    if !draft.exists() {
        return Ok(None);
    }
    if !draft.is_file() {
        bail!("it is not a regular file");
    }
    let shelved = draft.with_file_name(".bak").join(draft.file_name().context("it has no name")?);
    if shelved.exists() && (!shelved.is_file() || read_file(draft)? != read_file(&shelved)?) {
        bail!("{} exists, with another text", shown(&shelved));
    }
    if !dry_run {
        create_folder_of(&shelved)?;
        fs::rename(draft, &shelved)?;
        write::sync_folder_of(&shelved)?;
    }
    Ok(Some(shelved))
}

fn create_folder_of(path: &Path) -> io::Result<()> {
    let Some(folder) = path.parent() else { return Ok(()) };
    fs::create_dir_all(folder)?;
    write::sync_folder_of(folder)
}
