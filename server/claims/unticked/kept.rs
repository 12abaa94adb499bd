//! What has been worked out of single commits and blobs. It never changes, so all worktrees share it.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::MOST_COMMITS;
use super::history::{ChangedFiles, History};
use super::plans::PlanFile;
use crate::git::Checkout;
use crate::model::{Evidence, TaskKey};
use crate::workspace::git_cache::Slot;

#[derive(Default, Serialize, Deserialize)]
pub struct Kept {
    /// By commit.
    pub files: FxHashMap<String, ChangedFiles>,
    /// By commit, for each whose subject has an id.
    pub named: FxHashMap<String, Option<NamedInPlan>>,
    /// By commit and then by plan, the tasks that the commit reopened or blocked.
    pub held_open: FxHashMap<String, FxHashMap<String, Vec<TaskKey>>>,
    /// By the path of a document.
    pub documents: FxHashMap<String, KnownDocument>,
}

#[derive(Serialize, Deserialize)]
pub struct NamedInPlan {
    pub plan: String,
    pub evidence: Vec<Evidence>,
}

#[derive(Serialize, Deserialize)]
pub struct KnownDocument {
    /// The version that was judged.
    pub blob: String,
    /// `None` unless it is the main file of a plan.
    pub plan: Option<PlanFile>,
}

impl Kept {
    pub fn load(checkout: &Checkout) -> Self {
        slot(checkout).get(()).unwrap_or_default()
    }

    /// Other branches may need the commits that this one lacks, so those go only once they are many.
    pub fn save(mut self, checkout: &Checkout, history: &History) {
        if self.files.len() > 2 * MOST_COMMITS {
            self.files.retain(|hash, _| history.has(hash));
            self.named.retain(|hash, _| history.has(hash));
            self.held_open.retain(|hash, _| history.has(hash));
            self.documents.clear();
        }
        slot(checkout).put((), &self);
    }
}

fn slot(checkout: &Checkout) -> Slot {
    Slot::new(checkout, "commits and their tasks")
}
