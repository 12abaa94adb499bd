//! Findings in each output format.

mod github;
mod sarif;
mod text;

use std::path::{Path, PathBuf};

pub use github::github;
pub use sarif::sarif;
pub use text::{tally, text};

use crate::commands::check::{CheckedFile, Region};
use crate::disk::current_folder;
use crate::git::is_repository;
use crate::model::Finding;

impl CheckedFile {
    /// GitHub resolves paths from the root of the checkout: the repository that holds both this file and
    /// the current folder, or else this file's own. Outside git it is the current folder.
    fn checkout(&self) -> PathBuf {
        let current = current_folder();
        let is_root = |folder: &&Path| self.source.path.starts_with(folder) && is_repository(folder);
        match current.ancestors().chain(self.source.path.ancestors()).find(is_root) {
            Some(root) => root.to_owned(),
            None => current,
        }
    }
}

fn all_findings(checked: &[CheckedFile]) -> impl Iterator<Item = (&CheckedFile, &Finding)> {
    checked.iter().flat_map(|file| file.findings.iter().map(move |finding| (file, finding)))
}
