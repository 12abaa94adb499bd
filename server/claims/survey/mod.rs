//! Finds out what other worktrees and branches show of one plan.
//!
//! Work moves from a claim to a worktree's file, and from there to a branch. They are read in that order, so that
//! work which moves on meanwhile is not missed.

pub mod changes;
mod committed;
mod forks;
mod history;
mod ids;
mod names;
mod overrules;
mod tips;
mod versions;
mod worktree_file;
mod worktrees;

use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
pub use ids::Ids;
use versions::Versions;
use worktree_file::WorktreeFile;

use crate::git::{Checkout, Refs, Worktree};
use crate::model::{Place, Record};
use crate::workspace::Workspace;
use crate::workspace::git_cache::GitMemory;
use crate::workspace::ledger::{self, Ledger, Survey};

/// What one survey goes by.
struct Surveyor<'a> {
    versions: Versions<'a>,
    git: &'a GitMemory,
    /// The plan's path from the top of the worktree.
    plan: String,
    refs: &'a Refs,
    own: &'a Worktree,
    /// The records that may be about the plan. What this clone has shown to others is read from git instead.
    records: Vec<&'a Record>,
    ids: Ids,
    has_remote: bool,
}

/// Makes the workspace know the present state of the plan elsewhere. After a fault it knows as much as could be read.
pub fn refresh(workspace: &Workspace, checkout: &Checkout, place: &Place, has_remote: bool) -> Result<()> {
    let memory = &workspace.store.ledgers;
    let last = memory.survey(&place.main);
    if last.own.is_some() && last.has_remote == has_remote && last.is_current(&memory.git.refs(checkout)) {
        return Ok(());
    }
    let plan = ledger::plan_name(checkout, &place.main);
    let mut survey = Survey::default();
    survey.stamps.add(ledger::path_in(checkout));
    let (ledger, ledger_fault) = match ledger::read(checkout) {
        Ok(ledger) => (ledger, None),
        Err(error) => (Ledger::default(), Some(error.context("claims are not shared with other worktrees"))),
    };
    let mut files = worktrees::Files::default();
    for worktree in &memory.git.last_refs(checkout).refs.worktrees {
        let top = &worktree.checkout.top;
        files.insert(top.clone(), WorktreeFile::read(top.join(&plan), &mut survey.stamps));
    }
    let known = memory.git.refs(checkout);
    let own =
        known.own(checkout).context("git does not list this worktree; run `git worktree repair` in it")?;
    let ids = if ledger.records.is_empty() { Ids::default() } else { Ids::read(checkout, &known.refs) };
    let mut records = Vec::from_iter(&ledger.records);
    records.retain(|record| record.is_of_plan(&plan, &[]) || !checkout.top.join(&record.plan).exists());
    records.retain(|record| !record.is_shown() || !ids.is_of_this_clone(record));

    let versions = Versions::new(workspace, checkout, place);
    let surveyor =
        Surveyor { versions, git: &memory.git, plan, refs: &known.refs, own, records, ids, has_remote };
    let (committed, mut git_fault) = match committed::find(&surveyor) {
        Ok(committed) => (committed, known.fault.as_ref().map(|fault| anyhow!("{fault}"))),
        Err(error) => (committed::Committed::default(), Some(error)),
    };
    git_fault = git_fault.or(worktrees::gather(&surveyor, &committed, files, &mut survey).err());
    if ledger_fault.is_some() || git_fault.is_some() {
        survey.stamps.distrust();
    }
    survey.has_remote = has_remote;
    survey.own = Some(own.clone());
    survey.refs = Some(known.clone());
    memory.surveys.insert(place.main.clone(), Arc::new(survey));
    match (ledger_fault, git_fault) {
        (_, Some(fault)) => Err(fault.context(Unsurveyed)),
        (Some(fault), None) => Err(fault),
        (None, None) => Ok(()),
    }
}

#[derive(Debug, thiserror::Error)]
#[error("can't find out what other branches have done")]
pub struct Unsurveyed;

impl Surveyor<'_> {
    /// Whether another worktree or clone works on the same commits.
    fn has_company(&self) -> bool {
        self.has_remote || self.refs.worktrees.len() > 1
    }

    fn is_own(&self, worktree: &Worktree) -> bool {
        worktree.checkout.own == self.own.checkout.own
    }

    fn id_of(&self, worktree: &Worktree) -> Option<&str> {
        self.ids.of(&worktree.checkout.own)
    }
}
