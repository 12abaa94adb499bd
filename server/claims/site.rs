//! One plan in one worktree: its survey, and its part of the ledger.

use std::sync::Arc;

use anyhow::Result;

use super::{sharing, survey};
use crate::git::{self, Checkout};
use crate::model::{Fact, LedgerEdit, Place};
use crate::workspace::Workspace;
use crate::workspace::ledger::{IfDamaged, Locked, Survey};

#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub workspace: &'a Workspace,
    pub checkout: &'a Checkout,
    pub place: &'a Place,
    /// Other clones are told what is done here.
    pub has_remote: bool,
}

/// As [`clear_ended_records`], for a plan that the ledger names and that this worktree may lack.
pub fn clear_ended_records_of(workspace: &Workspace, checkout: &Checkout, plan: &str) -> Result<()> {
    let path = checkout.top.join(plan);
    match workspace.view().place_of(&path) {
        Some(place) if path.exists() => clear_ended_records(workspace, checkout, &place),
        _ => Ok(()),
    }
}

/// Brings the ledger up to date with one plan, and asks no remote.
fn clear_ended_records(workspace: &Workspace, checkout: &Checkout, place: &Place) -> Result<()> {
    let site = Site { workspace, checkout, place, has_remote: git::claims_remote(&checkout.top)?.is_some() };
    let mut locked = workspace.lock_ledger(checkout, IfDamaged::Fail)?;
    site.survey()?;
    site.record(&mut locked, &LedgerEdit::default())
}

impl Site<'_> {
    pub fn survey(&self) -> Result<()> {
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

    pub fn last_survey(&self) -> Arc<Survey> {
        self.workspace.store.ledgers.survey(&self.place.main)
    }

    /// Saves an edit, and clears out what the last survey found to be over.
    pub fn record(&self, locked: &mut Locked, edit: &LedgerEdit) -> Result<()> {
        let before = locked.ledger.records.clone();
        self.apply(locked, edit);
        if self.has_remote {
            sharing::reconcile(self, locked)?;
        }
        for ended in &self.last_survey().ended {
            locked.ledger.end(&ended.fingerprint);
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

    pub fn say_where(&self, edit: &mut LedgerEdit) {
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
