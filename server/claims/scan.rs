//! Looks through a plan's copies in other worktrees and on other branches for what was done without planls.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;

use super::comparison;
use super::copies::Agenda;
use super::inference::Sighting;
use crate::disk::read_file;
use crate::git::Checkout;
use crate::model::Place;
use crate::workspace::ledger::contents::Ledger;
use crate::workspace::ledger::examined;
use crate::workspace::ledger::file::{self, IfDamaged};
use crate::workspace::{Config, Opened, Workspace, place};

impl Workspace {
    /// Opens a plan behind its pointers, for a caller that asks who holds its tasks.
    pub fn open_with_claims(&self, place: &Place) -> Result<Opened> {
        let opened = self.follow(self.open_plan(place)?)?;
        if opened.cx().plan.is_open()
            && let Err(error) = self.update_ledger(&opened.subject.place)
            && self.store.ledgers.is_new_warning(&error)
        {
            (self.warn)(&format!("{error:#}"));
        }
        Ok(opened)
    }

    /// [`Self::update_ledger`] for each plan that an editor has open or lists.
    pub fn update_ledgers_of_buffers(&self) -> Result<()> {
        let mut paths: BTreeSet<PathBuf> =
            self.store.buffers.iter().map(|buffer| buffer.key().clone()).collect();
        paths.extend(self.store.ledgers.listed.iter().map(|file| file.clone()));
        let mut result = Ok(());
        for path in paths {
            let view = self.view();
            let (config, _) = Config::find_or_default(&path, &view);
            if let Some(place) = place(&path, &config, &view) {
                result = result.and(self.update_ledger(&place));
            }
        }
        result
    }

    /// Brings the ledger up to date with the plan's copies. Fails only for a ledger that can't be read.
    fn update_ledger(&self, place: &Place) -> Result<()> {
        let Some(checkout) = Checkout::holding(&place.main) else { return Ok(()) };
        let result = self.examine_copies(&checkout, place, false);
        result.map_err(|error| error.context("claims are not shared with other worktrees"))
    }

    /// What can't be written, or must not in a dry run, still holds for this process.
    pub(super) fn examine_copies(&self, checkout: &Checkout, place: &Place, dry_run: bool) -> Result<()> {
        let unsaved = &self.store.ledgers.unsaved;
        let mut ledger = file::read(checkout)?;
        let plan = checkout.plan_name(&place.main);
        let Ok(text) = read_file(&place.main) else { return Ok(()) };
        let agenda = Agenda::draw_up(checkout, &ledger, &plan, &text);
        let has_new_marks = agenda.has_new_marks();
        let Agenda { copies, mut marks, .. } = agenda;

        unsaved.remove(&place.main);
        let mut sightings = Vec::new();
        if !copies.is_empty() {
            let Ok(opened) = self.open_text(place, &text) else { return Ok(()) };
            for copy in &copies {
                let found = comparison::sightings(checkout, &opened, copy);
                // It may have been read in the middle of a rebase, of which no sign is left.
                if found.is_empty() || copy.is_current(&plan) {
                    sightings.extend(found);
                } else {
                    marks.clear();
                }
            }
        }
        // The copies were read after `ledger`. One that lacks the mark of a later record is only older.
        if !sightings.iter().all(|sighting| sighting.fits(&ledger)) {
            sightings.retain(|sighting| sighting.fits(&ledger));
            marks.clear();
        }
        if !dry_run && has_new_marks {
            match self.save_sightings(checkout, &plan, &ledger, &sightings, marks) {
                Ok(()) => return Ok(()),
                Err(error) => tracing::warn!("{error:#}"),
            }
        }
        if !sightings.is_empty() {
            for sighting in sightings {
                ledger.put(sighting.record);
            }
            unsaved.insert(place.main.clone(), ledger.of_plan(&plan));
        }
        Ok(())
    }

    fn save_sightings(
        &self,
        checkout: &Checkout,
        plan: &str,
        ledger: &Ledger,
        sightings: &[Sighting],
        marks: Vec<u64>,
    ) -> Result<()> {
        if sightings.is_empty() {
            return examined::write(checkout, plan, ledger, marks);
        }
        let mut locked = self.lock_ledger(checkout, IfDamaged::Fail)?;
        let mut is_complete = true;
        for sighting in sightings {
            if !sighting.fits(&locked.ledger) {
                is_complete = false;
                continue;
            }
            let mut record = sighting.record.clone();
            if let Some(maker) = &sighting.maker {
                record.worktree = maker.create_id()?;
            }
            locked.ledger.put(record);
        }
        self.save_ledger(&mut locked)?;
        if is_complete { examined::write(checkout, plan, &locked.ledger, marks) } else { Ok(()) }
    }
}
