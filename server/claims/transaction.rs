//! Carries out an operation on a plan and on the ledger, as one step.

use std::io::{self, ErrorKind};

use anyhow::{Error, Result, anyhow};

use super::exchange::Exchange;
use super::site::Site;
use super::survey::Unsurveyed;
use super::unticked::look_for_unticked_work;
use crate::analysis::operation::Operation;
use crate::disk::shown;
use crate::git::{self, Checkout};
use crate::model::{Place, Record, VerbKind};
use crate::workspace::ledger::{Busy, IfDamaged};
use crate::workspace::{Performed, Refusal, Workspace};

/// Why a claim could be stored nowhere, or not be made safely. No other plan would fare better.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct NotStored(String);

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
                "its repository has been moved or deleted; run `git worktree repair` in the main worktree"
            );
            return Err(refusal("nothing is claimed, since this worktree can't see the others", &cause));
        }
        return workspace.perform_on_file(place, operation, dry_run);
    };
    let exchange = if dry_run || verb == VerbKind::Add { None } else { Exchange::of(workspace, &checkout)? };
    let site = Site { workspace, checkout: &checkout, place, has_remote: exchange.is_some() };
    // The first survey may take long, so it is made before the ledger is locked.
    require_survey(if dry_run { site.survey() } else { site.look_around() }, verb)?;
    if matches!(verb, VerbKind::Claim | VerbKind::Reopen) {
        look_for_unticked_work(workspace, &place.main);
    }
    let mut performed = match exchange.filter(|_| !workspace.claims.is_local) {
        _ if dry_run => workspace.perform_on_file(place, operation, true)?,
        Some(exchange) if verb == VerbKind::Claim => exchange.claim(site, operation)?,
        Some(exchange) => exchange.perform_and_push(site, operation)?,
        None => perform_and_record(site, operation)?,
    };
    if let Some(item) = &mut performed.item {
        let mut edit = performed.decision.ledger.clone();
        site.say_where(&mut edit);
        item.plan.view.assumed_edit = edit;
    }
    Ok(performed)
}

/// A task is not handed out blindly. Any other edit goes ahead, and a fault of the ledger shows when it is written.
pub fn require_survey(outcome: Result<()>, verb: VerbKind) -> Result<()> {
    match outcome {
        Err(error) if error.is::<Unsurveyed>() && verb == VerbKind::Claim => {
            Err(refusal("nothing is claimed, since the task may be finished already", &error))
        }
        Err(error) => {
            tracing::warn!("{error:#}");
            Ok(())
        }
        Ok(()) => Ok(()),
    }
}

pub fn refusal(message: &str, cause: &Error) -> Error {
    anyhow!(NotStored(format!("{cause:#}"))).context(Refusal(message.into()))
}

/// The plan is written first. If the process is killed in between, the next survey finds what it wrote.
pub fn perform_and_record(site: Site, operation: &Operation) -> Result<Performed> {
    let verb = operation.verb.kind();
    let locked = match site.workspace.lock_ledger(site.checkout, IfDamaged::Fail) {
        Err(error) if error.is::<Busy>() && verb == VerbKind::Claim => return Err(error),
        locked => locked,
    };
    require_survey(site.survey(), verb)?;
    let mut performed = site.workspace.perform_on_file(site.place, operation, false)?;
    let edit = &performed.decision.ledger;
    let Err(error) = locked.and_then(|mut locked| site.record(&mut locked, edit)) else {
        return Ok(performed);
    };
    // What the plan's own file says reaches other worktrees without the ledger.
    let is_missed = |record: &Record| site.has_remote || !record.is_shown();
    if edit.ended.is_empty() && !edit.added.iter().any(is_missed) {
        return Ok(performed);
    }
    let is_claim = verb == VerbKind::Claim;
    if !performed.change.has_effect() {
        let outcome = if is_claim { "nothing is claimed" } else { "nothing is changed" };
        let remedy = remedy(site.checkout, &error);
        return Err(refusal(
            &format!("{outcome}, since the list of claims can't be updated ({remedy})"),
            &error,
        ));
    }
    let what = if is_claim { "the claim" } else { "this change" };
    performed.unshared = Some(format!(
        "{what} is in the plan's file, but could not be added to the list of claims that worktrees share: {error:#}"
    ));
    Ok(performed)
}

/// What would let the ledger be written. A sandbox may protect a worktree's own git folder by itself.
fn remedy(checkout: &Checkout, error: &Error) -> String {
    let cause: Option<&io::Error> = error.root_cause().downcast_ref();
    match cause.map(io::Error::kind) {
        Some(ErrorKind::StorageFull | ErrorKind::QuotaExceeded) => {
            "free some disk space, and try again".into()
        }
        None | Some(ErrorKind::InvalidData) => "fix that first".into(),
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
