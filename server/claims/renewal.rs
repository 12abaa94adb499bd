//! An agent that is still at work keeps its claims, without being told to renew them.

use std::path::Path;

use anyhow::Result;
use jiff::Timestamp;

use super::site::clear_ended_records_of;
use crate::git::Checkout;
use crate::model::Record;
use crate::workspace::Workspace;
use crate::workspace::ledger::{self, IfDamaged};

/// A claim is renewed once this part of its time has passed, so most calls write nothing.
const PARTS_OF_CLAIM_TIME: i32 = 20;

/// Renews the claims of the worktree at `top`. Where several owners have claims there, it renews only the user's.
pub fn renew_claims(top: &Path) -> Result<()> {
    let Some(checkout) = Checkout::at(top) else { return Ok(()) };
    let Some(id) = ledger::id_in(&checkout.own) else { return Ok(()) };
    let mut claims = ledger::read(&checkout)?.records;
    claims.retain(|record| record.is_claim() && record.worktree == id);
    if claims.is_empty() {
        return Ok(());
    }
    let workspace = Workspace::from_environment();
    let now = Timestamp::now();
    let age = |claim: &Record| claim.last_active().duration_until(now);
    let time_to_live = |claim: &Record| {
        workspace.view().config_of(&top.join(&claim.plan)).settings(&workspace.overrides).claim_ttl
    };
    // A claim that has lapsed was left by an agent that has stopped.
    claims.retain(|claim| age(claim) < time_to_live(claim));
    if claims.iter().any(|claim| claim.owner != claims[0].owner) {
        claims.retain(|claim| claim.owner == workspace.owner);
    }
    for claim in claims.iter().filter(|claim| age(claim) > time_to_live(claim) / PARTS_OF_CLAIM_TIME) {
        renew(&workspace, &checkout, claim, now)?;
    }
    Ok(())
}

fn renew(workspace: &Workspace, checkout: &Checkout, claim: &Record, now: Timestamp) -> Result<()> {
    // The agent may have ticked the task by hand.
    clear_ended_records_of(workspace, checkout, &claim.plan)?;
    let mut locked = workspace.lock_ledger(checkout, IfDamaged::Fail)?;
    if locked.ledger.records.iter().any(|record| record.fingerprint() == claim.fingerprint()) {
        locked.ledger.end(&claim.fingerprint());
        locked.ledger.add(Record { renewed: Some(now), ..claim.clone() });
        workspace.save_ledger(&mut locked)?;
    }
    Ok(())
}
