//! What this process knows of ledgers beyond their files.

use std::path::PathBuf;

use dashmap::{DashMap, DashSet};

use crate::model::Record;

#[derive(Default)]
pub struct LedgerMemory {
    /// The records of each plan for which some could not be saved, by its main file.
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
