//! The ledger of claims and finished tasks, which the worktrees of a repository share in git's common
//! folder, and its clones through a remote.

pub mod contents;
pub mod examined;
pub mod file;
mod rewrites;

use std::hash::{BuildHasher, Hash};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use contents::Parsed;
use dashmap::{DashMap, DashSet};
use rustc_hash::FxBuildHasher;

use super::{Store, View, login_as_owner, resolve_owner};
use crate::git::Checkout;
use crate::model::{Files, PlanLedger, Record};

/// How a command treats other people's claims.
#[derive(Clone, Default)]
pub struct ClaimOptions {
    /// The owner whose claims may be taken or ended.
    pub take_from: Option<String>,
    /// The remote is not asked.
    pub is_local: bool,
}

/// What this process knows of ledgers beyond their files.
#[derive(Default)]
pub struct LedgerMemory {
    /// By main file, a plan's records where some could not be saved.
    pub unsaved: DashMap<PathBuf, Vec<Record>>,
    /// The main files of the plans that an editor lists.
    pub listed: DashSet<PathBuf>,
    warnings: DashSet<String>,
}

impl LedgerMemory {
    pub fn set_listed(&self, files: Vec<PathBuf>) {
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

/// What the ledger says of the plan whose tasks are in `main`. The view notes the file, so a watcher follows it.
pub(super) fn of_plan(view: &View, store: &Store, main: &Path) -> Option<PlanLedger> {
    static LOGIN: LazyLock<String> = LazyLock::new(login_as_owner);
    static DEFAULT_OWNER: LazyLock<String> = LazyLock::new(|| resolve_owner(None).unwrap_or_default());
    let checkout = Checkout::at(&view.repository(main)?)?;
    let plan = checkout.plan_name(main);
    let records = match (store.ledgers.unsaved.get(main), view.load(&checkout.ledger_path())) {
        (Some(records), _) => records.clone(),
        (None, Ok(doc)) => doc.derived::<Parsed>().0.of_plan(&plan),
        (None, Err(_)) => Vec::new(),
    };
    Some(PlanLedger {
        plan,
        worktree: checkout.id().unwrap_or_default(),
        login: LOGIN.clone(),
        default_owner: DEFAULT_OWNER.clone(),
        records,
    })
}

pub fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}
