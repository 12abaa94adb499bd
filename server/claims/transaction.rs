//! Carries out an operation on a plan and on the ledger, as one step.

use anyhow::Result;

use super::exchange::Exchange;
use super::record::signed;
use super::scan::examine_copies;
use crate::analysis::operation::Operation;
use crate::git::Checkout;
use crate::model::{Place, Record, VerbKind};
use crate::workspace::ledger::{Busy, IfDamaged};
use crate::workspace::{Performed, Workspace};

pub fn perform(
    workspace: &Workspace,
    place: &Place,
    operation: &Operation,
    dry_run: bool,
) -> Result<Performed> {
    let verb = operation.verb.kind();
    let checkout = if verb.is_recorded() { Checkout::holding(&place.main) } else { None };
    let Some(checkout) = checkout else { return workspace.perform_on_file(place, operation, dry_run) };
    if let Err(error) = examine_copies(workspace, &checkout, place, dry_run) {
        // If it matters, writing the ledger fails too and says so.
        tracing::warn!("{error:#}");
    }
    if dry_run {
        let mut performed = workspace.perform_on_file(place, operation, true)?;
        if let Some(record) = performed.record.clone() {
            performed.show_record(Record { branch: checkout.branch(), ..record });
        }
        return Ok(performed);
    }
    let is_local = workspace.claims.is_local || verb == VerbKind::Add;
    let exchange = if is_local { None } else { Exchange::of(workspace, &checkout)? };
    match exchange {
        Some(exchange) if verb == VerbKind::Claim => exchange.claim(place, operation),
        Some(exchange) => exchange.perform_and_push(place, operation),
        None => perform_and_record(workspace, &checkout, place, operation),
    }
}

/// The plan is written first. If the process is killed in between, the next scan finds what it wrote.
pub fn perform_and_record(
    workspace: &Workspace,
    checkout: &Checkout,
    place: &Place,
    operation: &Operation,
) -> Result<Performed> {
    let verb = operation.verb.kind();
    let locked = match workspace.lock_ledger(checkout, IfDamaged::Fail) {
        Err(error) if error.is::<Busy>() && verb == VerbKind::Claim => return Err(error),
        locked => locked,
    };
    let mut performed = workspace.perform_on_file(place, operation, false)?;
    let Some(record) = performed.record.clone() else { return Ok(performed) };
    let saved = locked.and_then(|mut locked| {
        let change = &performed.change;
        locked.ledger.note_rewrite(&locked.worktree, &record.plan, &change.old, &change.new);
        let record = signed(checkout, record)?;
        locked.ledger.put(record.clone());
        workspace.save_ledger(&mut locked)?;
        performed.show_record(record);
        Ok(())
    });
    if let Err(error) = saved {
        let what = if verb == VerbKind::Claim { "the claim" } else { "this change" };
        performed.unshared = Some(format!("{what} is not shared with other worktrees: {error:#}"));
    }
    Ok(performed)
}
