//! The times and sizes of some files, to tell later that none has changed.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::Stamp;

/// Two changes within this time may leave a file with one time.
const CLOCK_TICK: Duration = Duration::from_millis(20);
/// The same, on a disk that keeps no parts of a second.
const COARSE_CLOCK_TICK: Duration = Duration::from_secs(2);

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
        let stamp = stamp_of(&path);
        if let Some(modified) = stamp.and_then(|stamp| stamp.modified) {
            let since_1970 = modified.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
            let tick = if since_1970.subsec_nanos() == 0 { COARSE_CLOCK_TICK } else { CLOCK_TICK };
            let distance = now.duration_since(modified).unwrap_or_else(|future| future.duration());
            self.is_unsure |= distance < tick;
        }
        self.files.push((path, stamp));
        stamp?.modified
    }

    /// Makes the next look start anew, since this one rests on more than its files.
    pub fn distrust(&mut self) {
        self.is_unsure = true;
    }

    pub fn are_current(&self) -> bool {
        !self.is_unsure && self.files.iter().all(|(path, stamp)| stamp_of(path) == *stamp)
    }
}

fn stamp_of(path: &Path) -> Option<Stamp> {
    Some(Stamp::of(&path.metadata().ok()?))
}
