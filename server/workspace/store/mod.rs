//! What outlives one analysis: open buffers, files read from disk, and git's answers.

mod cache;
mod observation;

use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use cache::Cache;
use dashmap::{DashMap, DashSet};
pub use observation::{Observation, is_scratch_name};
use rustc_hash::FxHashMap;

use super::ledger::LedgerMemory;
use crate::disk::{Stamp, read_file, shown};
use crate::git::Answers;
use crate::syntax::{Document, MAX_BYTES};

/// The limit counts the text. A parsed document takes several times as much.
const MOST_DOCUMENT_BYTES: usize = 2 * MAX_BYTES;
const MOST_LISTING_BYTES: usize = 16 * 1024 * 1024;

/// A folder's entries, by their names in lower case.
pub type Listing = FxHashMap<String, PathBuf>;

#[derive(Default)]
pub struct Store {
    pub buffers: DashMap<PathBuf, Arc<Document>>,
    pub git: Answers,
    pub ledgers: Arc<LedgerMemory>,
    /// The main files of the plans that were read while a stopped edit had left them half written.
    pub half_written: DashSet<PathBuf>,
    documents: Cache<Document, MOST_DOCUMENT_BYTES>,
    listings: Cache<Listing, MOST_LISTING_BYTES>,
}

impl Store {
    pub fn document(&self, path: &Path, metadata: &Metadata) -> Result<Arc<Document>> {
        let stamp = Stamp::of(metadata);
        if let Some(document) = self.documents.get(path, stamp) {
            return Ok(document);
        }
        let text = read_file(path).with_context(|| format!("can't read {}", shown(path)))?;
        let bytes = text.len();
        let document = Arc::new(Document::from_file(text));
        self.documents.insert(path, stamp, document.clone(), bytes);
        Ok(document)
    }

    pub fn listing(&self, folder: &Path, metadata: &Metadata) -> Result<Arc<Listing>> {
        let stamp = Stamp::of(metadata);
        if let Some(listing) = self.listings.get(folder, stamp) {
            return Ok(listing);
        }
        let mut listing = Listing::default();
        for entry in fs::read_dir(folder)?.flatten() {
            listing.insert(entry.file_name().to_string_lossy().to_lowercase(), entry.path());
        }
        let bytes = listing.iter().map(|(name, path)| name.len() + path.as_os_str().len()).sum();
        let listing = Arc::new(listing);
        self.listings.insert(folder, stamp, listing.clone(), bytes);
        Ok(listing)
    }

    /// Makes the next read go to the disk, since a change may have kept the file's time and size.
    pub fn forget(&self, path: &Path) {
        self.documents.remove(path);
        self.listings.remove(path);
        if let Some(folder) = path.parent() {
            self.listings.remove(folder);
        }
    }

    /// Empties the caches, when anything on the disk may have changed.
    pub fn forget_all(&self) {
        self.documents.clear();
        self.listings.clear();
    }
}
