//! One word that names a task in any shell, on whatever line and in whichever worktree the task is.

use std::cell::OnceCell;
use std::fmt;

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use crate::identity::Digest;
use crate::model::{Cx, TaskIndex, edits};
use crate::text::words::pattern;

/// A parent's title is read for each of its children, so a huge one must not be read whole.
const MOST_BYTES_OF_PARENT: usize = 200;

/// As in `task-3fa9c21b`. It is not stored: a task that is reworded or renumbered gets another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Handle(u32);

impl Handle {
    /// The parent tells apart the steps that many tasks repeat. The section is left out, since tasks move.
    pub fn of(cx: &Cx, task: TaskIndex) -> Self {
        let mut digest = Digest::of(&cx.place.slug());
        if let Some(parent) = cx.task(task).parent {
            digest = digest.and(Digest::of(&cx.task(parent).id)).and(Digest::of(start_of_title(cx, parent)));
        }
        Self(digest.and(Digest::of(&cx.task(task).id)).and(Digest::of(lasting_title(cx, task))).number())
    }

    pub fn read(word: &str) -> Option<Self> {
        let found = pattern!("^task-([0-9a-f]{8})$").captures(word)?;
        Some(Self(u32::from_str_radix(&found[1], 16).ok()?))
    }
}

/// How a command that planls suggests names the tasks of one file.
pub struct ItemArguments<'a> {
    cx: Cx<'a>,
    uses_of_id: OnceCell<FxHashMap<&'a str, usize>>,
}

impl<'a> ItemArguments<'a> {
    pub fn of(cx: &Cx<'a>) -> Self {
        Self { cx: *cx, uses_of_id: OnceCell::new() }
    }

    /// The id, where no other task has it and any shell takes it as it is. Otherwise it is the handle.
    pub fn of_task(&self, task: TaskIndex) -> String {
        let id = self.cx.task(task).id.as_str();
        let is_plain = id.starts_with(|c: char| c.is_ascii_alphanumeric())
            && id.chars().all(|c| c.is_ascii_alphanumeric() || c == '.' || c == '-');
        if is_plain && self.uses_of_id.get_or_init(|| self.count_ids())[id] == 1 {
            id.to_owned()
        } else {
            Handle::of(&self.cx, task).to_string()
        }
    }

    fn count_ids(&self) -> FxHashMap<&'a str, usize> {
        let mut uses = FxHashMap::default();
        for task in &self.cx.plan.tasks {
            *uses.entry(task.id.as_str()).or_default() += 1;
        }
        uses
    }
}

/// What stands before any remark in brackets.
fn start_of_title<'a>(cx: &Cx<'a>, task: TaskIndex) -> &'a str {
    let title = &cx.text[cx.task(task).title];
    let start = &title[..title.floor_char_boundary(MOST_BYTES_OF_PARENT)];
    start.split(" (").next().unwrap_or(start)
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
