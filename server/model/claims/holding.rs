//! Who holds a task, by the plan's text and the ledger together. Every command and editor asks [`Cx::holder`].

use jiff::Timestamp;
use rustc_hash::FxHashMap;

use super::{Hold, Holder, Record, RecordState};
use crate::identity::Likeness;
use crate::model::{Cx, State, TaskIndex};
use crate::text::words::quoted;

impl Cx<'_> {
    /// Who keeps others off an unfinished task.
    pub fn holder(&self, task: TaskIndex) -> Option<Holder> {
        self.last_holder(task).filter(|holder| !holder.has_lapsed(self))
    }

    /// As [`Self::holder`], or else the one whose claim has lapsed.
    pub fn last_holder(&self, task: TaskIndex) -> Option<Holder> {
        if self.task(task).state.is_finished() {
            return None;
        }
        let written = self.behaviour.written_holder(self, task);
        let Some(recorded) = self.recorded_holder(task) else { return written };
        let Some(written) = written else { return Some(recorded) };
        let is_same_owner = recorded.owner == written.owner;
        let prefers_record = match (recorded.since(), written.since()) {
            (None, _) => true,
            // A tag can be edited, so its time counts in the worktree that wrote it.
            (Some(recorded_at), Some(written_at)) if recorded.is_elsewhere || !is_same_owner => {
                recorded_at >= written_at
            }
            _ if is_same_owner => return Some(Holder { hold: written.hold, ..recorded }),
            _ => !recorded.has_lapsed(self),
        };
        Some(if prefers_record { recorded } else { written })
    }

    /// Whether the plan's own text shows that somebody has started a task.
    pub fn is_marked(&self, task: TaskIndex) -> bool {
        let is_started = self.task(task).state == State::Active && self.task(task).has_own_marker();
        is_started || self.behaviour.written_holder(self, task).is_some()
    }

    /// Started by another, whose claim has lapsed.
    pub fn is_abandoned(&self, task: TaskIndex) -> bool {
        self.last_holder(task).is_some_and(|holder| holder.has_lapsed(self) && !holder.is_user(self))
    }

    /// In progress, as far as anyone knows.
    pub fn is_in_progress(&self, task: TaskIndex) -> bool {
        let is_left_half_done = self.task(task).has_only_ticks() && self.holder(task).is_none();
        self.task(task).state == State::Active && !is_left_half_done && !self.is_abandoned(task)
    }

    /// The tasks in progress that one person has beside another. Those that nobody holds count as the user's.
    pub fn started_side_by_side(&self) -> Vec<TaskIndex> {
        let started: Vec<TaskIndex> = self.plan.in_state(State::Active).collect();
        if started.len() < 2 {
            return Vec::new();
        }
        let mut by_worker: FxHashMap<Option<(&str, &str)>, Vec<TaskIndex>> = FxHashMap::default();
        for task in started {
            let worker = match (self.holder(task), self.record(task)) {
                (Some(holder), _) if holder.is_finished() => continue,
                (Some(holder), Some(claim)) if !holder.is_user(self) => {
                    Some((&*claim.owner, &*claim.worktree))
                }
                _ => None,
            };
            by_worker.entry(worker).or_default().push(task);
        }
        let mut tasks: Vec<TaskIndex> =
            by_worker.into_values().filter(|own| own.len() > 1).flatten().collect();
        tasks.sort();
        tasks
    }

    /// When findings or holders next change by the passing of time alone.
    pub fn changes_at(&self) -> Option<Timestamp> {
        let mut lapses = Vec::from_iter(self.behaviour.changes_at(self));
        for task in self.recorded_tasks() {
            if let (Some(holder), Some(record)) = (self.holder(task), self.record(task)) {
                lapses.push(holder.until(self).unwrap_or(record.ends_at()));
            }
        }
        lapses.into_iter().min()
    }

    fn recorded_holder(&self, task: TaskIndex) -> Option<Holder> {
        let record = self.record(task)?;
        let is_elsewhere = !self.is_from_here(record);
        let hold = match record.state {
            RecordState::Free => return None,
            RecordState::Done | RecordState::Skipped if !is_elsewhere => return None,
            RecordState::Done => Hold::Finished(State::Done),
            RecordState::Skipped => Hold::Finished(State::Skipped),
            RecordState::Claimed if !is_elsewhere && self.file_overrules(task, record) => return None,
            RecordState::Claimed => Hold::Claim { since: record.time },
        };
        Some(Holder {
            owner: Some(record.owner.clone()),
            branch: record.branch.clone(),
            is_elsewhere,
            hold,
            doubt: self.doubt(task, record),
        })
    }

    fn doubt(&self, task: TaskIndex, record: &Record) -> Option<String> {
        if self.likeness_to_record(task) != Likeness::Unsure {
            return None;
        }
        let place = if record.item.title == self.recorded_title(task) {
            " under another heading or parent"
        } else {
            ""
        };
        Some(format!("if it is the same task as {}{place}", quoted(&record.item.title)))
    }

    /// Whether the file of the worktree that made a claim says better.
    fn file_overrules(&self, task: TaskIndex, claim: &Record) -> bool {
        if claim.is_by_hand {
            return true;
        }
        if !claim.is_marked || self.is_marked(task) {
            return false;
        }
        // An unsaved buffer may lack the mark only because it is behind the disk.
        self.facts.files.saved(&self.place.main).is_none_or(|saved| saved.as_str() == self.text)
    }
}
