//! Which records of the ledger this repository's worktrees have made.

use std::path::{Path, PathBuf};

use crate::git::{Checkout, Refs};
use crate::model::Record;
use crate::workspace::ledger::id_in;

#[derive(Default)]
pub struct Ids {
    clone: Option<String>,
    /// Each worktree's git folder, with its id.
    worktrees: Vec<(PathBuf, String)>,
}

impl Ids {
    pub fn read(checkout: &Checkout, refs: &Refs) -> Self {
        let folders = refs.worktrees.iter().map(|worktree| &worktree.checkout.own);
        let worktrees = folders.filter_map(|folder| Some((folder.clone(), id_in(folder)?))).collect();
        Self { clone: id_in(&checkout.home), worktrees }
    }

    pub fn of(&self, git_folder: &Path) -> Option<&str> {
        self.worktrees.iter().find(|(folder, _)| folder == git_folder).map(|(_, id)| id.as_str())
    }

    pub fn is_of_this_clone(&self, record: &Record) -> bool {
        !record.is_pushed || self.clone.as_ref() == Some(&record.clone) || self.has_worktree_of(record)
    }

    pub fn is_of_removed_worktree(&self, record: &Record) -> bool {
        self.clone.as_ref() == Some(&record.clone) && !self.has_worktree_of(record)
    }

    fn has_worktree_of(&self, record: &Record) -> bool {
        self.worktrees.iter().any(|(_, id)| *id == record.worktree)
    }
}
