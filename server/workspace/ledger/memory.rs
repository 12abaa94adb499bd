//! What this process knows of other worktrees and branches. `claims` finds it out.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use dashmap::{DashMap, DashSet};
use rustc_hash::FxHashSet;

use super::{EvidenceMemory, GitMemory, KnownRefs, Stamps};
use crate::git::Worktree;
use crate::model::{Mark, Record, Sighting};

#[derive(Default)]
pub struct LedgerMemory {
    /// The latest survey of each plan, by its main file.
    pub surveys: DashMap<PathBuf, Arc<Survey>>,
    pub git: GitMemory,
    pub evidence: EvidenceMemory,
    /// The main files of the plans that an editor lists.
    pub listed: DashSet<PathBuf>,
    warnings: DashSet<String>,
}

/// What the repository's worktrees and branches showed of one plan.
#[derive(Default)]
pub struct Survey {
    /// The worktree from which it was made.
    pub own: Option<Worktree>,
    /// The paths that the plan has or had elsewhere.
    pub other_names: Vec<String>,
    pub sightings: Arc<[Sighting]>,
    pub new_ids: Arc<[String]>,
    pub ended: Vec<EndedRecord>,
    /// The present branch of each worktree that holds a claim, by the worktree's id.
    pub branches: BTreeMap<String, String>,
    /// The files that were read, apart from git's.
    pub stamps: Stamps,
    /// It has also looked for the names by which other clones know the plan.
    pub has_remote: bool,
    pub refs: Option<Arc<KnownRefs>>,
}

/// A claim or a reopening that is still in the ledger, though its worktree is gone or shows that it is over.
#[derive(Clone, PartialEq)]
pub struct EndedRecord {
    pub fingerprint: String,
    /// The mark on its task that has ended it, if one has.
    pub mark: Option<Mark>,
}

impl Survey {
    pub fn has_ended(&self, record: &Record) -> bool {
        let mut ended = self.ended.iter();
        ended.any(|claim| claim.fingerprint == record.fingerprint())
    }

    /// Whether it was made from `refs`, and no file that it read has changed.
    pub fn is_current(&self, refs: &Arc<KnownRefs>) -> bool {
        self.refs.as_ref().is_some_and(|own| Arc::ptr_eq(own, refs)) && self.stamps.are_current()
    }

    /// Whether an editor would show the same of both.
    pub fn says_the_same(&self, other: &Self) -> bool {
        (&self.other_names, &self.sightings, &self.new_ids)
            == (&other.other_names, &other.sightings, &other.new_ids)
            && (&self.ended, &self.branches) == (&other.ended, &other.branches)
    }
}

impl LedgerMemory {
    /// The latest survey of a plan, or else an empty one.
    pub fn survey(&self, main: &Path) -> Arc<Survey> {
        self.surveys.get(main).map(|survey| survey.clone()).unwrap_or_default()
    }

    pub fn set_listed(&self, files: FxHashSet<PathBuf>) {
        self.listed.retain(|file| files.contains(file));
        for file in files {
            self.listed.insert(file);
        }
    }

    /// All plans of a repository meet the same fault of its ledger.
    pub fn is_new_warning(&self, error: &anyhow::Error) -> bool {
        self.warnings.insert(format!("{error:#}"))
    }
}
