//! Answers from git, and what was worked out from them, kept in git's folder until what they rest on changes.
//!
//! No answer is needed: a file that can't be read is worked out anew, and one that can't be written is left.

mod refs;
mod stamps;

use std::fs::{self, File};
use std::hash::Hash;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
pub use refs::{GitMemory, KnownRefs};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use stamps::Stamps;

use super::snapshots::Digest;
use crate::git::Checkout;

/// A new format gets a new folder.
const FOLDER: &str = "planls/cache-1";
const KEPT: Duration = Duration::from_secs(14 * 24 * 60 * 60);

/// The place of one answer. Its file has the digest of what the answer rests on, and then the answer as JSON.
pub struct Slot {
    path: PathBuf,
}

impl Slot {
    pub fn new(checkout: &Checkout, name: impl Hash) -> Self {
        Self { path: checkout.home.join(FOLDER).join(Digest::of(name).to_string()) }
    }

    /// The answer that was kept for `basis`, or else a new one, which is then kept.
    pub fn get_or_make<T: Serialize + DeserializeOwned>(
        &self,
        basis: impl Hash,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        if let Some(answer) = self.get(&basis) {
            return Ok(answer);
        }
        let answer = make()?;
        self.put(&basis, &answer);
        Ok(answer)
    }

    pub fn get<T: DeserializeOwned>(&self, basis: impl Hash) -> Option<T> {
        let text = fs::read_to_string(&self.path).ok()?;
        serde_json::from_str(text.strip_prefix(&first_line(basis))?).ok()
    }

    pub fn put(&self, basis: impl Hash, answer: &impl Serialize) {
        let write = || -> Result<()> {
            let text = first_line(basis) + &serde_json::to_string(answer)?;
            fs::create_dir_all(self.path.with_file_name(""))?;
            // Each writer has a file of its own, and a reader takes half a file for none.
            _ = fs::remove_file(&self.path);
            Ok(File::create_new(&self.path)?.write_all(text.as_bytes())?)
        };
        if let Err(error) = write() {
            tracing::debug!("can't write {}: {error:#}", self.path.display());
        }
    }
}

/// Another release may read a plan differently.
fn first_line(basis: impl Hash) -> String {
    format!("{}\n", Digest::of((env!("CARGO_PKG_VERSION"), basis)))
}

/// Removes the answers for worktrees and plans that are long gone.
fn sweep(checkout: &Checkout) {
    for entry in fs::read_dir(checkout.home.join(FOLDER)).into_iter().flatten().flatten() {
        let modified = entry.metadata().and_then(|metadata| metadata.modified());
        if modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > KEPT)) {
            _ = fs::remove_file(entry.path());
        }
    }
}
