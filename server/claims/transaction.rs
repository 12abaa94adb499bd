//! Carries out an operation on a plan and on the ledger, as one step.

use std::io::{self, ErrorKind};
use std::sync::Arc;

use anyhow::{Error, Result, anyhow};

use super::exchange::Exchange;
use super::sharing;
use super::survey::{self, Unsurveyed};
use crate::analysis::operation::Operation;
use crate::disk::shown;
use crate::git::{self, Checkout};
use crate::model::{Fact, LedgerEdit, Place, VerbKind};
use crate::workspace::ledger::{Busy, IfDamaged, Locked, Survey};
use crate::workspace::{Performed, Refusal, Workspace};

/// Why a claim could be stored nowhere, or not be made safely. No other plan would fare better.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct NotStored(String);

/// One plan in one worktree.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub workspace: &'a Workspace,
    pub checkout: &'a Checkout,
    pub place: &'a Place,
    /// Other clones are told what is done here.
    pub has_remote: bool,
}

pub fn perform(
    workspace: &Workspace,
    place: &Place,
    operation: &Operation,
    dry_run: bool,
) -> Result<Performed> {
    let verb = operation.verb.kind();
    let checkout = if verb.is_shared() { Checkout::holding(&place.main) } else { None };
    let Some(checkout) = checkout else {
        if verb == VerbKind::Claim && git::is_in_broken_worktree(&place.main) {
            let cause = anyhow!(
                "git's folder for it has moved or is gone; run `git worktree repair` in the first worktree"
            );
            return Err(refusal(
                "nothing is claimed, since this worktree can't see the others".into(),
                &cause,
            ));
        }
        return workspace.perform_on_file(place, operation, dry_run);
    };
    let exchange = if dry_run || verb == VerbKind::Add { None } else { Exchange::of(workspace, &checkout)? };
    let site = Site { workspace, checkout: &checkout, place, has_remote: exchange.is_some() };
    // The first survey may take long, so it is made before the ledger is locked.
    require_survey(site.look_around(), verb)?;
    let mut performed = match exchange.filter(|_| !workspace.claims.is_local) {
        _ if dry_run => workspace.perform_on_file(place, operation, true)?,
        Some(exchange) if verb == VerbKind::Claim => exchange.claim(site, operation)?,
        Some(exchange) => exchange.perform_and_push(site, operation)?,
        None => site.perform_and_record(operation)?,
    };
    if let Some(item) = &mut performed.item {
        let mut edit = performed.decision.ledger.clone();
        site.say_where(&mut edit);
        item.plan.view.assumed_edit = edit;
    }
    Ok(performed)
}

/// Brings the ledger up to date with one plan, and asks no remote.
pub fn clear_ended_records(workspace: &Workspace, checkout: &Checkout, place: &Place) -> Result<()> {
    let site = Site { workspace, checkout, place, has_remote: git::claims_remote(&checkout.top)?.is_some() };
    let mut locked = workspace.lock_ledger(checkout, IfDamaged::Fail)?;
    site.survey()?;
    site.record(&mut locked, &LedgerEdit::default())
}

/// A task is not handed out blindly. Any other edit goes ahead, and a fault of the ledger shows when it is written.
fn require_survey(outcome: Result<()>, verb: VerbKind) -> Result<()> {
    match outcome {
        Err(error) if error.is::<Unsurveyed>() && verb == VerbKind::Claim => {
            Err(refusal("nothing is claimed, since the task may be finished already".into(), &error))
        }
        Err(error) => {
            tracing::warn!("{error:#}");
            Ok(())
        }
        Ok(()) => Ok(()),
    }
}

pub fn refusal(message: String, cause: &Error) -> Error {
    anyhow!(NotStored(format!("{cause:#}"))).context(Refusal(message))
}

impl Site<'_> {
    fn survey(&self) -> Result<()> {
        survey::refresh(self.workspace, self.checkout, self.place, self.has_remote)
    }

    /// Surveys the plan. The caller does not hold the ledger's lock.
    pub fn look_around(&self) -> Result<()> {
        self.survey()?;
        // A record that a tick by hand has ended must not come back if the tick is reverted.
        if self.last_survey().ended.iter().any(|ended| ended.mark.is_some()) {
            match clear_ended_records(self.workspace, self.checkout, self.place) {
                Ok(()) => self.survey()?,
                Err(error) => tracing::warn!("{error:#}"),
            }
        }
        Ok(())
    }

    pub fn survey_for(&self, verb: VerbKind) -> Result<()> {
        require_survey(self.survey(), verb)
    }

    pub fn last_survey(&self) -> Arc<Survey> {
        self.workspace.store.ledgers.survey(&self.place.main)
    }

    /// The plan is written first. If the process is killed in between, the next survey finds what it wrote.
    pub fn perform_and_record(&self, operation: &Operation) -> Result<Performed> {
        let verb = operation.verb.kind();
        let locked = match self.workspace.lock_ledger(self.checkout, IfDamaged::Fail) {
            Err(error) if error.is::<Busy>() && verb == VerbKind::Claim => return Err(error),
            locked => locked,
        };
        self.survey_for(verb)?;
        let mut performed = self.workspace.perform_on_file(self.place, operation, false)?;
        let edit = &performed.decision.ledger;
        // What the plan's own file says reaches other worktrees without the ledger.
        let is_needed =
            self.has_remote || !edit.ended.is_empty() || edit.added.iter().any(|it| !it.is_shown());
        let saved = locked.and_then(|mut locked| self.record(&mut locked, edit));
        match saved {
            Err(error) if is_needed && !edit.is_empty() && !performed.change.has_effect() => {
                let outcome =
                    if verb == VerbKind::Claim { "nothing is claimed" } else { "nothing is changed" };
                Err(refusal(
                    format!(
                        "{outcome}, since only the ledger could hold this ({})",
                        remedy(self.checkout, &error)
                    ),
                    &error,
                ))
            }
            Err(error) if is_needed && !edit.is_empty() => {
                let what = if verb == VerbKind::Claim { "the claim" } else { "this change" };
                performed.unshared =
                    Some(format!("{what} is in the plan, but is not shared through the ledger: {error:#}"));
                Ok(performed)
            }
            _ => Ok(performed),
        }
    }

    /// Saves an edit, and clears out what the last survey found to be over.
    pub fn record(&self, locked: &mut Locked, edit: &LedgerEdit) -> Result<()> {
        let before = locked.ledger.records.clone();
        self.apply(locked, edit);
        if self.has_remote {
            sharing::reconcile(self, locked)?;
        }
        for claim in &self.last_survey().ended {
            locked.ledger.end(&claim.fingerprint);
        }
        if locked.ledger.records == before { Ok(()) } else { self.workspace.save_ledger(locked) }
    }

    pub fn apply(&self, locked: &mut Locked, edit: &LedgerEdit) {
        let mut edit = edit.clone();
        self.say_where(&mut edit);
        for fingerprint in &edit.ended {
            locked.ledger.end(fingerprint);
        }
        for mut record in edit.added.into_iter().filter(|record| self.has_remote || !record.is_shown()) {
            (record.worktree, record.clone) = (locked.worktree.clone(), locked.clone.clone());
            locked.ledger.add(record);
        }
    }

    fn say_where(&self, edit: &mut LedgerEdit) {
        let survey = self.last_survey();
        let Some(own) = &survey.own else { return };
        for record in &mut edit.added {
            record.branch = own.branch.clone();
            record.other_names = survey.other_names.clone();
            if let Fact::Shown { commit, .. } = &mut record.fact {
                *commit = own.commit.clone();
            }
        }
    }
}

/// What would let the ledger be written. A sandbox may protect a worktree's own git folder by itself.
fn remedy(checkout: &Checkout, error: &Error) -> String {
    let cause: Option<&io::Error> = error.root_cause().downcast_ref();
    match cause.map(io::Error::kind) {
        Some(ErrorKind::StorageFull | ErrorKind::QuotaExceeded) => {
            "free some disk space, and try again".into()
        }
        None | Some(ErrorKind::InvalidData) => "mend it first".into(),
        Some(_) => {
            let mut folders = vec![shown(&checkout.home), shown(&checkout.own)];
            folders.dedup();
            format!(
                "use planls's MCP tools, which run outside an agent's sandbox, or allow writing to {}",
                folders.join(" and ")
            )
        }
    }
}
