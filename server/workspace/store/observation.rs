//! What an analysis found at one path, so that a later change there can be told.

use std::ffi::OsStr;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Listing, Store};
use crate::disk::Stamp;

pub struct Observation {
    pub path: PathBuf,
    seen: PathState,
}

enum PathState {
    Nothing,
    File(Stamp),
    Folder,
    Entries(Arc<Listing>),
}

impl Observation {
    pub fn new(path: &Path, metadata: Option<&Metadata>, listing: Option<&Arc<Listing>>) -> Self {
        let seen = match (metadata, listing) {
            (None, _) => PathState::Nothing,
            (Some(_), Some(listing)) => PathState::Entries(listing.clone()),
            (Some(metadata), None) if metadata.is_dir() => PathState::Folder,
            (Some(metadata), None) => PathState::File(Stamp::of(metadata)),
        };
        Self { path: path.to_owned(), seen }
    }

    pub fn found_nothing(&self) -> bool {
        matches!(self.seen, PathState::Nothing)
    }

    pub fn found_folder(&self) -> bool {
        matches!(self.seen, PathState::Folder | PathState::Entries(_))
    }

    /// Whether the disk still shows the same.
    pub fn is_current(&self, store: &Store) -> bool {
        let Ok(metadata) = self.path.metadata() else { return self.found_nothing() };
        match &self.seen {
            PathState::Nothing => false,
            PathState::File(stamp) => *stamp == Stamp::of(&metadata),
            PathState::Folder => metadata.is_dir(),
            PathState::Entries(before) => match store.listing(&self.path, &metadata) {
                Ok(now) => Arc::ptr_eq(&now, before) || (is_subset(&now, before) && is_subset(before, &now)),
                Err(_) => false,
            },
        }
    }
}

/// Editors and writers keep files of such names beside a plan for a moment.
pub fn is_scratch_name(name: &OsStr) -> bool {
    let name = name.as_encoded_bytes();
    name.starts_with(b".") || name.ends_with(b"~")
}

fn is_subset(part: &Listing, whole: &Listing) -> bool {
    part.keys().all(|name| whole.contains_key(name) || is_scratch_name(name.as_ref()))
}
