//! The id by which the ledger tells a worktree from all others, and from a later one at the same path.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use anyhow::{Context, Result};
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::{replace_unsynced, temporary_for};
use crate::disk::{read_file, shown};

/// The file lies in the worktree's own git folder, so it goes when the worktree does.
const ID_FILE: &str = "planls-worktree";
const VERSION: u32 = 2;

/// A folder that was renamed keeps its node, and one that was restored keeps its path. A copy keeps neither,
/// and gets an id of its own.
#[derive(PartialEq, Serialize, Deserialize)]
struct StoredId {
    version: u32,
    id: String,
    path: String,
    node: Option<String>,
}

impl StoredId {
    fn new(folder: &Path, id: String) -> Self {
        Self { version: VERSION, id, path: folder.to_string_lossy().into_owned(), node: node_of(folder) }
    }
}

/// The id of the worktree whose git folder this is, if it has made a record.
pub fn id_in(folder: &Path) -> Option<String> {
    let text = read_file(&folder.join(ID_FILE)).ok().filter(|text| !text.is_empty())?;
    let path = folder.to_string_lossy();
    let Ok(stored) = serde_json::from_str::<StoredId>(&text) else {
        // Version 1 stored a random number, and the id was its hash with the path.
        return Some(format!("{:016x}", FxBuildHasher.hash_one((text, path))));
    };
    let is_same_folder = stored.path == path || (stored.node.is_some() && stored.node == node_of(folder));
    if is_same_folder { Some(stored.id) } else { None }
}

/// Only the holder of the ledger's lock may call this.
pub fn create_id(folder: &Path) -> Result<String> {
    let path = folder.join(ID_FILE);
    let id = id_in(folder).unwrap_or_else(|| format!("{:016x}", RandomState::new().hash_one(&path)));
    let text = serde_json::to_string(&StoredId::new(folder, id.clone()))? + "\n";
    if !read_file(&path).is_ok_and(|stored| stored == text) {
        let written = replace_unsynced(&path, &temporary_for(&path), &text);
        written.with_context(|| format!("can't write {}", shown(&path)))?;
    }
    Ok(id)
}

#[cfg(unix)]
fn node_of(folder: &Path) -> Option<String> {
    Some(std::os::unix::fs::MetadataExt::ino(&folder.metadata().ok()?).to_string())
}

#[cfg(not(unix))]
fn node_of(folder: &Path) -> Option<String> {
    Some(jiff::Timestamp::try_from(folder.metadata().ok()?.created().ok()?).ok()?.to_string())
}
