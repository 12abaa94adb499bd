//! Work that is somebody else's. Such a task is not offered, and holds up whatever waits for it.

use crate::model::{Cx, Holder, State, TaskIndex};

/// Who keeps an unfinished task from being free. One that the user has started is in progress instead.
///
/// This is the one place where a schedule asks. It is asked once for each unfinished task, so it must be quick.
pub(super) fn by(cx: &Cx, task: TaskIndex) -> Option<Holder> {
    let holder = cx.holder(task)?;
    if cx.task(task).state == State::Active && holder.is_user(cx) { None } else { Some(holder) }
}
