//! Which record of the ledger is about which task.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{Keys, Record};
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
    /// Positions in the ledger's records.
    by_task: FxHashMap<TaskIndex, usize>,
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
        let record = &found.ledger.records[*found.by_task.get(&task)?];
        if self.facts.now.timestamp() < record.ends_at() { Some(record) } else { None }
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

fn pair(cx: &Cx, records: &[Record]) -> FxHashMap<TaskIndex, usize> {
    let mut by_title = FxHashMap::default();
    if records.is_empty() {
        return by_title;
    }
    let keys = Keys::of(cx);
    let mut by_task = FxHashMap::default();
    let mut oldest_first: Vec<usize> = (0..records.len()).collect();
    oldest_first.sort_by_key(|&position| records[position].time);
    for position in oldest_first {
        let record = &records[position];
        if let Some(task) = keys.find_by_title(record) {
            by_title.insert(task, position);
        } else if let Some(task) = keys.find_reworded(record) {
            by_task.insert(task, position);
        }
    }
    // A task that has a record under its own title is no rewording of another.
    by_task.extend(by_title);
    by_task
}
