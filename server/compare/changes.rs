//! What happened to the tasks of a plan between two of its versions.

use crate::identity::Likeness;
use crate::model::item_state::ItemState;
use crate::model::{Cx, Earlier, TaskIndex};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ItemChange {
    Added,
    Started,
    Done,
    Blocked,
    Skipped,
    Reopened,
    Removed,
}

impl ItemChange {
    pub fn name(self) -> &'static str {
        match self {
            ItemChange::Added => "added",
            ItemChange::Started => "started",
            ItemChange::Done => "done",
            ItemChange::Blocked => "blocked",
            ItemChange::Skipped => "skipped",
            ItemChange::Reopened => "reopened",
            ItemChange::Removed => "removed",
        }
    }
}

/// What a version says of a task. A claim counts however old it is now.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Marking {
    pub state: ItemState,
    is_claimed: bool,
}

impl Marking {
    pub const FRESH: Self = Self { state: ItemState::Open, is_claimed: false };

    pub fn of(cx: &Cx, task: TaskIndex) -> Self {
        let is_claimed = cx.behaviour.tags(cx, task).iter().any(|tag| tag.is_claim);
        Self { state: cx.written_state(task).into(), is_claimed }
    }

    /// Releasing a task is no change to the work.
    pub fn change_to(self, new: Self) -> Option<ItemChange> {
        let is_newly = |state| new.state == state && self.state != state;
        if is_newly(ItemState::Done) {
            Some(ItemChange::Done)
        } else if is_newly(ItemState::Skipped) {
            Some(ItemChange::Skipped)
        } else if is_newly(ItemState::Blocked) {
            Some(ItemChange::Blocked)
        } else if new.state.is_finished() {
            None
        } else if self.state.is_finished() {
            Some(ItemChange::Reopened)
        } else if new.is_under_way() && !self.is_under_way() {
            Some(ItemChange::Started)
        } else if self.state == ItemState::Blocked && new.state != ItemState::Blocked {
            Some(ItemChange::Reopened)
        } else {
            None
        }
    }

    fn is_under_way(self) -> bool {
        self.state == ItemState::Active || self.is_claimed
    }
}

#[derive(Default)]
pub struct Difference {
    /// The tasks of the new version that are new to it or marked anew, in order.
    pub changed: Vec<ChangedTask>,
    /// The tasks of the old version that left no trace in the new one.
    pub gone: Vec<TaskIndex>,
}

pub struct ChangedTask {
    pub task: TaskIndex,
    /// `None` if the old version lacks it.
    pub earlier: Option<Marking>,
}

pub fn of(earlier: &Earlier, new: &Cx) -> Difference {
    let mut difference = Difference::default();
    for (task, successor) in earlier.pairs.successors.iter_enumerated() {
        if successor.is_none() && !earlier.moved_away[task] {
            difference.gone.push(task);
        }
    }
    for (task, &predecessor) in earlier.pairs.predecessors.iter_enumerated() {
        let now = Marking::of(new, task);
        let mut before = predecessor.map(|old| Marking::of(&earlier.cx, old));
        // A task that may be a different one was never finished, and so is not reopened.
        if earlier.pairs.predecessor(task, Likeness::Reworded).is_none()
            && before.is_some_and(|before| before.change_to(now) == Some(ItemChange::Reopened))
        {
            before = Some(Marking::FRESH);
        }
        if before != Some(now) {
            difference.changed.push(ChangedTask { task, earlier: before });
        }
    }
    difference
}
