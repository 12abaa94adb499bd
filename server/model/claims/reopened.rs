//! Whether a task is open again on purpose.

use crate::model::{Cx, TaskIndex};

impl Cx<'_> {
    /// Whether a command reopened the task lately, and none has finished it since.
    pub fn was_reopened(&self, task: TaskIndex) -> bool {
        self.record(task).is_some_and(|record| record.is_reopened && !record.is_by_hand)
    }
}
