//! The times and sizes of some files, to tell later that none has changed.

use std::path::PathBuf;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::disk::{Stamp, is_within_clock_tick};

#[derive(Default, Serialize, Deserialize)]
pub struct Stamps {
    files: Vec<(PathBuf, Option<Stamp>)>,
    /// A file had only just changed, so its next change might not show.
    is_unsure: bool,
}

impl Stamps {
    /// Call this before the file is read. Returns its time, if it exists.
    pub fn add(&mut self, path: PathBuf) -> Option<SystemTime> {
        let now = SystemTime::now();
        let stamp = Stamp::at(&path);
        if let Some(modified) = stamp.and_then(|stamp| stamp.modified) {
            self.is_unsure |= is_within_clock_tick(modified, now);
        }
        self.files.push((path, stamp));
        stamp?.modified
    }

    /// Makes the next look start anew, since this one rests on more than its files.
    pub fn distrust(&mut self) {
        self.is_unsure = true;
    }

    pub fn are_current(&self) -> bool {
        !self.is_unsure && self.files.iter().all(|(path, stamp)| Stamp::at(path) == *stamp)
    }
}
