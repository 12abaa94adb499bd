//! The files as one analysis sees them. It notes what was looked at, so that a change there can redo it.

use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use super::store::{Listing, Observation, Store};
use super::{Boundary, Config, ledger};
use crate::dialects::plain_file;
use crate::disk::{absolute, read_file, shown};
use crate::git;
use crate::model::{Evidence, Files, GitMerge, GitQuestion, LedgerEdit, Place, PlanLedger};
use crate::syntax::Document;

/// This many reads cover a plan's own file, its folder, its companions and the configuration, which come first.
const MOST_FIRST_READS: usize = 12;

pub struct View {
    store: Arc<Store>,
    /// The boundary limits what a dialect reads and lists. [`View::load`] also reaches the settings above a project.
    pub(super) boundary: Boundary,
    /// What the ledger has just been told, or in a dry run would be.
    pub assumed_edit: LedgerEdit,
    looked_at: Mutex<FxHashMap<PathBuf, Option<Metadata>>>,
    listed: Mutex<FxHashMap<PathBuf, Arc<Listing>>>,
    first_reads: Mutex<Vec<Observation>>,
    asked_git: AtomicBool,
    awaits_git: AtomicBool,
}

impl View {
    pub fn new(store: Arc<Store>, boundary: Boundary) -> Self {
        Self {
            store,
            boundary,
            assumed_edit: LedgerEdit::default(),
            looked_at: Mutex::default(),
            listed: Mutex::default(),
            first_reads: Mutex::default(),
            asked_git: AtomicBool::new(false),
            awaits_git: AtomicBool::new(false),
        }
    }

    pub fn load(&self, path: &Path) -> Result<Arc<Document>> {
        let metadata = self.metadata(path);
        self.note_read(path, metadata.as_ref(), None);
        if let Some(buffer) = self.store.buffers.get(path) {
            return Ok(buffer.clone());
        }
        let metadata = match metadata {
            Some(metadata) => metadata,
            // Asking again gives the reason.
            None => path.metadata().with_context(|| format!("can't read {}", shown(path)))?,
        };
        self.store.document(path, &metadata)
    }

    /// The file's text on disk, which is neither parsed nor kept.
    pub fn saved_text(&self, path: &Path) -> Result<String> {
        self.metadata(path);
        read_file(path)
    }

    /// Whether `path` is, or links to, a regular file on disk.
    pub fn is_file(&self, path: &Path) -> bool {
        self.metadata(path).is_some_and(|metadata| metadata.is_file())
    }

    pub fn is_link(&self, path: &Path) -> bool {
        self.metadata(path);
        path.is_symlink()
    }

    pub fn is_read_only(&self, path: &Path) -> bool {
        self.metadata(path).is_some_and(|metadata| metadata.permissions().readonly())
    }

    /// The configuration for `path`. A broken one counts as none.
    pub fn config_of(&self, path: &Path) -> Arc<Config> {
        Config::find(path, self).unwrap_or_default()
    }

    /// The plan that `path` belongs to.
    pub fn place_of(&self, path: &Path) -> Option<Place> {
        self.config_of(path).place(path, self)
    }

    /// `path` as a plain file, whatever its name, unless the configuration excludes it.
    pub fn plain_file_at(&self, path: &Path) -> Option<Place> {
        if self.config_of(path).excludes(path) { None } else { plain_file::place(path, self) }
    }

    /// Everything on which the analysis depends.
    pub fn observations(&self) -> Vec<Observation> {
        let listed = lock(&self.listed);
        let mut observations = Vec::new();
        for (path, metadata) in lock(&self.looked_at).iter() {
            observations.push(Observation::new(path, metadata.as_ref(), listed.get(path)));
        }
        observations
    }

    pub fn observation_count(&self) -> usize {
        lock(&self.looked_at).len()
    }

    pub fn has_looked_at(&self, path: &Path) -> bool {
        lock(&self.looked_at).contains_key(path)
    }

    pub fn has_looked_only_at(&self, paths: &FxHashSet<PathBuf>) -> bool {
        lock(&self.looked_at).keys().all(|path| paths.contains(path))
    }

    /// Whether the few files and folders that were read first are unchanged. It costs the same however
    /// many paths the analysis has looked at; only a watcher can follow them all.
    pub fn first_reads_are_current(&self) -> bool {
        lock(&self.first_reads).iter().all(|read| read.is_current(&self.store))
    }

    pub fn asked_git(&self) -> bool {
        self.asked_git.load(Ordering::Relaxed)
    }

    pub fn awaits_git(&self) -> bool {
        self.awaits_git.load(Ordering::Relaxed)
    }

    fn note_read(&self, path: &Path, metadata: Option<&Metadata>, listing: Option<&Arc<Listing>>) {
        let mut reads = lock(&self.first_reads);
        if reads.len() < MOST_FIRST_READS && reads.iter().all(|read| read.path != path) {
            reads.push(Observation::new(path, metadata, listing));
        }
    }

    fn metadata(&self, path: &Path) -> Option<Metadata> {
        let mut looked_at = lock(&self.looked_at);
        if let Some(known) = looked_at.get(path) {
            return known.clone();
        }
        let metadata = path.metadata().ok();
        looked_at.insert(path.to_owned(), metadata.clone());
        metadata
    }

    fn listing(&self, folder: &Path) -> Option<Arc<Listing>> {
        let mut listed = lock(&self.listed);
        if let Some(known) = listed.get(folder) {
            return Some(known.clone());
        }
        let metadata = self.metadata(folder).filter(Metadata::is_dir)?;
        self.boundary.admit(folder).ok()?;
        let listing = self.store.listing(folder, &metadata).ok()?;
        self.note_read(folder, Some(&metadata), Some(&listing));
        listed.insert(folder.to_owned(), listing.clone());
        Some(listing)
    }

    fn listed_entry(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        self.listing(folder)?.get(&name.to_lowercase()).cloned()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Files for View {
    fn read(&self, path: &Path) -> Option<Arc<Document>> {
        if !self.exists(path) {
            return None;
        }
        self.boundary.admit(path).ok()?;
        self.load(path).ok()
    }

    fn saved(&self, path: &Path) -> Option<Arc<Document>> {
        if !self.store.buffers.contains_key(path) {
            return None;
        }
        self.store.document(path, &path.metadata().ok()?).ok()
    }

    fn find(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        let exact = folder.join(name);
        // The listing goes first, since it has the name as it is spelled on a disk that ignores case.
        if let Some(listed) = self.listed_entry(folder, name)
            && listed != exact
        {
            let has_both_spellings = cfg!(target_os = "linux") && self.exists(&exact);
            return Some(if has_both_spellings { exact } else { listed });
        }
        if self.exists(&exact) { Some(exact) } else { None }
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let Some(listing) = self.listing(folder) else { return Vec::new() };
        let mut paths: Vec<PathBuf> = listing.values().cloned().collect();
        paths.sort();
        paths
    }

    fn exists(&self, path: &Path) -> bool {
        self.metadata(path).is_some() || self.store.buffers.contains_key(path)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.metadata(path).is_some_and(|metadata| metadata.is_dir())
    }

    fn modified(&self, path: &Path) -> Option<jiff::Timestamp> {
        self.metadata(path)?.modified().ok()?.try_into().ok()
    }

    fn ledger(&self, main: &Path) -> Option<PlanLedger> {
        ledger::of_plan(self, &self.store, main)
    }

    fn evidence(&self, main: &Path) -> Vec<Evidence> {
        self.store.ledgers.evidence.of_plan(main)
    }

    fn plan_at(&self, path: &Path) -> Option<Place> {
        self.place_of(&absolute(path))
    }

    fn git_merges(&self, path: &Path) -> Vec<GitMerge> {
        if self.repository(path).is_some() { git::merges_of(path) } else { Vec::new() }
    }

    fn variable(&self, name: &str) -> Option<String> {
        std::env::var(name).ok().filter(|value| !value.is_empty())
    }

    fn ask_git(&self, from: &Path, question: GitQuestion) -> Option<String> {
        let answer = self.store.git.ask(self.repository(from)?, question);
        self.asked_git.store(true, Ordering::Relaxed);
        if answer.is_none() {
            self.awaits_git.store(true, Ordering::Relaxed);
        }
        answer.flatten()
    }
}
