//! What this process knows of the commits that name unfinished tasks. `claims` finds it out.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use dashmap::DashMap;

use crate::disk::relative_to;
use crate::git::repository_holding;
use crate::model::Evidence;

/// By the path of a plan's main file, from the top of the worktree.
pub type EvidenceByPlan = BTreeMap<String, Vec<Evidence>>;

#[derive(Default)]
pub struct EvidenceMemory {
    /// By the top of each worktree.
    pub by_checkout: DashMap<PathBuf, Arc<KnownEvidence>>,
    /// It is held while git is asked, so that all plans of one command share an answer. A reader never waits for it.
    pub search: Mutex<()>,
}

pub struct KnownEvidence {
    /// The commit up to which it was gathered.
    pub head: Option<String>,
    pub by_plan: EvidenceByPlan,
}

impl EvidenceMemory {
    /// It is empty until somebody has looked.
    pub fn of_plan(&self, main: &Path) -> Vec<Evidence> {
        let find = || {
            let top = repository_holding(main.parent()?)?;
            self.by_checkout.get(top)?.by_plan.get(&relative_to(top, main)).cloned()
        };
        if self.by_checkout.is_empty() { Vec::new() } else { find().unwrap_or_default() }
    }
}
