//! The paths that a plan has had. A rename is a file that goes while another with the same tasks comes.
//!
//! Git's own test, by lines, would miss a plan that is ticked off and archived in one commit.

use std::path::Path;

use anyhow::Result;

use super::changes::are_one_plan;
use super::versions::Versions;
use crate::disk::{read_file, relative_to};
use crate::git::{self, Checkout, DiffEntry};

/// A commit that adds or removes more like files than this is searched no further.
const MOST_CANDIDATES: usize = 20;

/// The name that a step has given to the file `name`, or has taken from it. `files` are all that the step changed.
pub fn other_name(
    versions: &Versions,
    top: &Path,
    files: &[DiffEntry],
    name: &str,
) -> Result<Option<String>> {
    let path = top.join(name);
    for file in files {
        match &file.renamed_from {
            Some(old) if *old == path => return Ok(Some(relative_to(top, &file.path))),
            Some(old) if file.path == path => return Ok(Some(relative_to(top, old))),
            _ => {}
        }
    }
    let is_added = |file: &DiffEntry| file.old_blob.is_none();
    let is_removed = |file: &DiffEntry| file.old_blob.is_some() && file.new_blob.is_none();
    let Some(own) = files.iter().find(|file| file.path == path) else { return Ok(None) };
    let mut candidates = Vec::new();
    for file in files {
        let is_opposite = (is_added(own) && is_removed(file)) || (is_removed(own) && is_added(file));
        if is_opposite && file.path.extension() == path.extension() {
            candidates.push(file);
        }
    }
    if candidates.is_empty() {
        return Ok(None);
    }
    candidates
        .sort_by_key(|file| (file.path.file_name() != path.file_name(), file.path.parent() != path.parent()));
    let plan = versions.read(text_of(top, own))?;
    for file in candidates.into_iter().take(MOST_CANDIDATES) {
        if are_one_plan(&versions.cx(&plan)?, &versions.cx(&versions.read(text_of(top, file))?)?) {
            return Ok(Some(relative_to(top, &file.path)));
        }
    }
    Ok(None)
}

/// As [`other_name`], for what a worktree has changed since its last commit.
pub fn uncommitted_name(versions: &Versions, worktree: &Checkout, name: &str) -> Result<Option<String>> {
    let extension = Path::new(name).extension().unwrap_or_default().to_string_lossy();
    let files = git::changed_files(&worktree.top, "HEAD", &[&extension], &[])?;
    other_name(versions, &worktree.top, &files, name)
}

/// The text of a file that was added or removed. Git has no blob of one that is only on disk.
fn text_of(top: &Path, file: &DiffEntry) -> String {
    let blob = file.blobs().next().and_then(|blob| git::read_blob(top, blob));
    blob.or_else(|| read_file(&file.path).ok()).unwrap_or_default()
}
