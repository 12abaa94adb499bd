//! What can start. Every command and every editor gets its answer from [`Schedule::of`].

mod order;
mod standing;
mod taken;
mod words;

pub use order::{ImpliedOrder, Order};
pub use standing::Standing;

use typed_index_collections::TiVec;

use super::{Cx, TaskIndex};
use order::Turn;
use standing::Obstacle;

/// Where each task of a plan stands. It takes linear time to make, and depends on the clock.
pub struct Schedule<'a> {
    cx: Cx<'a>,
    entries: TiVec<TaskIndex, Entry>,
    /// The turn whose tasks may start, where the plan implies an order.
    current_turn: Option<usize>,
    startable: Vec<TaskIndex>,
}

struct Entry {
    standing: Standing,
    /// Kept apart from the standing, since a task may have been started in spite of it.
    obstacle: Option<Obstacle>,
    /// By indentation or by a dotted id.
    parent: Option<TaskIndex>,
    turn: Option<Turn>,
}

impl<'a> Schedule<'a> {
    pub fn of(cx: &Cx<'a>, implied: ImpliedOrder) -> Self {
        let entries = standing::entries(cx);
        let mut schedule = Self { cx: *cx, entries, current_turn: None, startable: Vec::new() };
        schedule.find_current_turn();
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

    /// Whether the plan says that a startable task may run beside the others of which it says so.
    pub fn is_parallel(&self, task: TaskIndex) -> bool {
        let entry = &self.entries[task];
        match entry.turn {
            Some(turn) => turn.is_shared && Some(turn.number) == self.current_turn,
            None => {
                matches!(self.cx.place.dialect.order, Order::Independent)
                    && !self.cx.plan.dependencies.is_empty()
            }
        }
    }

    /// Whether work is left, and all of it is parked or waits for parked work.
    pub fn has_only_parked_work(&self) -> bool {
        let mut has_parked = false;
        for entry in &self.entries {
            match (entry.standing, entry.obstacle) {
                (Standing::Waiting, Some(Obstacle::Parked(_))) => has_parked = true,
                (Standing::Waiting | Standing::Parent | Standing::Finished | Standing::NotRequired, _) => {}
                _ => return false,
            }
        }
        has_parked
    }

    fn with_standing(&self, standing: Standing) -> impl Iterator<Item = TaskIndex> {
        self.entries.keys().filter(move |&task| self.standing(task) == standing)
    }

    fn make_offers(&mut self) {
        let cx = self.cx;
        let mut ready: Vec<TaskIndex> = self.with_standing(Standing::Ready).collect();
        ready.sort_by_key(|&task| cx.task(task).priority.unwrap_or(u8::MAX));
        ready.extend(self.with_standing(Standing::MovedPast));
        // Each stays withheld unless the dialect offers it.
        for &task in &ready {
            self.entries[task].standing = Standing::Withheld;
        }
        let mut offers = cx.behaviour.offers(&cx, ready);
        offers.retain(|&task| self.may_offer(task));
        for &task in &offers {
            if !cx.is_in_progress(task) {
                let is_past = self.is_before_current_phase(task);
                self.entries[task].standing = if is_past { Standing::MovedPast } else { Standing::Ready };
            }
        }
        self.startable = offers;
    }

    /// False for a task that no dialect may offer.
    fn may_offer(&self, task: TaskIndex) -> bool {
        let entry = &self.entries[task];
        // A dialect may offer a parent whole, but only with the sub-tasks that are indented below it.
        let is_parent_by_id = matches!(entry.standing, Standing::Parent | Standing::ReadyToTick)
            && self.cx.plan.subtasks(task).is_empty();
        !is_parent_by_id
            && !matches!(entry.standing, Standing::Taken(_))
            && !matches!(entry.obstacle, Some(Obstacle::Parked(_) | Obstacle::AlreadyDone(_)))
            && !self.cx.is_blocked(task)
            && !self.cx.plan.is_in_conflict(task)
    }

    fn is_before_current_phase(&self, task: TaskIndex) -> bool {
        self.entries[task].turn.is_some_and(|turn| turn.is_moved_past)
    }
}
