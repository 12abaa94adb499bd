//! What a verb changes in the ledger.

use serde::{Deserialize, Serialize};

use super::{Fact, Mark, Record, Sighting, Storage, TaskKey};
use crate::identity::Likeness;
use crate::model::{Cx, Role, TaskIndex, Verb, VerbKind, WaitsOn};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LedgerEdit {
    /// The fingerprints of the records that end.
    pub ended: Vec<String>,
    /// Whoever writes the ledger fills in where these were made.
    pub added: Vec<Record>,
}

impl LedgerEdit {
    pub fn is_empty(&self) -> bool {
        self.ended.is_empty() && self.added.is_empty()
    }

    pub fn ends(&self, record: &Record) -> bool {
        !self.ended.is_empty() && self.ended.contains(&record.fingerprint())
    }

    pub fn overrules(&self, seen: &Sighting) -> bool {
        let is_of_its_mark =
            |record: &Record| matches!(record.fact, Fact::Overrule { mark, .. } if mark == seen.mark);
        self.added.iter().any(|record| is_of_its_mark(record) && record.task == seen.change.task)
    }

    pub fn claim(&self) -> Option<&Record> {
        self.added.iter().find(|record| record.is_claim())
    }
}

impl VerbKind {
    /// Whether it depends on what others have done, or may change the ledger.
    pub fn is_shared(self) -> bool {
        use VerbKind::{Add, Block, Claim, Done, Release, Reopen, Skip};
        matches!(self, Claim | Release | Done | Block | Skip | Reopen | Add)
    }
}

impl Cx<'_> {
    /// What the ledger must be told of a verb that was allowed. `self` is the plan before it.
    pub fn ledger_edit(&self, task: TaskIndex, verb: &Verb) -> LedgerEdit {
        let mut edit = LedgerEdit::default();
        let kind = verb.kind();
        let is_about_task = kind.is_shared() && kind != VerbKind::Add;
        if !is_about_task || self.ledger().is_none() || self.task(task).role == Role::Uncounted {
            return edit;
        }
        let ends_claim = self.ends_claim(task, kind);
        if ends_claim {
            let claims = self.records_of(task).filter(|record| record.value.is_claim());
            edit.ended.extend(claims.map(|claim| claim.value.fingerprint()));
        }
        let is_taken = self.facts.take_from.is_some() && matches!(kind, VerbKind::Claim | VerbKind::Release);
        for sighting in self.sightings_of(task).map(|found| found.value) {
            let is_overruled = match sighting.mark {
                Mark::Started => ends_claim,
                _ => kind == VerbKind::Reopen || is_taken,
            };
            for origin in sighting.origins.iter().filter(|_| is_overruled) {
                let is_undated = origin.storage >= Storage::Uncommitted || sighting.mark == Mark::Started;
                let source = origin.bare_name().to_owned();
                let fact = Fact::Overrule { mark: sighting.mark, source, is_undated };
                edit.added.push(self.new_record(sighting.change.task.clone(), fact));
            }
        }
        self.record_own_mark(task, verb, &mut edit);
        edit
    }

    fn ends_claim(&self, task: TaskIndex, verb: VerbKind) -> bool {
        let may_end =
            self.claimant(task).is_none_or(|holder| holder.has_lapsed(self) || self.may_end(&holder));
        match verb {
            VerbKind::Claim => true,
            // Finishing a task must not end another worktree's claim on what may be other work.
            VerbKind::Done => {
                may_end || self.claim_record(task).is_some_and(|claim| claim.likeness > Likeness::Unsure)
            }
            VerbKind::Reopen => may_end && self.is_in_progress(task),
            _ => may_end,
        }
    }

    fn record_own_mark(&self, task: TaskIndex, verb: &Verb, edit: &mut LedgerEdit) {
        let own_source = self.ledger().map(|ledger| ledger.source.clone()).unwrap_or_default();
        let old_mark = self.mark(task);
        let (mark, note) = match verb {
            Verb::Claim => (Mark::Started, None),
            Verb::Done { .. } => (Mark::Done, None),
            Verb::Skip { note } => (Mark::Skipped, Some(note.clone())),
            Verb::Block { note, waits_on, .. } if *waits_on != Some(WaitsOn::Nobody) => {
                (Mark::Blocked, note.clone())
            }
            Verb::Reopen => {
                // Until the reopening is committed, this worktree's own branch goes on showing the mark.
                if let Some(mark) = old_mark.filter(|&mark| mark != Mark::Started) {
                    let fact = Fact::Overrule { mark, source: own_source, is_undated: false };
                    edit.added.push(self.new_record(self.key(task), fact));
                }
                return;
            }
            _ => return,
        };
        let fact = match mark {
            Mark::Started => Fact::Claim { is_marked: self.can_show_claim(task) },
            _ if old_mark == Some(mark) => return,
            _ => Fact::Shown { mark, note, commit: None },
        };
        edit.added.push(self.new_record(self.key(task), fact));
        for record in self.records_of(task).map(|found| found.value) {
            if let Fact::Overrule { mark: overruled, source, .. } = &record.fact
                && *overruled == mark
                && (*source == own_source || (record.branch.is_some() && record.reopens().is_some()))
            {
                edit.ended.push(record.fingerprint());
            }
        }
    }

    /// The user's record, made now.
    pub fn new_record(&self, task: TaskKey, fact: Fact) -> Record {
        let ledger = self.ledger();
        Record {
            plan: ledger.map(|ledger| ledger.plan.clone()).unwrap_or_default(),
            other_names: Vec::new(),
            task,
            fact,
            owner: self.facts.owner.to_owned(),
            branch: None,
            worktree: ledger.map(|ledger| ledger.worktree.clone()).unwrap_or_default(),
            clone: String::new(),
            time: self.facts.now.timestamp(),
            renewed: None,
            is_pushed: false,
        }
    }
}
