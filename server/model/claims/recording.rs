//! What a verb puts in the ledger.

use super::{Keys, Record, RecordState};
use crate::model::{Cx, Role, TaskIndex, VerbKind};
use crate::text::words::folded;

impl VerbKind {
    /// Whether it may change the ledger.
    pub fn is_recorded(self) -> bool {
        use VerbKind::{Add, Block, Claim, Done, Release, Reopen, Skip};
        matches!(self, Claim | Release | Done | Block | Skip | Reopen | Add)
    }
}

impl Cx<'_> {
    /// The state that the ledger must get for a verb that was allowed. `self` is the plan before it.
    pub fn state_to_record(&self, task: TaskIndex, verb: VerbKind) -> Option<RecordState> {
        if !verb.is_recorded() || self.ledger().is_none() || self.task(task).role == Role::Uncounted {
            return None;
        }
        let was_finished = self.task(task).state.is_finished();
        let recorded = self.record(task).map(|record| record.state);
        let is_recorded_claimed = recorded == Some(RecordState::Claimed);
        let is_recorded_finished = recorded.is_some_and(RecordState::is_finished);
        let holder = self.holder(task);
        let ends_claim = is_recorded_claimed && holder.as_ref().is_none_or(|holder| self.may_end(holder));
        let is_taken = holder.as_ref().is_some_and(|holder| self.is_taken_from(holder));
        let state = match verb {
            VerbKind::Claim => RecordState::Claimed,
            VerbKind::Done | VerbKind::Skip if was_finished && !is_recorded_claimed => return None,
            VerbKind::Done => RecordState::Done,
            VerbKind::Skip => RecordState::Skipped,
            VerbKind::Release | VerbKind::Block if ends_claim || (is_recorded_finished && is_taken) => {
                RecordState::Free
            }
            VerbKind::Reopen if was_finished || is_recorded_finished => RecordState::Free,
            VerbKind::Reopen if ends_claim && self.is_in_progress(task) => RecordState::Free,
            _ => return None,
        };
        Some(state)
    }

    /// The user's record of a task, made now. It takes the place of the task's present one.
    pub fn new_record(&self, keys: &Keys, task: TaskIndex, state: RecordState) -> Option<Record> {
        let ledger = self.ledger()?;
        let earlier = self.record(task);
        let was_finished = self.task(task).state.is_finished()
            || earlier.is_some_and(|earlier| earlier.state.is_finished() || earlier.is_reopened);
        Some(Record {
            plan: ledger.plan.clone(),
            item: match earlier {
                Some(earlier) => earlier.item.clone(),
                None => keys.key(task),
            },
            neighbours: keys.neighbours(task),
            state,
            owner: self.facts.owner.to_owned(),
            branch: None,
            worktree: ledger.worktree.clone(),
            time: self.facts.now.timestamp(),
            is_reopened: was_finished && !state.is_finished(),
            is_marked: match state {
                RecordState::Free => false,
                RecordState::Claimed => self.can_show_claim(task),
                RecordState::Done | RecordState::Skipped => true,
            },
            is_by_hand: false,
            reflog_length: 0,
            is_pushed: false,
            replaces: None,
        })
    }

    /// Keeps a task that was just added apart from another branch's new task of the same id, and from
    /// finished work of the same title.
    pub fn record_of_new_task(&self, keys: &Keys, task: TaskIndex) -> Option<Record> {
        let item = keys.key(task);
        let namesake = self.record(task).filter(|known| folded(&known.item.title) == folded(&item.title));
        let record = self.new_record(keys, task, RecordState::Free)?;
        match namesake {
            Some(known) if known.state.is_finished() => Some(record),
            Some(_) => None,
            None => Some(Record { item, is_reopened: false, ..record }),
        }
    }
}
