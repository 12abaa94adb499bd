//! What the ledger holds, here and on a remote.

use anyhow::{Result, bail};
use jiff::Timestamp;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::rewrites::KnownEdits;
use crate::model::{ItemKey, Record, RecordState};
use crate::syntax::{Derived, Document};

const VERSION: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub struct Ledger {
    version: u32,
    pub records: Vec<Record>,
    /// The remote's blob that the pushed records came from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub synced: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rewrites: Vec<KnownEdits>,
    /// The epoch tells this ledger from an earlier one that was deleted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub epoch: Option<u64>,
}

/// The ledger is of a later format, so it is neither read nor replaced.
#[derive(Debug, thiserror::Error)]
#[error("it has version {0}, and this planls knows only {VERSION}; upgrade planls")]
pub struct LaterVersion(u32);

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

impl Default for Ledger {
    fn default() -> Self {
        Self { version: VERSION, records: Vec::new(), synced: None, rewrites: Vec::new(), epoch: None }
    }
}

impl Ledger {
    pub fn parse(text: &str) -> Result<Self> {
        // A power cut can leave the file empty.
        if text.is_empty() {
            return Ok(Self::default());
        }
        let parsed = serde_json::from_str::<Self>(text);
        let version = match &parsed {
            Ok(ledger) => ledger.version,
            Err(_) => serde_json::from_str(text).unwrap_or(Versioned { version: VERSION }).version,
        };
        if version > VERSION {
            bail!(LaterVersion(version));
        }
        match parsed {
            Ok(ledger) => Ok(ledger),
            Err(error) => bail!("it is damaged at line {}; deleting it only frees claims", error.line()),
        }
    }

    pub fn text(&self) -> Result<String> {
        Ok(serde_json::to_string(self)? + "\n")
    }

    pub fn of_plan(&self, plan: &str) -> Vec<Record> {
        self.records.iter().filter(|record| record.plan == plan).cloned().collect()
    }

    pub fn about_same_item(&self, record: &Record) -> Option<&Record> {
        self.records.iter().find(|known| known.is_about_same_item(record))
    }

    /// Adds a record in place of its item's last one.
    pub fn put(&mut self, mut record: Record) {
        let Some(known) = self.records.iter_mut().find(|known| known.is_about_same_item(&record)) else {
            self.records.push(record);
            return;
        };
        record.replaces = if known.is_pushed { Some(known.fingerprint()) } else { known.replaces.take() };
        *known = record;
    }

    pub fn drop_ended(&mut self, now: Timestamp) {
        self.records.retain(|record| now < record.ends_at());
        self.rewrites.retain(|rewrite| rewrite.is_recent(now));
    }

    pub fn has_unpushed(&self) -> bool {
        self.records.iter().any(|record| !record.is_pushed)
    }

    /// The ledger without the fields that mean something only in this repository.
    pub fn for_remote(&self) -> Self {
        let mut shared = Self { records: self.records.clone(), ..Self::default() };
        for record in &mut shared.records {
            record.is_pushed = false;
            record.replaces = None;
        }
        shared.drop_ended(Timestamp::now());
        shared
    }

    /// Takes the remote's records, and keeps those of its own that are still to be pushed.
    /// Returns the unpushed claims that others were first to make.
    pub fn absorb(&mut self, remote: Self, blob: Option<String>) -> Vec<Record> {
        let mut records = remote.records;
        let mut positions: FxHashMap<(String, ItemKey), usize> = FxHashMap::default();
        for (position, record) in records.iter_mut().enumerate() {
            record.is_pushed = true;
            positions.insert((record.plan.clone(), record.item.clone()), position);
        }
        let mut lost = Vec::new();
        for mut own in self.records.drain(..).filter(|record| !record.is_pushed) {
            let Some(&position) = positions.get(&(own.plan.clone(), own.item.clone())) else {
                records.push(own);
                continue;
            };
            let theirs = &mut records[position];
            if supersedes(&own, theirs) {
                own.replaces = Some(theirs.fingerprint());
                *theirs = own;
            } else if own.state == RecordState::Claimed && own.worktree != theirs.worktree {
                lost.push(own);
            }
        }
        self.records = records;
        self.synced = blob;
        lost
    }
}

/// Whether an unpushed record is to replace the remote's.
fn supersedes(own: &Record, theirs: &Record) -> bool {
    if own.fingerprint() == theirs.fingerprint() {
        return false;
    }
    if own.replaces == Some(theirs.fingerprint()) {
        return true;
    }
    let is_later = own.time > theirs.time;
    if own.state.is_finished() && !theirs.state.is_finished() {
        return is_later || !theirs.is_reopened;
    }
    is_later && (own.worktree == theirs.worktree || theirs.state == RecordState::Free)
}

/// A ledger's file, read once for all plans. A file that can't be read counts as empty.
pub struct ParsedLedger(pub Ledger);

impl Derived for ParsedLedger {
    fn derive(doc: &Document) -> Self {
        Self(Ledger::parse(doc.as_str()).unwrap_or_default())
    }
}
