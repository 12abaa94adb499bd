//! Reads versions of one plan, and keeps how they differ by their blobs, so that each pair is compared once.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::changes::{self, Changes};
use crate::git::{self, Checkout};
use crate::model::{Cx, Place, Subject};
use crate::workspace::git_cache::Slot;
use crate::workspace::{Opened, Workspace};

/// This bounds the versions that are in memory at once.
const PAIRS_AT_ONCE: usize = 100;
/// Once more comparisons than this are kept in vain, they are dropped.
const MOST_UNUSED: usize = 1000;

/// An older and a newer version. `None` stands for a commit that lacks the plan.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct BlobPair(pub Option<String>, pub Option<String>);

impl BlobPair {
    fn name(&self) -> String {
        format!("{} {}", self.0.as_deref().unwrap_or_default(), self.1.as_deref().unwrap_or_default())
    }
}

/// Reads any text as a version of the plan.
pub struct Versions<'a> {
    workspace: &'a Workspace,
    pub checkout: &'a Checkout,
    pub place: &'a Place,
    /// Most surveys find all their answers kept, and so open nothing.
    opened: OnceCell<Opened>,
}

impl<'a> Versions<'a> {
    pub fn new(workspace: &'a Workspace, checkout: &'a Checkout, place: &'a Place) -> Self {
        Self { workspace, checkout, place, opened: OnceCell::new() }
    }

    pub fn read(&self, text: String) -> Result<Subject> {
        let opened = self.opened()?;
        Ok(opened.subject.with_text(text, &opened.view))
    }

    pub fn cx<'b>(&'b self, version: &'b Subject) -> Result<Cx<'b>> {
        Ok(version.cx(self.opened()?.facts()))
    }

    /// As [`Self::read_blobs`], for the blob that is asked for again whenever a worktree's `file` changes.
    pub fn read_kept_blob(&self, blob: &str, file: &Path) -> Result<Option<Subject>> {
        let ask = || Ok(git::read_present_blobs(&self.checkout.top, [blob])?.remove(blob));
        let text: Option<String> = Slot::new(self.checkout, ("blob", file)).get_or_make(blob, ask)?;
        text.map(|text| self.read(text)).transpose()
    }

    /// A blob that git lacks, as in a partial clone, is left out.
    fn read_blobs<'b>(&self, blobs: BTreeSet<&'b str>) -> Result<FxHashMap<&'b str, Subject>> {
        let mut versions = FxHashMap::default();
        for (blob, text) in git::read_present_blobs(&self.checkout.top, blobs)? {
            versions.insert(blob, self.read(text)?);
        }
        Ok(versions)
    }

    fn opened(&self) -> Result<&Opened> {
        if let Some(opened) = self.opened.get() {
            return Ok(opened);
        }
        let opened = self.workspace.open_plan(self.place)?;
        Ok(self.opened.get_or_init(|| opened))
    }
}

/// The comparisons of one plan's committed versions, which all worktrees share.
pub struct Comparisons<'a> {
    versions: &'a Versions<'a>,
    slot: Slot,
    known: FxHashMap<String, Changes>,
    used: FxHashSet<String>,
    has_grown: bool,
}

impl<'a> Comparisons<'a> {
    pub fn load(versions: &'a Versions<'a>, plan: &str) -> Self {
        let slot = Slot::new(versions.checkout, ("comparisons", plan));
        let known = slot.get(versions.place.dialect.name).unwrap_or_default();
        Self { versions, slot, known, used: FxHashSet::default(), has_grown: false }
    }

    /// Makes [`Self::get`] know these pairs.
    pub fn prepare<'b>(&mut self, pairs: impl IntoIterator<Item = &'b BlobPair>) -> Result<()> {
        let mut missing = Vec::new();
        for pair in BTreeSet::from_iter(pairs) {
            self.used.insert(pair.name());
            if pair.0 != pair.1 && !self.known.contains_key(&pair.name()) {
                missing.push(pair);
            }
        }
        for pairs in missing.chunks(PAIRS_AT_ONCE) {
            self.compare(pairs)?;
        }
        Ok(())
    }

    pub fn get(&self, pair: &BlobPair) -> Option<&Changes> {
        self.known.get(&pair.name())
    }

    pub fn keep(mut self) {
        if self.known.len() > self.used.len() + MOST_UNUSED {
            self.known.retain(|name, _| self.used.contains(name));
        }
        if self.has_grown {
            self.slot.put(self.versions.place.dialect.name, &self.known);
        }
    }

    fn compare(&mut self, pairs: &[&BlobPair]) -> Result<()> {
        let versions = self.versions;
        let blobs = pairs.iter().flat_map(|pair| [pair.0.as_deref(), pair.1.as_deref()]).flatten().collect();
        let read = versions.read_blobs(blobs)?;
        let absent = versions.read(String::new())?;
        let version = |blob: &Option<String>| match blob {
            Some(blob) => read.get(blob.as_str()),
            None => Some(&absent),
        };
        for pair in pairs {
            if let (Some(old), Some(new)) = (version(&pair.0), version(&pair.1)) {
                let changes = changes::between(&versions.cx(old)?, &versions.cx(new)?);
                self.known.insert(pair.name(), changes);
                self.has_grown = true;
            }
        }
        Ok(())
    }
}
