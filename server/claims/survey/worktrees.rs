//! Joins what each worktree's file shows with what is committed, and finds the claims that are over.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;
use jiff::SignedDuration;
use rustc_hash::FxHashMap;

use super::Surveyor;
use super::committed::Committed;
use super::overrules::Overrules;
use super::tips::origin_of_worktree;
use super::worktree_file::{RecordInFile, Uncommitted, WorktreeFile};
use crate::disk::relative_to;
use crate::git::Worktree;
use crate::model::{Fact, Mark, MarkChange, Origin, Record, Sighting, Storage};
use crate::workspace::ledger::{EndedRecord, Survey};
use crate::workspace::login_as_owner;

/// A file's time may lag behind the clock by this much.
const CLOCK_TICK: SignedDuration = SignedDuration::from_millis(20);

/// The plan's file in each worktree that was looked at, by the worktree's top.
pub type Files = FxHashMap<PathBuf, Option<WorktreeFile>>;

struct Gathering<'a> {
    surveyor: &'a Surveyor<'a>,
    committed: &'a Committed,
    records: Vec<&'a Record>,
    survey: &'a mut Survey,
    sightings: Vec<Sighting>,
    new_ids: BTreeSet<String>,
}

pub fn gather(surveyor: &Surveyor, committed: &Committed, files: Files, survey: &mut Survey) -> Result<()> {
    survey.other_names = committed.other_names.clone();
    let files = find_files(surveyor, committed, files, survey)?;
    let mut records = surveyor.records.clone();
    records.retain(|record| record.is_of_plan(&surveyor.plan, &survey.other_names));
    // Nobody is at work on a branch that no worktree has, so its start marks are no claims.
    let sightings = committed.sightings.iter().filter(|seen| seen.mark != Mark::Started).cloned().collect();
    let new_ids = committed.new_ids.clone();
    let mut gathering = Gathering { surveyor, committed, records, survey, sightings, new_ids };
    let own_file = files.iter().find(|(worktree, _)| surveyor.is_own(worktree));
    let own_text = own_file.map(|(_, file)| file.text.as_str()).unwrap_or_default();
    for (worktree, file) in &files {
        gathering.add_worktree(worktree, file, own_text)?;
    }
    gathering.end_claims_of_removed_worktrees();
    let Gathering { sightings, new_ids, .. } = gathering;
    survey.sightings = sightings.into();
    survey.new_ids = new_ids.into_iter().collect();
    Ok(())
}

fn find_files<'a>(
    surveyor: &'a Surveyor,
    committed: &Committed,
    mut read: Files,
    survey: &mut Survey,
) -> Result<Vec<(&'a Worktree, WorktreeFile)>> {
    let mut files = Vec::new();
    for worktree in &surveyor.refs.worktrees {
        let top = &worktree.checkout.top;
        let read_now = || WorktreeFile::read(top.join(&surveyor.plan), &mut survey.stamps);
        let mut file = read.remove(top).unwrap_or_else(read_now);
        if file.is_none() {
            file = WorktreeFile::find_renamed(surveyor, worktree, committed, &mut survey.stamps)?;
        }
        let Some(file) = file else { continue };
        let name = relative_to(top, &file.path);
        if name != surveyor.plan && !survey.other_names.contains(&name) {
            survey.other_names.push(name);
        }
        files.push((worktree, file));
    }
    Ok(files)
}

impl Gathering<'_> {
    fn add_worktree(&mut self, worktree: &Worktree, file: &WorktreeFile, own_text: &str) -> Result<()> {
        let id = self.surveyor.id_of(worktree);
        let mut made = self.records.clone();
        made.retain(|record| Some(record.worktree.as_str()) == id);
        made.retain(|record| matches!(record.fact, Fact::Claim { .. } | Fact::Reopened { .. }));
        let is_own = self.surveyor.is_own(worktree);
        let may_differ = if is_own { !self.committed.sightings.is_empty() } else { file.text != own_text };
        if made.is_empty() && !may_differ {
            return Ok(());
        }
        let uncommitted = file.examine(self.surveyor, worktree, self.committed, &made, own_text)?;
        if is_own {
            self.drop_what_is_taken_back_here(&uncommitted.changes.marks);
        } else {
            self.add_marks(worktree, file, &uncommitted);
        }
        for (record, &in_file) in made.into_iter().zip(&uncommitted.records) {
            // An editor's action is recorded before its edit is saved.
            let is_saved = file.modified.duration_until(record.time) <= CLOCK_TICK;
            // Another branch of the same checkout may have had its mark all along.
            let has_switched = worktree.branch != record.branch;
            let is_new =
                !has_switched || uncommitted.changes.marks.iter().any(|it| it.is_about(&record.task));
            let mark = match in_file {
                RecordInFile::Outdone(mark) if is_saved && is_new => Some(mark),
                _ if !record.is_claim() => continue,
                _ if has_switched && let Some(mark) = self.finished_on_its_branches(worktree, record) => {
                    Some(mark)
                }
                RecordInFile::Unmarked if is_saved && !self.may_hide_mark(worktree, file, record) => None,
                _ => {
                    self.survey
                        .branches
                        .extend(worktree.branch.clone().map(|it| (record.worktree.clone(), it)));
                    continue;
                }
            };
            self.survey.ended.push(EndedRecord { fingerprint: record.fingerprint(), mark });
        }
        Ok(())
    }

    /// How a claimed task is finished on the branch on which it was claimed, or on the one that its worktree has now.
    fn finished_on_its_branches(&self, worktree: &Worktree, claim: &Record) -> Option<Mark> {
        let branches = [claim.branch.as_deref(), worktree.branch.as_deref()];
        let is_its_branch =
            |origin: &Origin| origin.storage == Storage::Commit && branches.contains(&origin.branch());
        let mut finished = self.committed.sightings.iter().filter(|seen| seen.mark.is_finished());
        Some(
            finished
                .find(|seen| seen.origins.iter().any(is_its_branch) && seen.change.is_about(&claim.task))?
                .mark,
        )
    }

    fn drop_what_is_taken_back_here(&mut self, own_changes: &[MarkChange]) {
        for own in own_changes.iter().filter(|own| own.from > Some(Mark::Started) && own.from != own.to) {
            self.sightings.retain(|seen| {
                let is_uncommitted = seen.origins[0].storage == Storage::Uncommitted;
                is_uncommitted || Some(seen.mark) != own.from || !seen.change.is_about_same_task(own)
            });
        }
    }

    fn add_marks(&mut self, worktree: &Worktree, file: &WorktreeFile, uncommitted: &Uncommitted) {
        let changes = &uncommitted.changes;
        self.new_ids.extend(changes.new_ids.iter().cloned());
        let mut shown = Vec::from_iter(&changes.marks);
        for seen in self.committed.sightings.iter().filter(|seen| seen.mark == Mark::Started) {
            let is_its = seen.origins.iter().any(|origin| origin.name == worktree.name());
            if is_its && !changes.marks.iter().any(|later| later.is_about_same_task(&seen.change)) {
                shown.push(&seen.change);
            }
        }
        let origin = origin_of_worktree(worktree, Storage::Uncommitted);
        for change in shown {
            let Some(mark) = change.to else { continue };
            let made = change.since.unwrap_or(file.modified);
            let overrules = Overrules::of(&self.records, mark, change);
            // What a file lacks may never have been there.
            let is_doubtful =
                change.is_removed && uncommitted.has_stand_in && overrules.taken_up(&origin).is_none();
            if is_doubtful || overrules.cover(&origin, made) {
                continue;
            }
            let mut change = change.clone();
            if mark == Mark::Started {
                change.since = Some(made);
                change.owner.get_or_insert_with(login_as_owner);
            }
            self.sightings.push(Sighting { mark, change, origins: vec![origin.clone()] });
        }
    }

    /// Whether a claim's mark may be missing only because git has put it aside.
    fn may_hide_mark(&mut self, worktree: &Worktree, file: &WorktreeFile, claim: &Record) -> bool {
        // The file may have been read in the middle of a rebase, of which no sign is left by now.
        if worktree.checkout.is_busy() || !file.is_unchanged() {
            self.survey.stamps.distrust();
            return true;
        }
        let is_aside = |origin: &Origin| origin.bare_name() != worktree.name();
        let has_it_aside = |seen: &Sighting| {
            seen.mark == Mark::Started
                && seen.change.is_about(&claim.task)
                && seen.origins.iter().any(is_aside)
        };
        self.committed.sightings.iter().any(has_it_aside)
    }

    fn end_claims_of_removed_worktrees(&mut self) {
        for claim in self.records.iter().filter(|record| record.is_claim()) {
            if self.surveyor.ids.is_of_removed_worktree(claim) {
                self.survey.ended.push(EndedRecord { fingerprint: claim.fingerprint(), mark: None });
            }
        }
    }
}
