//! The changes that took earlier commits back on purpose.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::commits::{commit_named, log_of};
use super::diff::DiffEntry;

/// What git, the hosting sites and Conventional Commits write in the message of a revert.
const SIGNS: &str = r#"--grep=^(This reverts commit [0-9a-f]|Revert "|revert(\(.*\))?!?: )"#;

/// Each file that a revert has changed since `base`, also one that is not committed yet.
/// Only Markdown and `others` are looked at.
pub fn reverted_files(top: &Path, base: &str, others: &[PathBuf]) -> Result<Vec<DiffEntry>> {
    let mut files = Vec::new();
    let range = format!("{base}..HEAD");
    // A merge that is not committed yet has brought the reverts of its other side.
    let selection = ["--no-merges", "--extended-regexp", SIGNS, "--ignore-missing", &range, "MERGE_HEAD"];
    for commit in log_of(top, &selection, others)? {
        files.extend(commit.files);
    }
    if let Some(undone) = commit_named(top, "REVERT_HEAD")? {
        for commit in log_of(top, &[&format!("{undone}^!")], others)? {
            for file in commit.files {
                files.push(DiffEntry { old_blob: file.new_blob, new_blob: file.old_blob, ..file });
            }
        }
    }
    Ok(files)
}
