//! The changes that the hook has judged lately, so that it judges none twice and knows a move in two steps.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::workspace::snapshots::{self, Content, Digest, Shelf, Snapshots};

const MOST_STEPS: usize = 64;
const MOST_AGE: Duration = Duration::from_secs(60 * 60);

#[derive(Clone, Serialize, Deserialize)]
pub struct FileChange {
    pub path: PathBuf,
    pub before: Content,
    pub after: Content,
}

#[derive(Serialize, Deserialize)]
struct JournalEntry {
    time: SystemTime,
    change: FileChange,
    was_reported: bool,
}

/// One project's steps, the oldest first.
#[derive(Default, Serialize, Deserialize)]
pub struct Journal(Vec<JournalEntry>);

impl Journal {
    pub fn read(snapshots: &Snapshots, root: &Path) -> Self {
        let mut journal: Self = snapshots.read(Shelf::JOURNALS, Digest::of(root)).unwrap_or_default();
        journal.0.retain(|step| snapshots::age_of(step.time) < MOST_AGE);
        journal
    }

    /// The journal is read anew, as other calls may have ended meanwhile.
    pub fn record(
        snapshots: &Snapshots,
        root: &Path,
        changes: &[FileChange],
        was_reported: bool,
    ) -> Result<()> {
        let mut steps = Self::read(snapshots, root).0;
        for change in changes {
            steps.push(JournalEntry { time: SystemTime::now(), change: change.clone(), was_reported });
        }
        steps.drain(..steps.len().saturating_sub(MOST_STEPS));
        snapshots.write(Shelf::JOURNALS, Digest::of(root), &Self(steps))
    }

    /// Takes from `change` the part that other calls have made since `started`.
    pub fn leave_out_others(&self, change: &mut FileChange, started: SystemTime) {
        for step in &self.0 {
            let is_later = step.time > started && step.change.path == change.path;
            if is_later && step.change.before == change.before {
                change.before = step.change.after;
            }
        }
    }

    /// What the file held before a reported step, if `change` follows that step and so may be its mending.
    pub fn before_report(&self, change: &FileChange) -> Option<Content> {
        let last = self.0.iter().rfind(|step| step.change.path == change.path)?;
        if last.was_reported && last.change.after == change.before { Some(last.change.before) } else { None }
    }

    pub fn changes(&self) -> impl Iterator<Item = &FileChange> {
        self.0.iter().map(|step| &step.change)
    }
}
