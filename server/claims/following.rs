//! Keeps the surveys of plans up to date, for a report or for an editor.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Error, Result};
use rustc_hash::FxHashMap;

use super::site::Site;
use super::unticked::look_for_unticked_work;
use crate::git::Checkout;
use crate::model::{Evidence, Place};
use crate::workspace::git_cache::KnownRefs;
use crate::workspace::ledger::Survey;
use crate::workspace::{Opened, Workspace};

/// Opens a plan behind its pointers, for a caller that asks who holds its tasks.
pub fn open_with_claims(workspace: &Workspace, place: &Place) -> Result<Opened> {
    let opened = workspace.open_behind_pointers(place)?;
    let place = &opened.subject.place;
    if opened.cx().plan.is_open()
        && let Some(checkout) = Checkout::holding(&place.main)
        && let Err(error) = (Site { workspace, checkout: &checkout, place, has_remote: false }).look_around()
        && workspace.store.ledgers.is_new_warning(&error)
    {
        (workspace.warn)(&format!("{error:#}"));
    }
    Ok(opened)
}

/// Whether all that was last found out about the plans with these main files still holds.
pub fn are_surveys_current(workspace: &Workspace, mains: &[&Path]) -> bool {
    let memory = &workspace.store.ledgers;
    let mut present_refs: FxHashMap<PathBuf, Arc<KnownRefs>> = FxHashMap::default();
    for main in mains {
        let last = memory.survey(main);
        // A plan that is finished or lies outside a repository has no survey.
        let Some(own) = &last.own else { continue };
        let checkout = &own.checkout;
        let refs = present_refs.entry(checkout.common.clone()).or_insert_with(|| memory.git.refs(checkout));
        if !last.is_current(refs) {
            return false;
        }
    }
    true
}

/// Follows the plans that an editor has open or lists.
#[derive(Default)]
pub struct Follower {
    /// The survey of each plan that the editor was last told of, by its main file.
    told: FxHashMap<PathBuf, Arc<Survey>>,
    /// The same for the commits that name its tasks.
    told_evidence: FxHashMap<PathBuf, Vec<Evidence>>,
}

#[derive(Default)]
pub struct Look {
    /// The main files of the plans of which something else is known now.
    pub changed: Vec<PathBuf>,
    pub faults: Vec<Error>,
}

impl Follower {
    /// While nothing changes, this only asks the disk for the times of some files.
    pub fn look(&mut self, workspace: &Workspace) -> Look {
        let memory = &workspace.store.ledgers;
        let mut paths: BTreeSet<PathBuf> =
            workspace.store.buffers.iter().map(|it| it.key().clone()).collect();
        paths.extend(memory.listed.iter().map(|file| file.clone()));
        let view = workspace.view();
        let mut present_refs: FxHashMap<PathBuf, Arc<KnownRefs>> = FxHashMap::default();
        let mut look = Look::default();
        let mut told = FxHashMap::default();
        let mut told_evidence = FxHashMap::default();
        for place in paths.iter().filter_map(|path| view.place_of(path)) {
            let Some(checkout) = Checkout::holding(&place.main) else { continue };
            let refs =
                present_refs.entry(checkout.common.clone()).or_insert_with(|| memory.git.refs(&checkout));
            let last = memory.survey(&place.main);
            if !last.is_current(refs) {
                let site = Site { workspace, checkout: &checkout, place: &place, has_remote: false };
                look.faults.extend(site.look_around().err());
            }
            let survey = memory.survey(&place.main);
            look_for_unticked_work(workspace, &place.main);
            let evidence = memory.evidence.of_plan(&place.main);
            let is_known = self.told.remove(&place.main).unwrap_or_default().says_the_same(&survey)
                && self.told_evidence.remove(&place.main).unwrap_or_default() == evidence;
            if !is_known && !told.contains_key(&place.main) {
                look.changed.push(place.main.clone());
            }
            told_evidence.insert(place.main.clone(), evidence);
            told.insert(place.main, survey);
        }
        self.told = told;
        self.told_evidence = told_evidence;
        look
    }
}
