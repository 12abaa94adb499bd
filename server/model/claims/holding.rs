//! Who holds a task, by all that is known of it. Every command and editor asks [`Cx::holder`].

use std::cmp::Reverse;

use jiff::Timestamp;
use rustc_hash::FxHashMap;

use super::key::Matched;
use super::{Hold, Holder, Mark, Record, Sighting, TaskKey};
use crate::identity::Likeness;
use crate::model::{Cx, State, TaskIndex};
use crate::text::words::quoted;

impl Cx<'_> {
    /// Who or what keeps others off an unfinished task.
    pub fn holder(&self, task: TaskIndex) -> Option<Holder> {
        self.last_holder(task).filter(|holder| !holder.has_lapsed(self))
    }

    /// As [`Self::holder`], or else the one whose claim has lapsed.
    pub fn last_holder(&self, task: TaskIndex) -> Option<Holder> {
        if self.task(task).state.is_finished() {
            return None;
        }
        let claimant = self.claimant(task);
        match self.settled_elsewhere(task) {
            // Work that may be on another task counts for less than a live claim on this one.
            Some(settled) if settled.doubt.is_some() => {
                claimant.filter(|it| !it.has_lapsed(self)).or(Some(settled))
            }
            settled => settled.or(claimant),
        }
    }

    /// Who has claimed a task, even if that has lapsed.
    pub(super) fn claimant(&self, task: TaskIndex) -> Option<Holder> {
        let written = self.behaviour.written_holder(self, task);
        let Some(shared) = self.shared_claimant(task) else { return written };
        let Some(written) = written else { return Some(shared) };
        let is_same_owner = shared.owner == written.owner;
        let is_renewed = self.claim_record(task).is_some_and(|claim| claim.value.renewed.is_some());
        let prefers_shared = match (shared.since(), written.since()) {
            // The later of two claims wins, except that a user may edit the time in their own worktree's tag.
            (Some(shared_at), Some(written_at)) if shared.is_elsewhere || !is_same_owner || is_renewed => {
                shared_at >= written_at
            }
            _ if is_same_owner => return Some(Holder { hold: written.hold, ..shared }),
            _ => !shared.has_lapsed(self),
        };
        Some(if prefers_shared { shared } else { written })
    }

    /// Whether the plan's own text shows that somebody has started a task.
    pub fn is_marked(&self, task: TaskIndex) -> bool {
        let is_started = self.task(task).state == State::Active && self.task(task).has_own_marker();
        is_started || self.behaviour.written_holder(self, task).is_some()
    }

    /// Whether somebody else started the task, and their claim has lapsed.
    pub fn is_abandoned(&self, task: TaskIndex) -> bool {
        self.last_holder(task).is_some_and(|holder| holder.has_lapsed(self) && !holder.is_user(self))
    }

    /// Whether the task is started, and nothing shows that the work on it has stopped.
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
        let mut by_worker: FxHashMap<_, Vec<TaskIndex>> = FxHashMap::default();
        for task in started {
            let worker = match self.holder(task) {
                Some(holder) if holder.is_settled() => continue,
                Some(holder) if !holder.is_user(self) && self.shared_claimant(task).is_some() => {
                    Some((holder.name(), holder.branch))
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
        for task in self.tasks_known_elsewhere() {
            lapses.extend(self.holder(task).and_then(|holder| holder.until(self)));
        }
        lapses.into_iter().min()
    }

    /// The weightiest mark that the task has elsewhere, if that outweighs its own.
    fn settled_elsewhere(&self, task: TaskIndex) -> Option<Holder> {
        let settled = self.sightings_of(task).filter(|found| found.value.mark != Mark::Started);
        let best = settled.max_by_key(|found| (found.value.mark, Reverse(&found.value.origins[0])))?;
        let Sighting { mark, change, origins } = best.value;
        if *mark == Mark::Blocked && matches!(self.written_state(task), State::Blocked | State::Skipped) {
            return None;
        }
        let hold = Hold::Settled { mark: *mark, origin: origins[0].clone(), note: change.note.clone() };
        Some(self.sighted_holder(task, best, hold))
    }

    /// The claim in the ledger, or else one that was written by hand in another worktree.
    fn shared_claimant(&self, task: TaskIndex) -> Option<Holder> {
        let recorded = self.claim_record(task).map(|claim| self.recorded_holder(task, claim));
        if recorded.as_ref().is_some_and(|holder| !holder.has_lapsed(self)) {
            return recorded;
        }
        for found in self.sightings_of(task).filter(|found| found.value.mark == Mark::Started) {
            let Some(since) = found.value.change.since else { continue };
            let by_hand = self.sighted_holder(task, found, Hold::Claim { since });
            // The mark of a claim that has lapsed is no claim of its own.
            let is_recorded = recorded.as_ref().is_some_and(|recorded| recorded.branch == by_hand.branch);
            if !is_recorded && !by_hand.has_lapsed(self) {
                return Some(by_hand);
            }
        }
        recorded
    }

    fn recorded_holder(&self, task: TaskIndex, claim: Matched<&Record>) -> Holder {
        let record = claim.value;
        Holder {
            owner: Some(record.owner.clone()),
            branch: record.branch.clone(),
            is_elsewhere: !self.is_from_here(record),
            hold: Hold::Claim { since: record.last_active() },
            doubt: if claim.likeness == Likeness::Unsure {
                Some(self.doubt(task, &record.task))
            } else {
                None
            },
        }
    }

    fn sighted_holder(&self, task: TaskIndex, found: Matched<&Sighting>, hold: Hold) -> Holder {
        let Sighting { change, origins, .. } = found.value;
        let doubt = match &change.reworded {
            Some(reworded) if change.is_unsure => Some(self.doubt(task, reworded)),
            _ if found.likeness == Likeness::Unsure => Some(self.doubt(task, &change.task)),
            _ => None,
        };
        let branch = origins[0].branch().map(str::to_owned);
        Holder { owner: change.owner.clone(), branch, is_elsewhere: true, hold, doubt }
    }

    fn doubt(&self, task: TaskIndex, other: &TaskKey) -> String {
        let place = if other.title == self.key_title(task) { " under another heading or parent" } else { "" };
        format!("if it is the same task as {}{place}", quoted(&other.title))
    }
}
