//! What other branches have done to a plan since they parted from this checkout.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::Result;
use indexmap::IndexMap;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Surveyor;
use super::forks::{self, Fork};
use super::history::{Candidate, History};
use super::names::{other_name, uncommitted_name};
use super::tips::{self, Tip};
use super::versions::{BlobPair, Comparisons};
use crate::git::{self, Ahead, Commit};
use crate::model::{Fact, Mark, MarkChange, OriginKind, Record, Sighting};
use crate::workspace::git_cache::Slot;

/// `reopen` overrules any further ones by their age.
const MOST_ORIGINS: usize = 10;
const MOST_NAMES: usize = 8;

#[derive(Default, Serialize, Deserialize)]
pub struct Committed {
    /// The paths that the plan has or had elsewhere.
    pub other_names: Vec<String>,
    /// The plan in the commit of each worktree.
    pub files: BTreeMap<String, CommittedFile>,
    pub sightings: Vec<Sighting>,
    pub new_ids: BTreeSet<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CommittedFile {
    pub name: String,
    pub blob: String,
}

pub fn find(surveyor: &Surveyor) -> Result<Committed> {
    let Some(head) = &surveyor.own.commit else { return Ok(Committed::default()) };
    let mut tips = tips::recent(surveyor.refs);
    tips.retain(|tip| tip.commit != head);
    let mut records = surveyor.records.clone();
    let is_of_claim = |record: &Record| record.is_claim() || record.overruled_mark() == Some(Mark::Started);
    records.retain(|record| record.plan != surveyor.plan || !is_of_claim(record));
    if tips.is_empty() && records.is_empty() && !surveyor.has_company() {
        return Ok(Committed::default());
    }
    let basis = (
        Vec::from_iter(tips.iter().map(|tip| (&tip.origin, tip.commit))),
        Vec::from_iter(surveyor.refs.worktrees.iter().map(|worktree| &worktree.commit)),
        Vec::from_iter(records.iter().map(|record| record.fingerprint())),
        (head, surveyor.versions.place.dialect.name),
    );
    let checkout = surveyor.versions.checkout;
    let slot = Slot::new(checkout, ("committed", &checkout.own, &surveyor.plan, surveyor.has_remote));
    slot.get_or_make(basis, || {
        let commits = Vec::from_iter(BTreeSet::from_iter(tips.iter().map(|tip| tip.commit)));
        let ahead = surveyor.git.ahead(checkout, head, &commits)?;
        let names = vec![surveyor.plan.clone()];
        Search { surveyor, head, tips: &tips, ahead: &ahead, records: &records, names, log: None }.run()
    })
}

struct Search<'a> {
    surveyor: &'a Surveyor<'a>,
    head: &'a str,
    tips: &'a [Tip<'a>],
    ahead: &'a Ahead,
    /// The records that may be about the plan, apart from those about claims under its own name.
    records: &'a [&'a Record],
    /// The plan's path here, and then its other paths.
    names: Vec<String>,
    /// The commits that changed a file of these names, once git has been asked.
    log: Option<Vec<Commit>>,
}

type Files = BTreeMap<String, CommittedFile>;

impl<'a> Search<'a> {
    fn run(mut self) -> Result<Committed> {
        let forks = forks::of(self.tips, self.head, self.ahead, self.records);
        if forks.is_empty() && self.records.is_empty() && !self.surveyor.has_company() {
            return Ok(Committed::default());
        }
        let heads: BTreeSet<&str> =
            self.surveyor.refs.worktrees.iter().filter_map(|worktree| worktree.commit.as_deref()).collect();
        let mut commits = heads.clone();
        commits.extend(forks.iter().flat_map(|fork| [fork.tip.commit, &fork.base]));
        commits.extend(
            self.tips.iter().filter(|tip| tip.origin.kind == OriginKind::MainBranch).map(|tip| tip.commit),
        );
        let mut files = self.files_in(&commits)?;
        let is_named_otherwise = self.records.iter().any(|record| record.plan != self.surveyor.plan);
        if (files.len() < commits.len() || is_named_otherwise) && self.find_other_names(&files)? {
            files = self.files_in(&commits)?;
        }

        let mut committed = Committed::default();
        let blob = |commit: &str| files.get(commit).map(|file| file.blob.clone());
        let pairs: Vec<(&Fork, BlobPair)> =
            forks.iter().map(|fork| (fork, BlobPair(blob(&fork.base), blob(fork.tip.commit)))).collect();
        self.compare(&pairs, &mut committed)?;
        files.retain(|commit, _| heads.contains(commit.as_str()));
        Ok(Committed { other_names: self.names.split_off(1), files, ..committed })
    }

    fn compare(&mut self, pairs: &[(&Fork<'a>, BlobPair)], committed: &mut Committed) -> Result<()> {
        let records = self.records_of_plan();
        let mut candidates = self.shown_by_other_clones();
        if candidates.is_empty() && pairs.iter().all(|(_, pair)| pair.0 == pair.1) {
            return Ok(());
        }
        let mut comparisons = Comparisons::load(&self.surveyor.versions, &self.surveyor.plan);
        comparisons.prepare(pairs.iter().map(|(_, pair)| pair))?;
        let mut showing: IndexMap<&MarkChange, Vec<Tip>> = IndexMap::new();
        for (fork, pair) in pairs {
            let Some(changes) = comparisons.get(pair) else { continue };
            committed.new_ids.extend(changes.new_ids.iter().cloned());
            for change in changes.marks.iter().filter(|change| fork.counts(change, &records)) {
                let tips = showing.entry(change).or_default();
                if tips.last().is_none_or(|last| last.origin != fork.tip.origin) {
                    tips.push(fork.tip.clone());
                }
            }
        }
        for (change, tips) in showing {
            // A task that is gone may have been finished and then archived.
            let mark = if change.has_vanished() { Some(Mark::Done) } else { change.to };
            if let Some(mark) = mark.filter(|&mark| mark == Mark::Started || Some(mark) != change.from) {
                candidates.push(Candidate { mark, change: change.clone(), tips });
            }
        }
        if candidates.iter().any(|candidate| candidate.mark != Mark::Started) {
            let (log, ends) = (self.take_log()?, self.ends());
            let mut history = History::new(self.top(), self.ahead, &ends, &log, &self.names);
            history.add_main_branches(self.tips);
            history.sift(&mut comparisons, &mut candidates, &records)?;
        }
        comparisons.keep();
        for Candidate { mark, change, tips } in candidates.into_iter().filter(|it| !it.tips.is_empty()) {
            let most = if mark == Mark::Started { tips.len() } else { MOST_ORIGINS };
            let origins = tips.into_iter().take(most).map(|tip| tip.origin).collect();
            committed.sightings.push(Sighting { mark, change, origins });
        }
        Ok(())
    }

    fn shown_by_other_clones(&self) -> Vec<Candidate<'a>> {
        let mut candidates = Vec::new();
        for record in self.records_of_plan() {
            if let Fact::Shown { mark, note, .. } = &record.fact {
                let change = MarkChange {
                    note: note.clone(),
                    ..MarkChange::new(record.task.clone(), None, Some(*mark))
                };
                candidates.push(Candidate { mark: *mark, change, tips: vec![tips::of_record(record)] });
            }
        }
        candidates
    }

    fn records_of_plan(&self) -> Vec<&'a Record> {
        self.records
            .iter()
            .copied()
            .filter(|record| record.is_of_plan(&self.names[0], &self.names[1..]))
            .collect()
    }

    /// The plan in each of the commits that has it.
    fn files_in(&self, commits: &BTreeSet<&str>) -> Result<Files> {
        let mut wanted = Vec::new();
        for commit in commits {
            wanted.extend(self.names.iter().map(|name| (commit, name)));
        }
        let objects: Vec<String> = wanted.iter().map(|(commit, name)| format!("{commit}:{name}")).collect();
        let mut files = Files::new();
        for ((commit, name), blob) in wanted.into_iter().zip(git::ids_of(self.top(), &objects)?) {
            if let Some(blob) = blob {
                files.entry(commit.to_string()).or_insert(CommittedFile { name: name.clone(), blob });
            }
        }
        Ok(files)
    }

    /// Whether there are any.
    fn find_other_names(&mut self, files: &Files) -> Result<bool> {
        let versions = &self.surveyor.versions;
        if !files.contains_key(self.head) {
            self.add_name(uncommitted_name(versions, versions.checkout, &self.surveyor.plan)?);
        }
        let mut searched = 0;
        while searched < self.names.len() {
            let (log, known) = (self.take_log()?, self.names.len());
            for position in searched..known {
                let name = self.names[position].clone();
                for commit in &log {
                    self.add_name(other_name(versions, self.top(), &commit.files, &name)?);
                }
            }
            searched = known;
            if self.names.len() == known {
                self.log = Some(log);
            }
        }
        Ok(self.names.len() > 1)
    }

    /// A path that this checkout has is another plan's by now.
    fn add_name(&mut self, name: Option<String>) {
        let is_free = |name: &String| !self.names.contains(name) && !self.top().join(name).exists();
        if self.names.len() < MOST_NAMES {
            self.names.extend(name.filter(is_free));
        }
    }

    fn take_log(&mut self) -> Result<Vec<Commit>> {
        if let Some(log) = self.log.take() {
            return Ok(log);
        }
        let mut since = Timestamp::now().as_second() - Record::RECENT.as_secs();
        for parting in self.tips.iter().filter_map(|tip| self.ahead.parting(tip.commit)) {
            since = since.min(parting.time);
        }
        git::commits_changing(self.top(), &self.ends(), &self.names, since)
    }

    /// The commits whose history is of interest.
    fn ends(&self) -> Vec<&'a str> {
        let mut commits = BTreeSet::from([self.head]);
        commits.extend(self.tips.iter().map(|tip| tip.commit));
        commits.extend(self.records.iter().map(|record| tips::of_record(record).commit));
        commits.remove("");
        Vec::from_iter(commits)
    }

    fn top(&self) -> &'a Path {
        &self.surveyor.versions.checkout.top
    }
}
