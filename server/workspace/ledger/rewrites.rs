//! Edits that the ledger knows of. A copy that differs from another only by those need not be parsed.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Ledger, hash};

const KEPT_SECONDS: i64 = 14 * 24 * 60 * 60;

/// The latest run of such edits to one worktree's copy of a plan. The texts are given by their hashes.
#[derive(Clone, Serialize, Deserialize)]
pub struct KnownEdits {
    pub worktree: String,
    pub plan: String,
    pub from: u64,
    pub to: u64,
    /// When the last edit was made, in seconds since 1970.
    time: i64,
}

impl KnownEdits {
    pub fn is_recent(&self, now: Timestamp) -> bool {
        now.as_second().saturating_sub(self.time) < KEPT_SECONDS
    }
}

impl Ledger {
    pub fn note_rewrite(&mut self, worktree: &str, plan: &str, old: &str, new: &str) {
        let mut from = hash(old);
        if let Some(earlier) = self.take_rewrite(worktree, plan)
            && earlier.to == from
        {
            from = earlier.from;
        }
        let time = Timestamp::now().as_second();
        self.rewrites.push(KnownEdits {
            worktree: worktree.into(),
            plan: plan.into(),
            from,
            to: hash(new),
            time,
        });
    }

    pub fn take_rewrite(&mut self, worktree: &str, plan: &str) -> Option<KnownEdits> {
        let position =
            self.rewrites.iter().position(|known| known.worktree == worktree && known.plan == plan)?;
        Some(self.rewrites.swap_remove(position))
    }
}
