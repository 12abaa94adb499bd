//! Moving a plan's folder or file.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::disk::shown;
use crate::workspace::Refusal;

/// One rename, which never replaces anything.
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
