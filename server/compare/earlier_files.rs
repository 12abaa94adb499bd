//! The files as they were before a change to some of them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;

use crate::model::{Files, GitQuestion, PlanLedger};
use crate::syntax::Document;

/// The earlier text of each changed file; `None` where it did not exist.
pub type EarlierTexts = BTreeMap<PathBuf, Option<Arc<Document>>>;

pub struct EarlierFiles<'a> {
    pub now: &'a dyn Files,
    pub texts: &'a EarlierTexts,
}

impl EarlierFiles<'_> {
    /// The entries of `folder` that held a changed file, or were one.
    fn changed_entries(&self, folder: &Path) -> Vec<PathBuf> {
        let mut entries = Vec::new();
        for (path, text) in self.texts {
            if text.is_some()
                && let Ok(inside) = path.strip_prefix(folder)
                && let Some(name) = inside.components().next()
            {
                entries.push(folder.join(name));
            }
        }
        entries
    }
}

impl Files for EarlierFiles<'_> {
    fn read(&self, path: &Path) -> Option<Arc<Document>> {
        match self.texts.get(path) {
            Some(text) => text.clone(),
            None => self.now.read(path),
        }
    }

    fn saved(&self, _: &Path) -> Option<Arc<Document>> {
        None
    }

    fn find(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        let is_named = |path: &PathBuf| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name));
        let path = self
            .now
            .find(folder, name)
            .or_else(|| self.changed_entries(folder).into_iter().find(is_named))?;
        if self.exists(&path) { Some(path) } else { None }
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let mut entries = self.now.list(folder);
        entries.retain(|path| !matches!(self.texts.get(path), Some(None)));
        entries.extend(self.changed_entries(folder));
        entries.sort();
        entries.dedup();
        entries
    }

    fn exists(&self, path: &Path) -> bool {
        match self.texts.get(path) {
            Some(text) => text.is_some(),
            None => self.now.exists(path) || self.is_folder(path),
        }
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.now.is_folder(path) || !self.changed_entries(path).is_empty()
    }

    fn modified(&self, path: &Path) -> Option<Timestamp> {
        self.now.modified(path)
    }

    fn ask_git(&self, from: &Path, question: GitQuestion) -> Option<String> {
        self.now.ask_git(from, question)
    }

    fn ledger(&self, main: &Path) -> Option<PlanLedger> {
        self.now.ledger(main)
    }

    fn variable(&self, name: &str) -> Option<String> {
        self.now.variable(name)
    }
}
