//! Moving a plan's folder or file, or a file that belongs to it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::{Refusal, create_folder_of, sync_folder_of};
use crate::disk::{read_file, shown};

/// Moves a plan with one rename, which never replaces anything.
pub fn move_plan(root: &Path, destination: &Path, dry_run: bool) -> Result<()> {
    if fs::symlink_metadata(destination).is_ok() {
        bail!(Refusal(format!("{} exists already; rename one of them", shown(destination))));
    }
    if root.is_symlink() {
        bail!(Refusal(format!("{} is a link, which a move could break; move it by hand", shown(root))));
    }
    if dry_run {
        return Ok(());
    }
    let moving = || format!("can't move {} to {}", shown(root), shown(destination));
    fs::create_dir_all(destination.parent().with_context(moving)?).with_context(moving)?;
    fs::rename(root, destination).with_context(moving)
}

/// Moves a file to `.bak/`, and returns its new path. `None` if an earlier run did.
pub fn shelve(file: &Path, dry_run: bool) -> Result<Option<PathBuf>> {
    if !file.exists() {
        return Ok(None);
    }
    if !file.is_file() {
        bail!("it is not a regular file");
    }
    let shelved = file.with_file_name(".bak").join(file.file_name().context("it has no name")?);
    if shelved.exists() && (!shelved.is_file() || read_file(file)? != read_file(&shelved)?) {
        bail!("{} exists already, with different text", shown(&shelved));
    }
    if !dry_run {
        create_folder_of(&shelved)?;
        fs::rename(file, &shelved)?;
        sync_folder_of(&shelved)?;
    }
    Ok(Some(shelved))
}
