//! What the ledger holds, here and on a remote.

use anyhow::{Result, bail};
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::first_format;
use super::version_of;
use crate::model::Record;
use crate::syntax::{Derived, Document};

const VERSION: u32 = 2;

#[derive(Clone, Serialize, Deserialize)]
pub struct Ledger {
    version: u32,
    pub records: Vec<Record>,
    /// The remote's blob that the pushed records came from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub synced: Option<String>,
    /// The fingerprints of the pushed records that have ended here, until the remote knows it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) ended: Vec<String>,
}

impl Default for Ledger {
    fn default() -> Self {
        Self { version: VERSION, records: Vec::new(), synced: None, ended: Vec::new() }
    }
}

impl Ledger {
    pub fn parse(text: &str) -> Result<Self> {
        // A power cut can leave the file empty.
        if text.is_empty() {
            return Ok(Self::default());
        }
        let parsed = match version_of(text, VERSION)? {
            Some(1) => first_format::parse(text),
            _ => serde_json::from_str(text),
        };
        match parsed {
            Ok(mut ledger) => {
                ledger.drop_expired(Timestamp::now());
                Ok(ledger)
            }
            Err(error) => bail!(
                "it is damaged at line {}; you can delete it, which ends all claims and loses no work",
                error.line()
            ),
        }
    }

    pub fn text(&self) -> Result<String> {
        Ok(serde_json::to_string(self)? + "\n")
    }

    pub fn add(&mut self, mut record: Record) {
        let is_twin = |one: &Record, other: &Record| {
            one.last_active() == other.last_active() && one.worktree == other.worktree
        };
        while record.renewed.is_none() && self.records.iter().any(|known| is_twin(known, &record)) {
            record.time += SignedDuration::from_nanos(1);
        }
        self.records.push(Record { is_pushed: false, ..record });
    }

    /// Removes the record with this fingerprint, if it is still there.
    pub fn end(&mut self, fingerprint: &str) {
        let Some(position) = self.records.iter().position(|known| known.fingerprint() == fingerprint) else {
            return;
        };
        if self.records.remove(position).is_pushed {
            self.ended.push(fingerprint.to_owned());
        }
    }

    pub(super) fn drop_expired(&mut self, now: Timestamp) {
        self.records.retain(|record| now < record.ends_at());
    }

    pub fn has_unpushed(&self) -> bool {
        !self.ended.is_empty() || self.records.iter().any(|record| !record.is_pushed)
    }

    /// The ledger without the fields that mean something only in this repository.
    pub fn for_remote(&self) -> Self {
        let mut shared = Self { records: self.records.clone(), ..Self::default() };
        for record in &mut shared.records {
            record.is_pushed = false;
        }
        shared
    }

    /// Takes the remote's records, and keeps the changes of its own that are still to be pushed.
    /// Returns the unpushed claims that others were first to make.
    pub fn absorb(&mut self, remote: Self, blob: Option<String>) -> Vec<Record> {
        let known: Vec<String> = remote.records.iter().map(Record::fingerprint).collect();
        self.ended.retain(|fingerprint| known.contains(fingerprint));
        let mut records = remote.records;
        records.retain(|record| !self.ended.contains(&record.fingerprint()));
        for record in &mut records {
            record.is_pushed = true;
        }
        let mut lost = Vec::new();
        for own in self.records.drain(..).filter(|own| !own.is_pushed && !known.contains(&own.fingerprint()))
        {
            if records.iter().any(|theirs| theirs.is_pushed && theirs.is_rival_of(&own)) {
                lost.push(own);
            } else {
                records.push(own);
            }
        }
        self.records = records;
        self.synced = blob;
        lost
    }
}

/// A ledger's file, read once for all plans. A file that can't be read counts as empty.
pub struct ParsedLedger(pub Ledger);

impl Derived for ParsedLedger {
    fn derive(doc: &Document) -> Self {
        Self(Ledger::parse(doc.as_str()).unwrap_or_default())
    }
}
