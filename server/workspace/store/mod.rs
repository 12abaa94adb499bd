//! What outlives one analysis: open buffers, files read from disk, and git's answers.

mod cache;

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use cache::Cache;
pub use cache::Stamp;
use dashmap::DashMap;
use rustc_hash::FxHashMap;

use super::git::Git;
use super::ledger::LedgerMemory;
use super::shown;
use crate::syntax::{Document, MAX_BYTES, too_large};

/// Of text. A parsed document takes several times as much.
const MOST_DOCUMENT_BYTES: usize = 2 * MAX_BYTES;
const MOST_LISTING_BYTES: usize = 16 * 1024 * 1024;

/// A folder's entries, by their names in lower case.
pub type Listing = FxHashMap<String, PathBuf>;

pub struct Store {
    pub buffers: DashMap<PathBuf, Arc<Document>>,
    pub git: Git,
    pub ledgers: Arc<LedgerMemory>,
    documents: Cache<Document>,
    listings: Cache<Listing>,
}

impl Default for Store {
    fn default() -> Self {
        Self {
            buffers: DashMap::default(),
            git: Git::default(),
            ledgers: Arc::default(),
            documents: Cache::new(MOST_DOCUMENT_BYTES),
            listings: Cache::new(MOST_LISTING_BYTES),
        }
    }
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

    /// For a change that may have kept the file's time and size.
    pub fn forget(&self, path: &Path) {
        self.documents.remove(path);
        self.listings.remove(path);
        if let Some(folder) = path.parent() {
            self.listings.remove(folder);
        }
    }

    /// For when anything on the disk may have changed.
    pub fn forget_all(&self) {
        self.documents.clear();
        self.listings.clear();
    }
}

pub fn read_file(path: &Path) -> Result<String> {
    // Opening a named pipe would wait for ever, so what an analysis saw a while ago is not trusted here.
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        bail!("it is not a regular file");
    }
    if metadata.len() > MAX_BYTES as u64 {
        bail!(too_large());
    }
    read_text(File::open(path)?)
}

pub fn read_text(reader: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    io::copy(&mut reader.take(MAX_BYTES as u64 + 1), &mut bytes)?;
    if bytes.len() > MAX_BYTES {
        bail!(too_large());
    }
    String::from_utf8(bytes).map_err(|error| {
        anyhow!("it is not UTF-8 (at byte {}); save it as UTF-8", error.utf8_error().valid_up_to())
    })
}
