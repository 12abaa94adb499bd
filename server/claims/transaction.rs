//! Carries out an operation on a plan and on the ledger, as one step.

use anyhow::Result;

use super::remote::Remote;
use crate::analysis::operation::Operation;
use crate::git::Checkout;
use crate::model::{Place, VerbKind};
use crate::workspace::ledger::file::{Busy, IfDamaged};
use crate::workspace::{Performed, Workspace};

impl Workspace {
    pub fn perform(&self, place: &Place, operation: &Operation, dry_run: bool) -> Result<Performed> {
        let verb = operation.verb.kind();
        let checkout = if verb.is_recorded() { Checkout::holding(&place.main) } else { None };
        let Some(checkout) = checkout else { return self.perform_on_file(place, operation, dry_run) };
        if let Err(error) = self.examine_copies(&checkout, place, dry_run) {
            // If it matters, writing the ledger fails too and says so.
            tracing::warn!("{error:#}");
        }
        if dry_run {
            return self.perform_on_file(place, operation, true);
        }
        let is_local = self.claims.is_local || verb == VerbKind::Add;
        let remote = if is_local { None } else { Remote::of(&checkout)? };
        match remote {
            Some(remote) if verb == VerbKind::Claim => self.claim_through(&remote, place, operation),
            Some(remote) => self.perform_and_push(&remote, place, operation),
            None => self.perform_and_record(&checkout, place, operation),
        }
    }

    /// The plan is written first. If the process is killed in between, the next survey finds what it wrote.
    pub(super) fn perform_and_record(
        &self,
        checkout: &Checkout,
        place: &Place,
        operation: &Operation,
    ) -> Result<Performed> {
        let verb = operation.verb.kind();
        let locked = match self.lock_ledger(checkout, IfDamaged::Fail) {
            Err(error) if error.is::<Busy>() && verb == VerbKind::Claim => return Err(error),
            locked => locked,
        };
        let mut performed = self.perform_on_file(place, operation, false)?;
        let Some(record) = performed.record.clone() else { return Ok(performed) };
        let saved = locked.and_then(|mut locked| {
            let change = &performed.change;
            locked.ledger.note_rewrite(&locked.worktree, &record.plan, &change.old, &change.new);
            locked.ledger.put(checkout.signed(record)?);
            self.save_ledger(&mut locked)
        });
        if let Err(error) = saved {
            let what = if verb == VerbKind::Claim { "the claim" } else { "this change" };
            performed.unshared = Some(format!("{what} is not shared with other worktrees: {error:#}"));
        }
        Ok(performed)
    }
}
