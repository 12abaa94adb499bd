//! Whether a worktree went to another commit during a call, whoever took it there. Git is not run for this.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// Where the log of `HEAD` ended.
#[derive(Serialize, Deserialize)]
pub struct ReflogEnd {
    path: PathBuf,
    length: u64,
}

impl ReflogEnd {
    pub fn of(root: &Path) -> Option<Self> {
        let mut folder = root.join(".git");
        if folder.is_file() {
            folder = root.join(fs::read_to_string(folder).ok()?.strip_prefix("gitdir:")?.trim());
        }
        let path = folder.join("logs/HEAD");
        Some(Self { length: path.metadata().ok()?.len(), path })
    }

    /// A commit moves `HEAD` too, but changes no file.
    pub fn has_moved_since(&self) -> bool {
        for entry in self.later_entries().unwrap_or_default().lines() {
            let (change, action) = entry.split_once('\t').unwrap_or((entry, ""));
            let mut commits = change.split(' ');
            if commits.next() != commits.next() && !action.starts_with("commit") {
                return true;
            }
        }
        false
    }

    fn later_entries(&self) -> std::io::Result<String> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.length))?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}
