//! The steps that write files besides the tracker, each before the tracker lets go of the text.

use std::fs;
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
    let (files, edits) = archive::take(cx)?;
    let mut changes = Vec::new();
    for (path, entries) in files {
        let mut store = || -> Result<()> {
            let old = if path.exists() { read_text(fs::File::open(&path)?)? } else { String::new() };
            let new = archive::merged(&old, &entries);
            if dry_run {
                report.archives.push((path.clone(), Change { old, new }));
            } else if new != old {
                create_folder_of(&path)?;
                write::replace(&dunce::canonicalize(&path).unwrap_or(path.clone()), &new, || true)?;
            }
            Ok(())
        };
        if let Err(error) = store() {
            report.write_failed = true;
            return Err(format!(
                "can't write {}, so its entries stay in the tracker: {error:#}",
                shown(&path)
            ));
        }
        changes.push(format!("Archived {} to {}", counted(entries.len(), "entry"), shown(&path)));
    }
    report.changes.extend(changes);
    Ok(edits)
}

/// An entry is removed only once its file is in `.bak/`.
pub fn clear_issue_drafts(cx: &TrackerCx, report: &mut TidyReport, dry_run: bool) -> Outcome {
    let mut cleared = Vec::new();
    for (task, draft) in issue_drafts::published(cx) {
        let shelve = || -> Result<()> {
            let shelved = draft.with_file_name(".bak").join(draft.file_name().context("it has no name")?);
            if draft.exists() && shelved.exists() && fs::read(&draft)? != fs::read(&shelved)? {
                bail!("{} exists, with another text", shown(&shelved));
            } else if draft.exists() && !dry_run {
                create_folder_of(&shelved)?;
                fs::rename(&draft, &shelved)?;
                write::sync_folder_of(&shelved)?;
            }
            Ok(())
        };
        match shelve() {
            Ok(()) => cleared.push(task),
            Err(error) => {
                report.write_failed = true;
                report.failures.push(format!("can't move {}: {error:#}", shown(&draft)));
            }
        }
    }
    report
        .changes
        .extend(cleared.iter().map(|&task| format!("Cleared the published draft {}", cx.name(task))));
    report.moved.extend(cleared.iter().map(|&task| Moved::of(cx, task)));
    issue_drafts::remove(cx, cleared.into_iter())
}

fn create_folder_of(path: &Path) -> std::io::Result<()> {
    path.parent()
        .map_or(Ok(()), |folder| fs::create_dir_all(folder).and_then(|()| write::sync_folder_of(folder)))
}
