//! What ties a record to the worktree that made it.

use anyhow::Result;
use jiff::{SignedDuration, Timestamp};

use crate::git::Checkout;
use crate::model::Record;
use crate::workspace::ledger::create_worktree_id;

/// A file's time may lag behind the clock by this much.
const CLOCK_TICK: SignedDuration = SignedDuration::from_millis(20);
/// Unlike a checkout or a reset, these commands leave no work behind.
const KEEPING_COMMANDS: [&str; 5] = ["commit", "merge", "pull", "cherry-pick", "revert"];

/// Gives a record this worktree as its maker. The ledger has been locked, which made the worktree's id.
pub fn signed(checkout: &Checkout, record: Record) -> Result<Record> {
    Ok(Record {
        worktree: create_worktree_id(checkout)?,
        branch: checkout.branch(),
        reflog_length: checkout.reflog_length().unwrap_or_default(),
        ..record
    })
}

/// Whether a record's mark may be missing only because git has stashed it or shows another commit.
pub fn may_hide(checkout: &Checkout, record: &Record) -> bool {
    let has_stashed = checkout.last_stashed().is_some_and(|at| is_after(at, record));
    if has_stashed || checkout.is_busy() {
        return true;
    }
    let Some(later) = checkout.reflog().entries_after(record.reflog_length) else { return true };
    later.iter().any(|entry| !KEEPING_COMMANDS.iter().any(|command| entry.message.starts_with(command)))
}

/// Whether a file was written after a record was made.
pub fn is_after(modified: Timestamp, record: &Record) -> bool {
    modified.duration_until(record.time) < CLOCK_TICK
}
