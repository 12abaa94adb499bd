//! Work that is somebody else's. Such a task is not offered, and holds up whatever waits for it.

use crate::model::{Cx, Hold, Holder, OriginKind, State, TaskIndex};

/// Who keeps an unfinished task from being free. One that the user has started is in progress instead.
///
/// This function is called once for each unfinished task, so it must be quick.
pub(super) fn by(cx: &Cx, task: TaskIndex) -> Option<Holder> {
    let holder = cx.holder(task)?;
    if cx.task(task).state == State::Active && holder.is_user(cx) { None } else { Some(holder) }
}

/// Which of the work that is finished elsewhere a schedule takes for merged, to see what that would free.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Merged {
    Nothing,
    MainBranch,
    Everything,
}

impl Merged {
    pub fn has(self, cx: &Cx, task: TaskIndex) -> bool {
        if self == Self::Nothing {
            return false;
        }
        let Some(Holder { hold: Hold::Settled { mark, origin, .. }, .. }) = cx.holder(task) else {
            return false;
        };
        mark.is_finished() && (self == Self::Everything || origin.kind == OriginKind::MainBranch)
    }
}
