//! Work that is somebody else's. Such a task is not offered, and holds up whatever waits for it.

use crate::model::{Cx, TaskIndex};

/// Why an unfinished task is not free, in words that follow "is", such as `claimed by ann until 14:00`.
///
/// This is the one place where a schedule asks. It is asked once for each unfinished task, so it must be quick.
pub(super) fn reason(cx: &Cx, task: TaskIndex) -> Option<String> {
    cx.behaviour.holder(cx, task)
}
