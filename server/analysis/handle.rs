//! One word that names a task in any shell, on whatever line and in whichever worktree the task is.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::identity::Digest;
use crate::model::{Cx, TaskIndex, edits};
use crate::text::words::pattern;

/// As in `task-3fa9c21b`. It is not stored: a task that is reworded or renumbered gets another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Handle(u32);

impl Handle {
    /// The parent tells apart the steps that many tasks repeat. The section is left out, since tasks move.
    pub fn of(cx: &Cx, task: TaskIndex) -> Self {
        let mut digest = Digest::of(&cx.place.slug());
        for part in cx.task(task).parent.into_iter().chain([task]) {
            digest = digest.and(Digest::of(&cx.task(part).id)).and(Digest::of(lasting_title(cx, part)));
        }
        Self(digest.number())
    }

    pub fn read(word: &str) -> Option<Self> {
        let found = pattern!("^task-([0-9a-f]{8})$").captures(word)?;
        Some(Self(u32::from_str_radix(&found[1], 16).ok()?))
    }
}

/// The title without the note that `block` or `skip` may have put behind it.
fn lasting_title<'a>(cx: &Cx<'a>, task: TaskIndex) -> &'a str {
    let title = cx.raw_title(task);
    // The title of a task in JSON is no part of the text.
    if cx.task(task).decoded_title.is_none()
        && let Some(remark) = edits::own_remark(cx, task)
    {
        return title.strip_suffix(&cx.text[remark]).unwrap_or(title);
    }
    title
}

impl fmt::Display for Handle {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "task-{:08x}", self.0)
    }
}

impl Serialize for Handle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
