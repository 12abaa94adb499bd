//! The last run of each check in a worktree, a file for each. Losing one only means that the check runs again.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::disk::{read_file, shown};
use crate::git::{self, Checkout};
use crate::model::checks::Ending;
use crate::workspace::snapshots::Digest;
use crate::workspace::write::replace_unsynced;

/// A new format gets a new folder.
const FOLDER: &str = "planls/checks-1";
/// An agent's sandbox may let it write nothing but the worktree. This folder there ignores itself.
const FOLDER_IN_WORKTREE: &str = ".planls-checks-1";

#[derive(Serialize, Deserialize)]
pub struct RunRecord {
    pub command: String,
    /// The code that the run was on.
    pub code: Digest,
    pub ending: Ending,
    pub time: Timestamp,
}

pub fn read(checkout: &Checkout, command: &str) -> Option<RunRecord> {
    let parse = |path: &PathBuf| serde_json::from_str(&read_file(path).ok()?).ok();
    let [in_git_folder, in_worktree] = paths(checkout, command);
    let mut records: Vec<RunRecord> = Vec::from_iter(parse(&in_git_folder));
    // A record that came with a commit says nothing about this machine.
    if let Some(record) = parse(&in_worktree)
        && git::is_ignored(&checkout.top, &in_worktree)
    {
        records.push(record);
    }
    records.into_iter().filter(|record| record.command == command).max_by_key(|record| record.time)
}

pub fn write(checkout: &Checkout, record: &RunRecord) -> Result<()> {
    let text = serde_json::to_string(record)?;
    let [in_git_folder, in_worktree] = paths(checkout, &record.command);
    let Err(error) = replace(&in_git_folder, &text) else { return Ok(()) };
    let folder = checkout.top.join(FOLDER_IN_WORKTREE);
    let is_kept = !folder.is_symlink()
        && replace(&folder.join(".gitignore"), "*\n").and(replace(&in_worktree, &text)).is_ok();
    if is_kept {
        Ok(())
    } else {
        Err(error).with_context(|| format!("can't write {}", shown(&in_git_folder)))
    }
}

fn paths(checkout: &Checkout, command: &str) -> [PathBuf; 2] {
    let name = format!("{}.json", Digest::of(command));
    [checkout.own.join(FOLDER).join(&name), checkout.top.join(FOLDER_IN_WORKTREE).join(&name)]
}

/// No lock guards these files, so each process has a temporary file of its own.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    replace_unsynced(path, &path.with_extension(std::process::id().to_string()), text)
}
