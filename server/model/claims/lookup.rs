//! Which record of the ledger is about which task.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::Record;
use crate::identity::{self, Likeness, Pairing, Profile};
use crate::model::{Cx, TaskIndex};

/// What the ledger says of one plan, as one worktree sees it.
#[derive(Clone, Default)]
pub struct PlanLedger {
    /// The plan's path from the top of the worktree.
    pub plan: String,
    /// Empty until this worktree has made a record.
    pub worktree: String,
    /// Stands for whoever edits by hand.
    pub login: String,
    /// The owner of all who name none. Agents inherit it, so it tells none from another.
    pub default_owner: String,
    pub records: Vec<Record>,
}

/// Filled on first use, since most checks never ask for the ledger. It serves one text.
#[derive(Clone, Default)]
pub struct RecordCache {
    /// `None` for the plan's main file.
    path: Option<PathBuf>,
    found: OnceLock<Option<Found>>,
}

#[derive(Clone)]
struct Found {
    ledger: PlanLedger,
    by_task: FxHashMap<TaskIndex, FoundRecord>,
}

#[derive(Clone, Copy)]
struct FoundRecord {
    /// Its position among the ledger's records.
    position: usize,
    likeness: Likeness,
}

impl RecordCache {
    /// For a further file of tasks.
    pub fn of_file(path: &Path) -> Self {
        Self { path: Some(path.to_owned()), found: OnceLock::new() }
    }
}

impl<'a> Cx<'a> {
    /// `None` outside a repository.
    pub fn ledger(&self) -> Option<&'a PlanLedger> {
        Some(&self.found_records()?.ledger)
    }

    pub fn record(&self, task: TaskIndex) -> Option<&'a Record> {
        let found = self.found_records()?;
        let record = &found.ledger.records[found.by_task.get(&task)?.position];
        if self.facts.now.timestamp() < record.ends_at() { Some(record) } else { None }
    }

    /// How like the task is to the one that its record was made of.
    pub fn likeness_to_record(&self, task: TaskIndex) -> Likeness {
        match self.found_records().and_then(|found| found.by_task.get(&task)) {
            Some(record) => record.likeness,
            None => Likeness::Different,
        }
    }

    /// The task that a record is about, or may be about. The record need not be in the ledger.
    pub fn task_of_record(&self, record: &Record) -> Option<TaskIndex> {
        pair(self, std::slice::from_ref(record)).into_keys().next()
    }

    pub(super) fn recorded_tasks(&self) -> Vec<TaskIndex> {
        match self.found_records() {
            Some(found) => found.by_task.keys().copied().collect(),
            None => Vec::new(),
        }
    }

    pub(super) fn is_from_here(&self, record: &Record) -> bool {
        self.ledger().is_some_and(|ledger| ledger.worktree == record.worktree)
    }

    fn found_records(&self) -> Option<&'a Found> {
        let find = || {
            let ledger = self.facts.files.ledger(self.records.path.as_ref().unwrap_or(&self.place.main))?;
            Some(Found { by_task: pair(self, &ledger.records), ledger })
        };
        self.records.found.get_or_init(find).as_ref()
    }
}

fn pair(cx: &Cx, records: &[Record]) -> FxHashMap<TaskIndex, FoundRecord> {
    let mut by_task = FxHashMap::default();
    if records.is_empty() {
        return by_task;
    }
    // Of two records that fit a task equally well, the first wins.
    let mut newest_first: Vec<usize> = (0..records.len()).collect();
    newest_first.sort_by_key(|&position| Reverse(records[position].time));
    let profiles: Vec<Profile> = newest_first.iter().map(|&position| records[position].profile()).collect();
    let pairing: Pairing<TaskIndex> = identity::pair(&profiles, &cx.profiles());
    for (record, position) in pairing.successors.keys().zip(newest_first) {
        if let Some(task) = pairing.successors[record] {
            by_task.insert(task, FoundRecord { position, likeness: pairing.likeness[record] });
        }
    }
    by_task
}
