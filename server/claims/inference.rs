//! What a copy of a plan says of a task, where the ledger says otherwise.

use jiff::{SignedDuration, Timestamp};

use super::copies::{CopySource, PlanCopy};
use super::record::{is_after, may_hide};
use crate::git::Checkout;
use crate::model::{Cx, Record, RecordState, State, TaskIndex};
use crate::workspace::ledger::Ledger;

/// A tag gives only the minute.
const TAG_PRECISION: SignedDuration = SignedDuration::from_mins(1);

pub struct Inference {
    pub record: Record,
    /// The fingerprint of the item's record when the copy was read. If the record has changed, the inference is out of date.
    pub expects: Option<String>,
    /// The worktree that the record is from, where that may have no id yet.
    pub maker: Option<Checkout>,
}

impl Inference {
    /// Whether `ledger` still has the record that the copy was compared with.
    pub fn fits(&self, ledger: &Ledger) -> bool {
        ledger.about_same_item(&self.record).map(Record::fingerprint) == self.expects
    }
}

/// A task of a copy.
pub struct TaskInCopy<'a> {
    pub copy: &'a PlanCopy,
    pub cx: &'a Cx<'a>,
    pub task: TaskIndex,
    pub known: Option<&'a Record>,
    /// The known record was made where the copy was.
    pub is_maker: bool,
}

/// A finished box, a start marker or a tag.
struct WrittenMark {
    state: RecordState,
    /// Only a tag names an owner.
    owner: Option<String>,
    time: Timestamp,
    /// The mark gives its own time. One that does not takes the file's.
    is_dated: bool,
}

impl TaskInCopy<'_> {
    /// The record that is called for. `is_news_here` says whether the copy's mark was made on its branch alone.
    pub fn news(
        &self,
        is_news_here: impl Fn() -> bool,
        blank: impl Fn() -> Option<Record>,
    ) -> Option<Record> {
        if let Some(own) = self.known
            && self.is_maker
            && own.state != RecordState::Free
        {
            return self.revise(own);
        }
        let mark = self.mark()?;
        if self.known.is_some_and(|known| !self.outdoes(&mark, known)) || self.has_lapsed(&mark) {
            return None;
        }
        // What this worktree shows is for the others to find.
        let ticks_own_reopened = self.is_maker && mark.state.is_finished();
        if self.copy.location == CopySource::Here || (!ticks_own_reopened && !is_news_here()) {
            return None;
        }
        let earlier = self.known.cloned().or_else(blank)?;
        Some(Record {
            owner: mark.owner.or_else(|| Some(self.cx.ledger()?.login.clone()))?,
            is_marked: true,
            is_by_hand: true,
            ..self.copy.following(&earlier, mark.state, mark.time)
        })
    }

    /// Whether another version shows the same of its `task`.
    pub fn is_marked_as(&self, other: &Cx, task: TaskIndex) -> bool {
        let tag =
            |cx: &Cx, task| cx.behaviour.written_holder(cx, task).map(|holder| (holder.owner, holder.hold));
        let (own_state, other_state) = (self.cx.task(self.task).state, other.task(task).state);
        other_state.is_finished() || (other_state == own_state && tag(other, task) == tag(self.cx, self.task))
    }

    /// What has become of a record in the worktree that made it.
    fn revise(&self, own: &Record) -> Option<Record> {
        let later = self.modified().max(own.time + SignedDuration::from_nanos(1));
        let mark = self.mark();
        let is_claim = own.state == RecordState::Claimed;
        match &mark {
            Some(mark) if mark.state.is_finished() => {
                let is_old_tick = own.is_reopened && !is_after(self.copy.modified, own);
                if !is_claim || is_old_tick {
                    return None;
                }
                Some(Record { is_marked: true, ..self.copy.following(own, mark.state, later) })
            }
            _ if self.copy.location == CopySource::Branch => None,
            Some(WrittenMark { owner: Some(owner), time, is_dated: true, .. })
                if is_claim && own.is_marked && time.duration_since(own.time).abs() > TAG_PRECISION =>
            {
                Some(Record { owner: owner.clone(), ..self.copy.following(own, own.state, *time) })
            }
            _ if own.is_marked && !(is_claim && self.cx.is_marked(self.task)) => {
                if !is_after(self.copy.modified, own) || may_hide(self.copy.maker.as_ref()?, own) {
                    return None;
                }
                Some(Record { is_marked: false, ..self.copy.following(own, RecordState::Free, later) })
            }
            _ if is_claim && self.copy.branch.is_some() && self.copy.branch != own.branch => {
                Some(self.copy.following(own, own.state, own.time + SignedDuration::from_nanos(1)))
            }
            _ => None,
        }
    }

    /// Whether a mark is later news than a record that is free, or is from elsewhere.
    fn outdoes(&self, mark: &WrittenMark, known: &Record) -> bool {
        if known.state.is_finished() {
            false
        } else if self.is_maker && !mark.is_dated {
            is_after(self.copy.modified, known)
        } else if mark.state.is_finished() {
            !known.is_reopened
        } else {
            // A mark without a time may have come by a merge.
            mark.is_dated && mark.time > known.time
        }
    }

    fn has_lapsed(&self, mark: &WrittenMark) -> bool {
        let age = mark.time.duration_until(self.cx.facts.now.timestamp());
        mark.state == RecordState::Claimed && age >= self.cx.facts.settings.claim_ttl
    }

    fn mark(&self) -> Option<WrittenMark> {
        let state = match self.cx.task(self.task).state {
            State::Done => RecordState::Done,
            State::Skipped => RecordState::Skipped,
            // Nobody is at work on a branch that no worktree has.
            _ if self.copy.location == CopySource::Branch => return None,
            _ if self.cx.is_marked(self.task) => RecordState::Claimed,
            _ => return None,
        };
        let mut mark = WrittenMark { state, owner: None, time: self.modified(), is_dated: false };
        if state == RecordState::Claimed
            && let Some(holder) = self.cx.behaviour.written_holder(self.cx, self.task)
        {
            mark.is_dated = holder.since().is_some();
            mark.time = holder.since().unwrap_or(mark.time);
            mark.owner = holder.owner;
        }
        Some(mark)
    }

    fn modified(&self) -> Timestamp {
        self.copy.modified.min(self.cx.facts.now.timestamp())
    }
}

impl PlanCopy {
    /// The record that takes the place of `earlier` by what this copy shows.
    pub fn following(&self, earlier: &Record, state: RecordState, time: Timestamp) -> Record {
        Record {
            state,
            time,
            branch: self.branch.clone(),
            is_reopened: earlier.is_reopened && !state.is_finished(),
            reflog_length: self.maker.as_ref().and_then(Checkout::reflog_length).unwrap_or_default(),
            is_pushed: false,
            replaces: None,
            ..earlier.clone()
        }
    }
}
