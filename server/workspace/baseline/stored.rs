//! What outlasts a restart of the editor or the server: the base of each buffer of a file, and any lost work.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::lost::{LostWork, Step, TakenIn};
use super::snapshots::{Digest, Shelf, Snapshots};
use crate::text::diff::distance;

/// Several editors may have one file open, and one that crashed leaves its base behind.
const MOST_BASES: usize = 4;

#[derive(Default, Serialize, Deserialize)]
struct Record {
    /// The newest base is last.
    bases: Vec<String>,
    /// A text before and after the work.
    lost: Option<[String; 2]>,
    /// An editor can still undo a merge after a restart of the server.
    taken_in: Vec<TakenIn>,
}

pub struct Stored {
    path: PathBuf,
    /// What this buffer has in the record.
    base: Option<Arc<str>>,
    lost: Option<Step>,
    is_trusted: bool,
}

impl Stored {
    /// `lost` gets what was stored of it.
    pub fn read(path: &Path, lost: &mut LostWork) -> Self {
        let mut stored = Self { path: path.to_owned(), base: None, lost: None, is_trusted: false };
        let record = stored.record();
        lost.watched = record.taken_in.into();
        if let Some([before, after]) = record.lost {
            lost.add(Step { before: before.into(), after: after.into() });
        }
        stored.lost = lost.sure().cloned();
        stored
    }

    /// The stored base that is most like the buffer. A base that is too old loses none of the file's work.
    pub fn take_base_of(&mut self, buffer: &str, disk: &Arc<str>) -> Option<Arc<str>> {
        let base = self.record().bases.into_iter().rev().min_by_key(|base| distance(base, buffer))?;
        self.base = Some(if base == **disk { disk.clone() } else { base.into() });
        self.base.clone()
    }

    /// Another editor that saves may have removed a base which both buffers had.
    pub fn distrust(&mut self) {
        self.is_trusted = false;
    }

    pub fn keep(&mut self, base: Option<&Arc<str>>, lost_work: &LostWork) {
        let lost = lost_work.sure();
        let has_base = is_same(self.base.as_ref(), base);
        let has_lost = is_same(self.lost.as_ref().map(|step| &step.after), lost.map(|step| &step.after));
        if self.is_trusted && has_base && has_lost {
            return;
        }
        let mut record = self.record();
        let is_own = |text: &str| [self.base.as_ref(), base].into_iter().flatten().any(|own| **own == *text);
        record.bases.retain(|text| !is_own(text));
        record.bases.extend(base.map(|base| base.to_string()));
        record.bases.drain(..record.bases.len().saturating_sub(MOST_BASES));
        record.taken_in =
            if base.is_some() { lost_work.watched.iter().cloned().collect() } else { Vec::new() };
        if !has_lost {
            record.lost = lost.map(|step| [step.before.to_string(), step.after.to_string()]);
        }
        if let Err(error) = self.write(&record) {
            tracing::warn!(path = %self.path.display(), "can't store the buffer's base: {error:#}");
        }
        (self.base, self.lost, self.is_trusted) = (base.cloned(), lost.cloned(), true);
    }

    fn record(&self) -> Record {
        Snapshots::of_editors()
            .ok()
            .and_then(|cache| cache.read(Shelf::BASELINES, self.key()))
            .unwrap_or_default()
    }

    fn write(&self, record: &Record) -> Result<()> {
        let cache = Snapshots::of_editors()?;
        if record.bases.is_empty() && record.lost.is_none() {
            cache.remove(Shelf::BASELINES, self.key());
            return Ok(());
        }
        cache.write(Shelf::BASELINES, self.key(), record)?;
        cache.sweep_if_due()
    }

    fn key(&self) -> Digest {
        Digest::of(self.path.to_string_lossy())
    }
}

fn is_same(one: Option<&Arc<str>>, other: Option<&Arc<str>>) -> bool {
    one.map(Arc::as_ptr) == other.map(Arc::as_ptr)
}
