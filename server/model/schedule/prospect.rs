//! What a worker who wants a task can hope for from one plan.

use super::{ImpliedOrder, Merged, Obstacle, Schedule, Standing, Wanted};
use crate::model::{Cx, Holder, Role, TaskIndex};

/// The most hopeful sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prospect {
    CanStart,
    /// What is needed is on the main branch.
    Behind,
    /// Others hold what is needed, or have finished it on a branch.
    Waiting,
    /// As [`Self::Waiting`], but only the worker's own claim can change anything.
    OwnClaim,
    Stuck,
    Finished,
}

impl Prospect {
    /// The prospect, and why.
    pub fn of(cx: &Cx, wanted: &Wanted) -> (Self, String) {
        let schedule = Schedule::of(cx, wanted.implied);
        if !schedule.free(wanted).is_empty() {
            return (Self::CanStart, schedule.outlook());
        }
        let left = wanted.among(cx, schedule.entries.keys().filter(|&task| schedule.is_left_to_do(task)));
        let has_hidden_work = !wanted.has_filter() && cx.plan.hides_open_work();
        if left.is_empty() && !has_hidden_work {
            return (Self::Finished, String::new());
        }
        let others: Vec<Schedule> = cx.awaited_plans().iter().map(Cx::schedule).collect();
        let mut in_hand = Vec::new();
        for plan in [&schedule].into_iter().chain(&others) {
            in_hand.append(&mut plan.work_in_hand());
        }
        let would_free = |merged| !Schedule::supposing(cx, wanted.implied, merged).free(wanted).is_empty();
        let helps = |merged| would_free(merged) || others.iter().any(|other| other.gains_by(merged));
        let prospect = if helps(Merged::MainBranch) {
            Self::Behind
        } else if helps(Merged::Everything) {
            Self::Waiting
        } else {
            in_hand.into_iter().min().unwrap_or(Self::Stuck)
        };
        (prospect, schedule.why_none_of(&left, &others))
    }
}

impl Schedule<'_> {
    /// The wanted tasks that a claim could take, best first.
    pub fn free(&self, wanted: &Wanted) -> Vec<TaskIndex> {
        let free = self.startable.iter().copied().filter(|&task| !self.cx.is_in_progress(task));
        wanted.among(&self.cx, free)
    }

    /// False for work that is put off or given up, and for work that only has to be merged.
    fn is_left_to_do(&self, task: TaskIndex) -> bool {
        let (cx, entry) = (&self.cx, &self.entries[task]);
        match (entry.standing, entry.obstacle) {
            _ if cx.task(task).role != Role::Required || Merged::Everything.has(cx, task) => false,
            (Standing::Finished | Standing::NotRequired | Standing::Parent | Standing::ReadyToTick, _) => {
                false
            }
            (Standing::Taken(held), _) => !Merged::Everything.has(cx, held),
            (_, Some(Obstacle::Parked(source) | Obstacle::Stopped(source))) => cx.needs_unblocking(source),
            (_, obstacle) => !matches!(obstacle, Some(Obstacle::AlreadyDone(_))),
        }
    }

    /// One prospect for each task that is being worked on, which says whether the worker or another has it.
    fn work_in_hand(&self) -> Vec<Prospect> {
        let mut in_hand = Vec::new();
        for (task, entry) in self.entries.iter_enumerated() {
            if entry.standing != Standing::InProgress && entry.standing != Standing::Taken(task) {
                continue;
            }
            match self.cx.holder(task) {
                Some(holder) if holder.is_settled() => {}
                Some(holder) if is_surely_own(&self.cx, &holder) => in_hand.push(Prospect::OwnClaim),
                _ => in_hand.push(Prospect::Waiting),
            }
        }
        in_hand
    }

    /// Whether merging the work of others would free a task here.
    fn gains_by(&self, merged: Merged) -> bool {
        Schedule::supposing(&self.cx, ImpliedOrder::Follow, merged).startable.len() > self.startable.len()
    }

    fn why_none_of(&self, left: &[TaskIndex], others: &[Self]) -> String {
        let mut reason = match left.first() {
            Some(&task) if !self.startable.is_empty() => self.describe(task),
            _ => self.why_nothing_starts(),
        };
        if let Some(other) = others.first() {
            let outlook =
                if other.entries.is_empty() { "there are no tasks yet".into() } else { other.outlook() };
            reason += &format!("; in the plan {}, {outlook}", other.cx.place.slug());
        }
        reason
    }
}

/// Agents that share one checkout and name no owner can't be told apart.
fn is_surely_own(cx: &Cx, holder: &Holder) -> bool {
    let Some(ledger) = cx.ledger() else { return false };
    let has_own_worktree = cx
        .facts
        .files
        .repository(&cx.place.main)
        .is_some_and(|top| !cx.facts.files.is_folder(&top.join(".git")));
    holder.is_user(cx) && (cx.facts.owner != ledger.default_owner || has_own_worktree)
}
