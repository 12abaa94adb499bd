//! What an editor's action does to the ledger.

use std::path::Path;

use anyhow::{Context, Result, bail};
use jiff::Timestamp;

use super::site::Site;
use super::transaction::require_survey;
use crate::git::{self, Checkout};
use crate::model::{Cx, Fact, LedgerEdit, Record, VerbKind};
use crate::workspace::ledger::IfDamaged;
use crate::workspace::{Refusal, Workspace};

/// Records what an editor has done in its buffer. It never asks a remote; the result names the one that a
/// claim has yet to reach.
pub fn record_pending(workspace: &Workspace, path: &Path, mut edit: LedgerEdit) -> Result<Option<String>> {
    let place = workspace.view().place_of(path).context("this file is not part of a plan")?;
    let checkout = Checkout::holding(&place.main).context("this plan is not in a git repository")?;
    let remote = git::claims_remote(&checkout.top)?;
    let site = Site { workspace, checkout: &checkout, place: &place, has_remote: remote.is_some() };
    let mut locked = workspace.lock_ledger(&checkout, IfDamaged::Fail)?;
    require_survey(site.survey(), if edit.claim().is_some() { VerbKind::Claim } else { VerbKind::Done })?;
    if let Some(claim) = edit.claim() {
        refuse_rival(&workspace.open_plan(&place)?.cx(), claim, &edit)?;
    }
    // Others can't see a tick until it is saved, and then it ends the claim by itself.
    if edit.added.iter().any(|record| matches!(record.fact, Fact::Shown { mark, .. } if mark.is_finished())) {
        let own = locked
            .ledger
            .records
            .iter()
            .filter(|record| record.is_claim() && record.worktree == locked.worktree);
        let own: Vec<String> = own.map(Record::fingerprint).collect();
        edit.ended.retain(|fingerprint| !own.contains(fingerprint));
    }
    for record in &mut edit.added {
        record.time = Timestamp::now();
    }
    site.apply(&mut locked, &edit);
    workspace.save_ledger(&mut locked)?;
    Ok(remote.filter(|_| edit.claim().is_some()))
}

/// Refuses a claim on a task that has been taken or finished since the action was offered.
fn refuse_rival(cx: &Cx, claim: &Record, edit: &LedgerEdit) -> Result<()> {
    let Some(task) = cx.task_of_key(&claim.task) else { return Ok(()) };
    let Some(holder) = cx.holder(task) else { return Ok(()) };
    let is_rival = match cx.claim_record(task) {
        _ if holder.is_settled() => true,
        Some(known) => !holder.is_user(cx) && !edit.ends(known.value),
        None => holder.is_elsewhere && edit.added.iter().all(Record::is_claim),
    };
    if is_rival {
        let (name, words) = (cx.name(task), holder.describe(cx));
        bail!(Refusal(format!("{name} has just been {words}; undo any edit that this action made")));
    }
    Ok(())
}
