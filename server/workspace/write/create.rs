//! Making files and folders that do not exist yet.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::replacement::sync_folder_of;
use crate::disk::shown;
use crate::model::Skeleton;

/// Writes a new plan, and never over anything. False if another process took the name first.
pub fn create_skeleton(folder: &Path, skeleton: &Skeleton) -> io::Result<bool> {
    fs::create_dir_all(folder.join(&skeleton.root).parent().unwrap_or(folder))?;
    match create_entries(folder, skeleton) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(error),
    }
}

fn create_entries(folder: &Path, skeleton: &Skeleton) -> io::Result<()> {
    let is_one_file = skeleton.files.iter().any(|(path, _)| *path == skeleton.root);
    if !is_one_file {
        fs::create_dir(folder.join(&skeleton.root))?;
    }
    for inner in &skeleton.folders {
        fs::create_dir(folder.join(inner))?;
    }
    for (path, text) in &skeleton.files {
        File::create_new(folder.join(path))?.write_all(text.as_bytes())?;
    }
    Ok(())
}

/// Where a write to `path` would land, behind all links.
pub fn landing_place(path: &Path) -> Result<PathBuf> {
    if path.is_symlink() || path.exists() {
        return dunce::canonicalize(path).with_context(|| format!("can't follow the link {}", shown(path)));
    }
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
        bail!("{} names no file", shown(path));
    };
    let real = landing_place(folder)?;
    if real.is_file() {
        bail!("{} is a file, where a folder is needed", shown(folder));
    }
    Ok(real.join(name))
}

pub fn create_folder_of(path: &Path) -> io::Result<()> {
    let Some(folder) = path.parent() else { return Ok(()) };
    fs::create_dir_all(folder)?;
    sync_folder_of(folder)
}
