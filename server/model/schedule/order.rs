//! Whose turn it is. A task waits while an earlier turn has work that holds it up.

use super::turns::Turns;
use super::{Obstacle, Schedule, Standing, moved_past};
use crate::model::{Role, TaskIndex};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImpliedOrder {
    Follow,
    Ignore,
}

impl ImpliedOrder {
    pub fn ignored_if(condition: bool) -> Self {
        if condition { Self::Ignore } else { Self::Follow }
    }
}

/// For each lane, the last turn that may start, if any may.
struct Fronts(Vec<Option<usize>>);

impl Fronts {
    fn new(turns: &Turns, holding: impl Iterator<Item = TaskIndex>) -> Self {
        let mut first_held = vec![usize::MAX; turns.lanes.len()];
        for task in holding {
            let turn = turns.of_task[task];
            first_held[turn.lane] = first_held[turn.lane].min(turn.number);
        }
        let mut fronts = Vec::new();
        for (lane, earlier) in turns.lanes.iter().enumerate() {
            let has_begun = earlier.iter().all(|&other| first_held[other] == usize::MAX);
            fronts.push(if has_begun { Some(first_held[lane]) } else { None });
        }
        Self(fronts)
    }

    fn have_reached(&self, turns: &Turns, task: TaskIndex) -> bool {
        let turn = turns.of_task[task];
        self.0[turn.lane].is_some_and(|front| turn.number <= front)
    }
}

impl Schedule<'_> {
    /// Notes which tasks hold others up, which the plan has moved past, and whose turn has not come.
    pub(super) fn follow_turns(&mut self, turns: &Turns) {
        for (task, is_passed) in moved_past::along_lanes(&self.cx, turns).into_iter_enumerated() {
            self.entries[task].is_moved_past = is_passed;
            self.entries[task].holds_up = self.is_worth_waiting_for(task, turns);
        }
        let holding = || self.entries.keys().filter(|&task| self.entries[task].holds_up);
        let of_leftovers = Fronts::new(turns, holding());
        let of_current = Fronts::new(turns, holding().filter(|&task| !self.entries[task].is_moved_past));
        for (task, entry) in self.entries.iter_mut_enumerated() {
            let fronts = if entry.is_moved_past { &of_leftovers } else { &of_current };
            entry.is_early = !fronts.have_reached(turns, task);
        }
    }

    pub(super) fn hold_later_turns(&mut self) {
        for entry in self.entries.iter_mut().filter(|entry| entry.is_early) {
            entry.obstacle.get_or_insert(Obstacle::Turn);
            if entry.standing == Standing::Ready {
                entry.standing = Standing::Waiting;
            }
        }
    }

    /// False for work that is dropped, deferred or optional, and for a task that waits for such work or for a
    /// later task. Only the tasks above have their answers so far.
    fn is_worth_waiting_for(&self, task: TaskIndex, turns: &Turns) -> bool {
        let (cx, entry) = (&self.cx, &self.entries[task]);
        if cx.task(task).role != Role::Required || entry.minor.is_some() {
            return false;
        }
        match (entry.standing, entry.obstacle) {
            (Standing::Ready | Standing::InProgress | Standing::Taken(_), _) => true,
            (Standing::Waiting, Some(Obstacle::OtherPlan(_))) => true,
            (Standing::Waiting, Some(Obstacle::Parked(source) | Obstacle::Stopped(source))) => {
                let is_set_apart = cx.task(source).parked.as_ref().is_some_and(|parked| parked.is_set_apart);
                cx.needs_unblocking(source) && !is_set_apart
            }
            (Standing::Waiting, Some(Obstacle::Dependency(stating))) => {
                for dependency in cx.plan.dependencies_of(stating) {
                    let mut unfinished = cx.plan.graph.unfinished(dependency);
                    let Some(awaited) = unfinished.find(|&other| !self.merged.has(cx, other)) else {
                        continue;
                    };
                    let is_parent = self.standing(awaited) == Standing::Parent;
                    if !(self.entries[awaited].holds_up || is_parent && awaited < task)
                        || turns.comes_before(task, awaited)
                    {
                        return false;
                    }
                }
                true
            }
            _ => false,
        }
    }

    /// The tasks whose turn it is, and which `task` has to wait for.
    pub(super) fn work_in_the_way(&self, task: TaskIndex) -> Vec<TaskIndex> {
        let Some(turns) = self.turns else { return Vec::new() };
        let is_leftover = self.entries[task].is_moved_past;
        let mut work = Vec::new();
        for (other, entry) in self.entries.iter_enumerated() {
            let counts = entry.holds_up && !entry.is_early && (is_leftover || !entry.is_moved_past);
            if counts && turns.comes_before(other, task) {
                work.push(other);
            }
        }
        work
    }
}
