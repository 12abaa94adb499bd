//! The files as one analysis sees them. It notes what was looked at, so that a change there can redo it.

use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;

use super::store::{Listing, Store};
use crate::model::{Files, GitQuestion};
use crate::syntax::Document;

pub struct View {
    store: Arc<Store>,
    looked_at: Mutex<FxHashMap<PathBuf, Option<Metadata>>>,
    listed: Mutex<FxHashMap<PathBuf, Arc<Listing>>>,
    asked_git: AtomicBool,
    awaits_git: AtomicBool,
}

impl View {
    pub fn new(store: Arc<Store>) -> Self {
        Self {
            store,
            looked_at: Mutex::default(),
            listed: Mutex::default(),
            asked_git: false.into(),
            awaits_git: false.into(),
        }
    }

    pub fn load(&self, path: &Path) -> Result<Arc<Document>> {
        let metadata = self.metadata(path);
        if let Some(buffer) = self.store.buffers.get(path) {
            return Ok(buffer.clone());
        }
        let metadata = metadata
            .map_or_else(|| path.metadata(), Ok)
            .with_context(|| format!("can't read {}", super::shown(path)))?;
        self.store.document(path, &metadata)
    }

    /// The paths on which the analysis depends.
    pub fn looked_at(&self) -> Vec<PathBuf> {
        self.lock().keys().cloned().collect()
    }

    pub fn has_looked_at(&self, path: &Path) -> bool {
        self.lock().contains_key(path)
    }

    /// Whether the disk still shows what was seen. Of a folder, only those whose entries were read count.
    pub fn is_current(&self) -> bool {
        let stamp =
            |metadata: &Metadata| (!metadata.is_dir()).then(|| (metadata.modified().ok(), metadata.len()));
        let same_files = self
            .lock()
            .iter()
            .all(|(path, seen)| seen.as_ref().map(stamp) == path.metadata().ok().as_ref().map(stamp));
        let names = |listing: &Listing| {
            listing
                .keys()
                .filter(|name| !name.starts_with('.') && !name.ends_with('~'))
                .cloned()
                .collect::<rustc_hash::FxHashSet<_>>()
        };
        let listed = self.listed.lock().unwrap_or_else(PoisonError::into_inner);
        same_files
            && listed.iter().all(|(folder, seen)| {
                let now =
                    folder.metadata().ok().and_then(|metadata| self.store.listing(folder, &metadata).ok());
                now.is_some_and(|now| Arc::ptr_eq(&now, seen) || names(&now) == names(seen))
            })
    }

    /// The folders that hold `own` and the files that were read for it.
    pub fn folders_read(&self, own: &Path) -> Vec<PathBuf> {
        let known = self.lock();
        let folders = known.iter().filter_map(|(path, metadata)| {
            if metadata.as_ref()?.is_dir() { Some(path.as_path()) } else { path.parent() }
        });
        folders.chain(own.parent()).map(Path::to_owned).collect()
    }

    pub fn asked_git(&self) -> bool {
        self.asked_git.load(Ordering::Relaxed)
    }

    pub fn awaits_git(&self) -> bool {
        self.awaits_git.load(Ordering::Relaxed)
    }

    fn lock(&self) -> MutexGuard<'_, FxHashMap<PathBuf, Option<Metadata>>> {
        self.looked_at.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn metadata(&self, path: &Path) -> Option<Metadata> {
        let mut known = self.lock();
        known
            .get(path)
            .cloned()
            .unwrap_or_else(|| known.entry(path.to_owned()).or_insert(path.metadata().ok()).clone())
    }

    fn listing(&self, folder: &Path) -> Option<Arc<Listing>> {
        let mut listed = self.listed.lock().unwrap_or_else(PoisonError::into_inner);
        if !listed.contains_key(folder) {
            listed.insert(
                folder.to_owned(),
                self.store.listing(folder, &self.metadata(folder).filter(Metadata::is_dir)?).ok()?,
            );
        }
        listed.get(folder).cloned()
    }
}

impl Files for View {
    fn read(&self, path: &Path) -> Option<Arc<Document>> {
        self.exists(path).then(|| self.load(path).ok())?
    }

    fn saved(&self, path: &Path) -> Option<Arc<Document>> {
        self.store
            .buffers
            .contains_key(path)
            .then(|| self.store.document(path, &path.metadata().ok()?).ok())?
    }

    fn find(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        // The listing goes first, since it has the name as it is spelled on a disk that ignores case.
        let listed = self.listing(folder).and_then(|listing| listing.get(&name.to_lowercase()).cloned());
        let exact = folder.join(name);
        let is_exact = listed.as_ref().is_none_or(|listed| *listed == exact)
            || (cfg!(target_os = "linux") && self.exists(&exact));
        if is_exact { self.exists(&exact).then_some(exact) } else { listed }
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let mut paths: Vec<PathBuf> =
            self.listing(folder).iter().flat_map(|listing| listing.values().cloned()).collect();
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

    fn variable(&self, name: &str) -> Option<String> {
        std::env::var(name).ok().filter(|value| !value.is_empty())
    }

    fn ask_git(&self, from: &Path, question: GitQuestion) -> Option<String> {
        let answer = self.store.git.ask(self.repository(from)?, question);
        self.asked_git.store(true, Ordering::Relaxed);
        self.awaits_git.fetch_or(answer.is_none(), Ordering::Relaxed);
        answer.flatten()
    }
}
