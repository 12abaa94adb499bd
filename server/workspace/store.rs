//! What outlives one analysis: open buffers, files read from disk, and git's answers.

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, bail};
use dashmap::DashMap;
use rustc_hash::FxHashMap;

use super::git::Git;
use super::shown;
use crate::syntax::{Document, MAX_BYTES, too_large};

/// A folder's entries, by their names in lower case.
pub type Listing = FxHashMap<String, PathBuf>;
type Stamp = (Option<SystemTime>, u64);

#[derive(Default)]
pub struct Store {
    pub buffers: DashMap<PathBuf, Arc<Document>>,
    pub git: Git,
    documents: DashMap<PathBuf, (Stamp, Arc<Document>)>,
    listings: DashMap<PathBuf, (Stamp, Arc<Listing>)>,
}

fn stamp(metadata: &Metadata) -> Stamp {
    (metadata.modified().ok(), metadata.len())
}

fn cached<T>(
    cache: &DashMap<PathBuf, (Stamp, Arc<T>)>,
    path: &Path,
    metadata: &Metadata,
    make: impl FnOnce() -> Result<T>,
) -> Result<Arc<T>> {
    if let Some(known) = cache.get(path).filter(|known| known.0 == stamp(metadata)) {
        return Ok(known.1.clone());
    }
    let value = Arc::new(make()?);
    cache.insert(path.to_owned(), (stamp(metadata), value.clone()));
    Ok(value)
}

impl Store {
    pub fn document(&self, path: &Path, metadata: &Metadata) -> Result<Arc<Document>> {
        cached(&self.documents, path, metadata, || {
            // Opening a named pipe would wait for ever.
            let text = if metadata.is_file() {
                File::open(path).map_err(Into::into).and_then(read_text)
            } else {
                Err(anyhow!("it is not a regular file"))
            };
            Ok(Document::from_file(text.with_context(|| format!("can't read {}", shown(path)))?))
        })
    }

    pub fn listing(&self, folder: &Path, metadata: &Metadata) -> Result<Arc<Listing>> {
        cached(&self.listings, folder, metadata, || {
            let entries = fs::read_dir(folder)?.flatten();
            Ok(entries
                .map(|entry| (entry.file_name().to_string_lossy().to_lowercase(), entry.path()))
                .collect())
        })
    }

    /// For a change that may have kept the file's time and size.
    pub fn forget(&self, path: &Path) {
        self.documents.remove(path);
        self.listings.remove(path);
        path.parent().map(|folder| self.listings.remove(folder));
    }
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
