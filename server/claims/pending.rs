//! What an editor's action does to the ledger.

use std::path::Path;

use anyhow::{Result, bail};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::exchange::remote_name;
use super::record::signed;
use crate::git::Checkout;
use crate::model::{Cx, Record, RecordState, TaskIndex};
use crate::text::words::{excerpt, quoted};
use crate::workspace::ledger::IfDamaged;
use crate::workspace::{Refusal, Workspace};

/// A record that an action will make once it is chosen.
#[derive(Serialize, Deserialize)]
pub struct PendingRecord {
    record: Record,
    /// The fingerprint of the item's record when the action was offered.
    expects: Option<String>,
}

impl PendingRecord {
    pub fn of(cx: &Cx, task: TaskIndex, state: RecordState) -> Option<Self> {
        let record = cx.new_record(task, state)?;
        Some(Self { record, expects: cx.record(task).map(Record::fingerprint) })
    }
}

/// Records what an editor has done in its buffer. It never asks a remote; the result names the one that a
/// claim has yet to reach.
pub fn record_pending(workspace: &Workspace, path: &Path, pending: PendingRecord) -> Result<Option<String>> {
    let PendingRecord { record, expects } = pending;
    let Some(checkout) = Checkout::holding(path) else { bail!("the plan is in no git repository") };
    let mut locked = workspace.lock_ledger(&checkout, IfDamaged::Fail)?;
    if let Some(known) = locked.ledger.about_same_item(&record)
        && Some(known.fingerprint()) != expects
        && known.state != RecordState::Free
        && (known.worktree != locked.worktree || known.owner != record.owner)
        && !record.state.is_finished()
    {
        let (title, owner) = (quoted(&known.item.title), excerpt(&known.owner));
        bail!(Refusal(format!("{owner} has just taken {title}; undo any edit that this action made")));
    }
    // The buffer may never be saved, so the file is to be compared with the record.
    locked.ledger.take_rewrite(&locked.worktree, &record.plan);
    let is_claim = record.state == RecordState::Claimed;
    locked.ledger.put(signed(&checkout, Record { time: Timestamp::now(), ..record })?);
    workspace.save_ledger(&mut locked)?;
    drop(locked);
    Ok(if is_claim { remote_name(&checkout)? } else { None })
}
