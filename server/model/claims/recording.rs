//! What a verb puts in the ledger.

use super::{ItemKey, Record, RecordState};
use crate::identity::{Digest, Likeness};
use crate::model::{Cx, Role, TaskIndex, VerbKind};
use crate::text::words::one_line;

/// It bounds the size of a record.
const MOST_NAMESAKES: usize = 200;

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
    pub fn new_record(&self, task: TaskIndex, state: RecordState) -> Option<Record> {
        let ledger = self.ledger()?;
        // Finishing a task must not end another worktree's claim on what may be other work.
        let may_be_other_work =
            |record: &Record| self.likeness_to_record(task) == Likeness::Unsure && !self.is_from_here(record);
        let earlier = self.record(task).filter(|record| !(state.is_finished() && may_be_other_work(record)));
        let was_finished = self.task(task).state.is_finished()
            || earlier.is_some_and(|earlier| earlier.state.is_finished() || earlier.is_reopened);
        Some(Record {
            plan: ledger.plan.clone(),
            item: match earlier {
                Some(earlier) => earlier.item.clone(),
                None => self.new_key(task),
            },
            around: self.position(task).around,
            namesakes: self.scopes_of_namesakes(task),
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

    fn scopes_of_namesakes(&self, task: TaskIndex) -> Vec<Digest> {
        let own = self.position(task);
        let mut scopes = Vec::new();
        for other in self.plan.tasks.keys().map(|other| self.position(other)) {
            if other.title == own.title && other.around.scope != own.around.scope {
                scopes.extend(other.around.scope);
            }
        }
        scopes.dedup();
        scopes.truncate(MOST_NAMESAKES);
        scopes
    }

    /// A record is compared with the title as it is written, so it keeps the escapes.
    pub(super) fn recorded_title(&self, task: TaskIndex) -> String {
        one_line(&self.raw_title(task).replace("**", ""))
    }

    /// A key that no record of the plan has. A namesake that has moved may have left its key behind.
    pub fn new_key(&self, task: TaskIndex) -> ItemKey {
        let id = self.task(task).id_span.map(|_| self.task(task).id.to_string());
        let mut key =
            ItemKey { id, title: self.recorded_title(task), namesake: self.position(task).namesake };
        let Some(ledger) = self.ledger() else { return key };
        while ledger.records.iter().any(|record| record.item == key) {
            key.namesake = Some(key.namesake.unwrap_or_default() + 1);
        }
        key
    }

    /// Keeps a task that was just added apart from another branch's new task of the same id, and from
    /// finished work of the same title.
    pub fn record_of_new_task(&self, task: TaskIndex) -> Option<Record> {
        let item = self.new_key(task);
        let namesake = self.record(task).filter(|_| self.likeness_to_record(task) == Likeness::Same);
        let record = self.new_record(task, RecordState::Free)?;
        match namesake {
            Some(known) if known.state.is_finished() => Some(record),
            Some(_) => None,
            None => Some(Record { item, is_reopened: false, ..record }),
        }
    }
}
