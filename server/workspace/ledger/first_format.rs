//! Reads a ledger of version 1, which had one record for each task and also remembered finished work.

use jiff::Timestamp;
use serde::Deserialize;

use super::Ledger;
use crate::identity::{Digest, Surroundings};
use crate::model::{Fact, Mark, Record, TaskKey};

#[derive(Deserialize)]
struct FirstLedger {
    records: Vec<FirstRecord>,
    synced: Option<String>,
}

#[derive(Deserialize)]
struct FirstRecord {
    plan: String,
    item: TaskKey,
    #[serde(default)]
    neighbours: Surroundings,
    #[serde(default)]
    namesakes: Vec<Digest>,
    state: FirstState,
    owner: String,
    branch: Option<String>,
    worktree: String,
    time: Timestamp,
    #[serde(default)]
    is_reopened: bool,
    #[serde(default)]
    is_marked: bool,
    #[serde(default)]
    is_pushed: bool,
    /// The fingerprint of the remote's record that it was to replace.
    replaces: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum FirstState {
    Free,
    Claimed,
    Done,
    Skipped,
}

pub fn parse(text: &str) -> serde_json::Result<Ledger> {
    let first: FirstLedger = serde_json::from_str(text)?;
    let mut ledger = Ledger::default();
    ledger.synced = first.synced;
    for old in first.records {
        for fact in old.facts() {
            ledger.add(Record {
                plan: old.plan.clone(),
                other_names: Vec::new(),
                task: TaskKey {
                    around: old.neighbours,
                    namesake_scopes: old.namesakes.clone(),
                    ..old.item.clone()
                },
                fact,
                owner: old.owner.clone(),
                branch: old.branch.clone(),
                worktree: old.worktree.clone(),
                clone: String::new(),
                time: old.time,
                renewed: None,
                is_pushed: false,
            });
            if let Some(record) = ledger.records.last_mut() {
                record.is_pushed = old.is_pushed;
            }
        }
        ledger.ended.extend(old.replaces);
    }
    Ok(ledger)
}

impl FirstRecord {
    /// The first keeps the record's time, and so its fingerprint.
    fn facts(&self) -> Vec<Fact> {
        let shown = |mark| Fact::Shown { mark, note: None, commit: None };
        let mut facts = match self.state {
            FirstState::Free => Vec::new(),
            FirstState::Claimed => vec![Fact::Claim { is_marked: self.is_marked }],
            FirstState::Done => vec![shown(Mark::Done)],
            FirstState::Skipped => vec![shown(Mark::Skipped)],
        };
        if self.is_reopened {
            for mark in [Mark::Done, Mark::Skipped] {
                facts.push(Fact::Overrule { mark, source: String::new(), is_undated: false });
            }
        }
        facts
    }
}
