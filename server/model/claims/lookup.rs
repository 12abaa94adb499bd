//! Which record of the ledger, and which sighting, is about which task.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::key::Matched;
use super::{Fact, Record, Sighting, TaskKey};
use crate::identity::Likeness;
use crate::model::maybe_done::EvidenceCache;
use crate::model::{Cx, TaskIndex};

/// What is known of one plan beyond its own text, as one worktree sees it.
#[derive(Clone, Default)]
pub struct PlanLedger {
    /// The plan's path from the top of the worktree.
    pub plan: String,
    /// Empty until this worktree has made a record.
    pub worktree: String,
    /// How a [`Fact::Overrule`] names this worktree.
    pub source: String,
    /// The owner's name for a user who gives none. All agents inherit this name, so it can't tell them apart.
    pub default_owner: String,
    /// The claims that have not ended, and what is overruled.
    pub records: Vec<Record>,
    pub sightings: Arc<[Sighting]>,
    /// The ids that other worktrees and branches have given to new tasks.
    pub new_ids: Arc<[String]>,
}

/// What the ledger says of the tasks of one text. The cache is filled on first use, since most checks never ask.
#[derive(Clone, Default)]
pub struct RecordCache {
    /// `None` for the plan's main file.
    path: Option<PathBuf>,
    found: OnceLock<Option<Found>>,
    pub(in crate::model) evidence: EvidenceCache,
}

#[derive(Clone)]
struct Found {
    ledger: PlanLedger,
    /// A position counts through the ledger's records, and then on through its sightings.
    by_task: FxHashMap<TaskIndex, Vec<Matched<usize>>>,
}

impl RecordCache {
    /// A cache for a file of tasks that is not the plan's main file.
    pub fn of_file(path: &Path) -> Self {
        Self { path: Some(path.to_owned()), ..Self::default() }
    }
}

impl<'a> Cx<'a> {
    /// `None` outside a repository.
    pub fn ledger(&self) -> Option<&'a PlanLedger> {
        Some(&self.found()?.ledger)
    }

    /// The ids that a new task must not take, beyond those of this file.
    pub fn ids_elsewhere(&self) -> &'a [String] {
        self.ledger().map(|ledger| &*ledger.new_ids).unwrap_or_default()
    }

    /// The latest claim on a task, even if it has lapsed.
    pub fn claim_record(&self, task: TaskIndex) -> Option<Matched<&'a Record>> {
        let claims = self.records_of(task).filter(|record| record.value.is_claim());
        claims.max_by_key(|claim| claim.value.last_active())
    }

    /// Whether a command has lately taken back a task's tick, and none has finished it since.
    pub fn was_reopened(&self, task: TaskIndex) -> bool {
        let is_of_tick =
            |record: &Record| matches!(record.fact, Fact::Reopened { mark, .. } if mark.is_finished());
        self.records_of(task).any(|found| is_of_tick(found.value))
    }

    pub fn records_of(&self, task: TaskIndex) -> impl Iterator<Item = Matched<&'a Record>> + use<'a> {
        let records = self.ledger().map(|ledger| &ledger.records[..]).unwrap_or_default();
        let matches = self.matches(task).iter();
        matches
            .filter_map(|found| Some(Matched { value: records.get(found.value)?, likeness: found.likeness }))
    }

    pub fn sightings_of(&self, task: TaskIndex) -> impl Iterator<Item = Matched<&'a Sighting>> + use<'a> {
        let ledger = self.ledger();
        self.matches(task).iter().filter_map(move |found| {
            let position = found.value.checked_sub(ledger?.records.len())?;
            Some(Matched { value: &ledger?.sightings[position], likeness: found.likeness })
        })
    }

    /// The tasks of which anything is said.
    pub fn tasks_known_elsewhere(&self) -> Vec<TaskIndex> {
        match self.found() {
            Some(found) => found.by_task.keys().copied().collect(),
            None => Vec::new(),
        }
    }

    pub(super) fn is_from_here(&self, record: &Record) -> bool {
        self.ledger().is_some_and(|ledger| ledger.worktree == record.worktree)
    }

    fn matches(&self, task: TaskIndex) -> &'a [Matched<usize>] {
        self.found().and_then(|found| found.by_task.get(&task)).map(Vec::as_slice).unwrap_or_default()
    }

    fn found(&self) -> Option<&'a Found> {
        let find = || {
            let ledger = self.facts.files.ledger(self.records.path.as_ref().unwrap_or(&self.place.main))?;
            Some(Found { by_task: match_with_tasks(self, &ledger), ledger })
        };
        self.records.found.get_or_init(find).as_ref()
    }
}

fn match_with_tasks(cx: &Cx, ledger: &PlanLedger) -> FxHashMap<TaskIndex, Vec<Matched<usize>>> {
    let mut keys: Vec<&TaskKey> = ledger.records.iter().map(|record| &record.task).collect();
    let mut least_likeness = vec![Likeness::Unsure; keys.len()];
    for Sighting { change, .. } in ledger.sightings.iter() {
        keys.push(&change.task);
        // Two branches may have given one new id to different tasks, so a new task is known by its words.
        least_likeness.push(if change.is_new { Likeness::Reworded } else { Likeness::Unsure });
    }
    let mut by_task: FxHashMap<TaskIndex, Vec<Matched<usize>>> = FxHashMap::default();
    for (position, found) in cx.match_keys(&keys).into_iter().enumerate() {
        if let Some(Matched { value: task, likeness }) = found
            && likeness >= least_likeness[position]
        {
            by_task.entry(task).or_default().push(Matched { value: position, likeness });
        }
    }
    by_task
}
