//! What can start. Every command and every editor gets its answer from [`Schedule::of`].

mod minor;
mod moved_past;
mod offers;
mod order;
mod phases;
mod prospect;
mod standing;
mod successions;
mod taken;
mod turns;
mod wanted;
mod words;

pub use minor::{has_label as has_optional_label, is_optional_heading, optional_tasks};
pub use order::ImpliedOrder;
pub use phases::{Phase, PhaseOrder};
pub use prospect::Prospect;
pub use standing::Standing;
pub use successions::Succession;
pub use taken::Merged;
pub use turns::{Order, Turns};
pub use wanted::Wanted;

use typed_index_collections::TiVec;

use super::{Cx, TaskIndex};
use minor::Minor;
use standing::Obstacle;

/// Where each task of a plan stands. It takes linear time to make, and depends on the clock.
pub struct Schedule<'a> {
    cx: Cx<'a>,
    merged: Merged,
    /// `None` where the plan implies no order.
    turns: Option<&'a Turns>,
    entries: TiVec<TaskIndex, Entry>,
    startable: Vec<TaskIndex>,
}

#[derive(Default)]
struct Entry {
    standing: Standing,
    /// The obstacle is kept apart from the standing, since a task may have been started in spite of it.
    obstacle: Option<Obstacle>,
    /// The task that this one is part of, by indentation or by a dotted id.
    parent: Option<TaskIndex>,
    /// A minor task is offered last, and holds up no turn.
    minor: Option<Minor>,
    is_moved_past: bool,
    /// Later turns wait for the task. Once the plan has moved past it, only tasks that are also moved past do.
    holds_up: bool,
    /// The task's turn has not come.
    is_early: bool,
    /// The task names a file that other work is about to change.
    shares_file: bool,
}

impl<'a> Schedule<'a> {
    pub fn of(cx: &Cx<'a>, implied: ImpliedOrder) -> Self {
        Self::supposing(cx, implied, Merged::Nothing)
    }

    fn supposing(cx: &Cx<'a>, implied: ImpliedOrder, merged: Merged) -> Self {
        let entries = standing::entries(cx, merged);
        let mut schedule = Self { cx: *cx, merged, turns: Turns::of(cx), entries, startable: Vec::new() };
        if let Some(turns) = schedule.turns {
            schedule.follow_turns(turns);
        }
        if implied == ImpliedOrder::Follow {
            schedule.hold_later_turns();
        }
        schedule.make_offers();
        schedule
    }

    /// The work that can start now, best first.
    pub fn startable(&self) -> &[TaskIndex] {
        &self.startable
    }

    pub fn standing(&self, task: TaskIndex) -> Standing {
        self.entries[task].standing
    }

    /// The task to go on with: the first in progress, or else the first that can start, or else one that the
    /// user has claimed.
    pub fn current_task(&self) -> Option<TaskIndex> {
        if let Some(task) = self.with_standing(Standing::InProgress).next() {
            return Some(task);
        }
        if let Some(&task) = self.startable.first() {
            return Some(task);
        }
        let cx = &self.cx;
        self.entries.keys().find(|&task| cx.holder(task).is_some_and(|holder| holder.is_user(cx)))
    }

    /// The parents whose sub-tasks are all finished.
    pub fn ready_to_tick(&self) -> impl Iterator<Item = TaskIndex> {
        self.with_standing(Standing::ReadyToTick)
    }

    /// Whether the plan lets a startable task run at the same time as the other parallel ones.
    pub fn is_parallel(&self, task: TaskIndex) -> bool {
        let entry = &self.entries[task];
        if entry.shares_file {
            return false;
        }
        let Some(turns) = self.turns else {
            return matches!(self.cx.place.dialect.order, Order::Independent)
                && !self.cx.plan.dependencies.is_empty();
        };
        let is_current = !entry.is_early && !entry.is_moved_past && entry.minor.is_none();
        let turn = turns.of_task[task];
        is_current && (turn.is_shared || turns.has_lane_beside(turn.lane))
    }

    /// Whether work is left, and all of it is blocked, parked or minor, or waits for such work or for another plan.
    pub fn has_only_work_set_aside(&self) -> bool {
        let mut has_any = false;
        for entry in &self.entries {
            match (entry.standing, entry.obstacle) {
                (
                    Standing::Waiting,
                    Some(Obstacle::Parked(_) | Obstacle::Stopped(_) | Obstacle::OtherPlan(_)),
                ) => {
                    has_any = true;
                }
                (Standing::Ready | Standing::MovedPast, _) if entry.minor == Some(Minor::Labelled) => {
                    has_any = true
                }
                (Standing::Waiting | Standing::Parent | Standing::Finished | Standing::NotRequired, _) => {}
                _ => return false,
            }
        }
        has_any
    }

    fn with_standing(&self, standing: Standing) -> impl Iterator<Item = TaskIndex> {
        self.entries.keys().filter(move |&task| self.standing(task) == standing)
    }
}
