//! In some conventions a task is finished by deleting it.

use super::Comparison;
use crate::claims::copies::CopySource;
use crate::claims::inference::Inference;
use crate::claims::record::{is_after, may_hide};
use crate::identity::Likeness;
use crate::model::{Record, RecordState};

impl Comparison<'_> {
    pub(super) fn deletions(&self) -> Vec<Inference> {
        // An editor may have emptied the file to write it.
        if !self.theirs.behaviour.deletes_finished_tasks(&self.theirs) || self.copy.text.is_empty() {
            return Vec::new();
        }
        let mut inferences = self.deleted_claims();
        inferences.append(&mut self.deleted_unclaimed_tasks());
        inferences
    }

    fn deleted_claims(&self) -> Vec<Inference> {
        let mut inferences = Vec::new();
        let Some(ledger) = self.theirs.ledger() else { return inferences };
        for claim in &ledger.records {
            let may_be_hidden = || match &self.copy.maker {
                Some(maker) if self.copy.location != CopySource::Branch => may_hide(maker, claim),
                _ => false,
            };
            if claim.state == RecordState::Claimed
                && self.has_made(claim)
                && is_after(self.copy.modified, claim)
                && self.theirs.task_of_record(claim).is_none()
                && !may_be_hidden()
            {
                let record = self.finished(claim.clone());
                inferences.push(Inference { record, expects: Some(claim.fingerprint()), maker: None });
            }
        }
        inferences
    }

    /// Only the base tells a task that they deleted from one that was added here.
    fn deleted_unclaimed_tasks(&self) -> Vec<Inference> {
        let ours = &self.ours;
        let mut missing = Vec::new();
        for (own, successor) in self.matching.successors.iter_enumerated() {
            let is_free =
                ours.record(own).is_none_or(|known| known.state == RecordState::Free && !known.is_reopened);
            if successor.is_none() && is_free && ours.task(own).holds_open() {
                missing.push(own);
            }
        }
        let mut inferences = Vec::new();
        if missing.is_empty() {
            return inferences;
        }
        let (Some(base), Some(ledger)) = (self.base(), ours.ledger()) else { return inferences };
        let from_base = base.subject.cx(ours.facts).pair_with(ours).at_least(Likeness::Same);
        for own in missing {
            if let Some(old) = from_base.predecessors[own]
                && base.matching.successors[old].is_none()
                && let Some(blank) = ours.new_record(own, RecordState::Free)
            {
                let (owner, worktree) = (ledger.login.clone(), self.worktree());
                let record = self.finished(Record { owner, worktree, is_by_hand: true, ..blank });
                let expects = ours.record(own).map(Record::fingerprint);
                inferences.push(Inference { record, expects, maker: self.copy.maker.clone() });
            }
        }
        inferences
    }

    fn finished(&self, earlier: Record) -> Record {
        let time = self.copy.modified.min(self.ours.facts.now.timestamp());
        let record = self.copy.following(&earlier, RecordState::Done, time);
        Record { is_marked: true, ..record }
    }
}
