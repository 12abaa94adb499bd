//! Looks through a plan's copies in other worktrees and on other branches for what was done without planls.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;

use super::comparison;
use super::copies::Copies;
use super::inference::Inference;
use crate::disk::read_file;
use crate::git::Checkout;
use crate::model::Place;
use crate::workspace::ledger::{self, IfDamaged, Ledger, examined};
use crate::workspace::{Opened, Workspace};

/// Opens a plan behind its pointers, for a caller that asks who holds its tasks.
pub fn open_with_claims(workspace: &Workspace, place: &Place) -> Result<Opened> {
    let opened = workspace.open_behind_pointers(place)?;
    if opened.cx().plan.is_open()
        && let Err(error) = update_ledger(workspace, &opened.subject.place)
        && workspace.store.ledgers.is_new_warning(&error)
    {
        (workspace.warn)(&format!("{error:#}"));
    }
    Ok(opened)
}

/// [`update_ledger`] for each plan that an editor has open or lists.
pub fn update_ledgers_of_buffers(workspace: &Workspace) -> Result<()> {
    let mut paths: BTreeSet<PathBuf> =
        workspace.store.buffers.iter().map(|buffer| buffer.key().clone()).collect();
    paths.extend(workspace.store.ledgers.listed.iter().map(|file| file.clone()));
    let mut result = Ok(());
    for path in paths {
        if let Some(place) = workspace.view().place_of(&path) {
            result = result.and(update_ledger(workspace, &place));
        }
    }
    result
}

/// Brings the ledger up to date with the plan's copies. Fails only for a ledger that can't be read.
fn update_ledger(workspace: &Workspace, place: &Place) -> Result<()> {
    let Some(checkout) = Checkout::holding(&place.main) else { return Ok(()) };
    let result = examine_copies(workspace, &checkout, place, false);
    result.map_err(|error| error.context("claims are not shared with other worktrees"))
}

/// What can't be written, or must not in a dry run, still holds for this process.
pub fn examine_copies(
    workspace: &Workspace,
    checkout: &Checkout,
    place: &Place,
    dry_run: bool,
) -> Result<()> {
    let unsaved = &workspace.store.ledgers.unsaved;
    let mut ledger = ledger::read(checkout)?;
    let plan = ledger::plan_name(checkout, &place.main);
    let Ok(text) = read_file(&place.main) else { return Ok(()) };
    let found = Copies::find(checkout, &ledger, &plan, &text);
    let has_new_digests = found.has_new_digests();
    let Copies { unexamined: copies, mut digests, .. } = found;

    unsaved.remove(&place.main);
    let mut inferences = Vec::new();
    if !copies.is_empty() {
        let Ok(opened) = workspace.open_text(place, &text) else { return Ok(()) };
        for copy in &copies {
            let found = comparison::inferences(checkout, &opened, copy);
            // The copy may have been read in the middle of a rebase, of which no sign is left.
            if found.is_empty() || copy.is_current(&plan) {
                inferences.extend(found);
            } else {
                digests.clear();
            }
        }
    }
    // The copies were read after `ledger`. A copy that lacks the mark of a later record is only older than it.
    if !inferences.iter().all(|inference| inference.fits(&ledger)) {
        inferences.retain(|inference| inference.fits(&ledger));
        digests.clear();
    }
    if !dry_run && has_new_digests {
        match save_inferences(workspace, checkout, &plan, &ledger, &inferences, digests) {
            Ok(()) => return Ok(()),
            Err(error) => tracing::warn!("{error:#}"),
        }
    }
    if !inferences.is_empty() {
        for inference in inferences {
            ledger.put(inference.record);
        }
        unsaved.insert(place.main.clone(), ledger.of_plan(&plan));
    }
    Ok(())
}

fn save_inferences(
    workspace: &Workspace,
    checkout: &Checkout,
    plan: &str,
    ledger: &Ledger,
    inferences: &[Inference],
    digests: Vec<u64>,
) -> Result<()> {
    if inferences.is_empty() {
        return examined::write(checkout, plan, ledger, digests);
    }
    let mut locked = workspace.lock_ledger(checkout, IfDamaged::Fail)?;
    let mut is_complete = true;
    for inference in inferences {
        if !inference.fits(&locked.ledger) {
            is_complete = false;
            continue;
        }
        let mut record = inference.record.clone();
        if let Some(maker) = &inference.maker {
            record.worktree = ledger::create_worktree_id(maker)?;
        }
        locked.ledger.put(record);
    }
    workspace.save_ledger(&mut locked)?;
    if is_complete { examined::write(checkout, plan, &locked.ledger, digests) } else { Ok(()) }
}
