//! Telling from a file's time and size that it has changed.

use std::fs::Metadata;
use std::path::Path;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

/// Two changes within this time may leave a file with one time.
const CLOCK_TICK: Duration = Duration::from_millis(20);
/// The same, on a disk that keeps no parts of a second.
const COARSE_CLOCK_TICK: Duration = Duration::from_secs(2);

/// A stamp tells one state of a file from another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    pub modified: Option<SystemTime>,
    pub length: u64,
}

impl Stamp {
    pub fn of(metadata: &Metadata) -> Self {
        Self { modified: metadata.modified().ok(), length: metadata.len() }
    }

    /// `None` where there is no file.
    pub fn at(path: &Path) -> Option<Self> {
        Some(Self::of(&path.metadata().ok()?))
    }
}

/// Whether a file that was changed at `modified` could change again at `now` and keep that time.
pub fn is_within_clock_tick(modified: SystemTime, now: SystemTime) -> bool {
    let since_1970 = modified.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    let tick = if since_1970.subsec_nanos() == 0 { COARSE_CLOCK_TICK } else { CLOCK_TICK };
    now.duration_since(modified).unwrap_or_else(|future| future.duration()) < tick
}
