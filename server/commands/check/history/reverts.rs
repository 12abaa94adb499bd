//! What each revert since the compared commit did to a file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::repository::EarlierFile;
use crate::compare::FaultKey;
use crate::git;
use crate::model::{Finding, has_extension};
use crate::syntax::Document;

/// A text is empty where the file did not exist.
pub struct Revert {
    before: Arc<Document>,
    after: Arc<Document>,
}

/// The findings of the present text against an earlier one.
pub type Compared = Vec<(FaultKey, Finding)>;

/// What is missing against the text before a revert, and not against its result, went with that revert.
pub fn faults_of(reverts: &[Revert], against: &dyn Fn(&Arc<Document>) -> Compared) -> FxHashSet<FaultKey> {
    let mut faults = FxHashSet::default();
    for revert in reverts {
        let later: FxHashSet<FaultKey> = against(&revert.after).into_iter().map(|(key, _)| key).collect();
        for (key, finding) in against(&revert.before) {
            if finding.is_of_comparison() && !later.contains(&key) {
                faults.insert(key);
            }
        }
    }
    faults
}

/// Gives each of `files` the reverts that have changed it.
pub fn note(root: &Path, base: &str, files: &mut FxHashMap<PathBuf, EarlierFile>) -> Result<()> {
    if files.is_empty() {
        return Ok(());
    }
    let others: Vec<PathBuf> = files.keys().filter(|path| !has_extension(path, "md")).cloned().collect();
    let mut reverted = git::reverted_files(root, base, &others)?;
    reverted.retain(|entry| files.contains_key(&entry.path));
    if reverted.is_empty() {
        return Ok(());
    }
    let texts = git::read_blobs(root, reverted.iter().flat_map(|entry| entry.blobs()))?;
    let document = |blob: &Option<String>| match blob {
        Some(blob) => Arc::new(Document::from_file(&texts[blob.as_str()])),
        None => Arc::default(),
    };
    for entry in &reverted {
        if let Some(file) = files.get_mut(&entry.path) {
            file.reverts.push(Revert { before: document(&entry.old_blob), after: document(&entry.new_blob) });
        }
    }
    Ok(())
}
