//! The steps that write files besides the tracker, each before the tracker lets go of the text.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::report::{Moved, TidyReport};
use crate::dialects::tracker::TrackerCx;
use crate::dialects::tracker::tidy::{archive, issue_drafts};
use crate::model::Outcome;
use crate::text::words::counted;
use crate::workspace::{Change, read_text, shown, write};

/// The entries leave the tracker only once every archive is on disk.
pub fn archive_entries(cx: &TrackerCx, report: &mut TidyReport, dry_run: bool) -> Outcome {
    let (entries_by_file, edits) = archive::take(cx)?;
    let mut changes = Vec::new();
    for (path, entries) in entries_by_file {
        let name = shown(&path);
        match add_to_archive(&path, &entries, dry_run) {
            Ok(change) if dry_run => report.archives.push((path, change)),
            Ok(_) => {}
            Err(error) => {
                report.write_failed = true;
                return Err(format!("can't write {name}, so its entries stay in the tracker: {error:#}"));
            }
        }
        changes.push(format!("Archived {} to {name}", counted(entries.len(), "entry")));
    }
    report.changes.extend(changes);
    Ok(edits)
}

fn add_to_archive(path: &Path, entries: &[String], dry_run: bool) -> Result<Change> {
    let old = if path.exists() { read_text(File::open(path)?)? } else { String::new() };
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
    let mut cleared = Vec::new();
    for draft in issue_drafts::published(cx) {
        if let Err(error) = shelve(&draft.file, dry_run) {
            report.write_failed = true;
            report.failures.push(format!("can't move {}: {error:#}", shown(&draft.file)));
            continue;
        }
        report.changes.push(format!("Cleared the published draft {}", cx.name(draft.entry)));
        report.moved.push(Moved::of(cx, draft.entry));
        cleared.push(draft.entry);
    }
    issue_drafts::remove(cx, &cleared)
}

/// Moves a draft to `.bak/`, unless an earlier run did.
fn shelve(draft: &Path, dry_run: bool) -> Result<()> {
    if !draft.exists() {
        return Ok(());
    }
    let shelved = draft.with_file_name(".bak").join(draft.file_name().context("it has no name")?);
    if shelved.exists() && fs::read(draft)? != fs::read(&shelved)? {
        bail!("{} exists, with another text", shown(&shelved));
    }
    if !dry_run {
        create_folder_of(&shelved)?;
        fs::rename(draft, &shelved)?;
        write::sync_folder_of(&shelved)?;
    }
    Ok(())
}

fn create_folder_of(path: &Path) -> io::Result<()> {
    let Some(folder) = path.parent() else { return Ok(()) };
    fs::create_dir_all(folder)?;
    write::sync_folder_of(folder)
}
