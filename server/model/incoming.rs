//! What the file on disk has gained since an editor loaded or saved it.

use typed_index_collections::TiVec;

use super::{Cx, Subject, TaskIndex};
use crate::text::indices;

pub struct Incoming {
    pub changes: Vec<IncomingChange>,
    /// For each task of the buffer, its position in `changes`.
    pub change_of_task: TiVec<TaskIndex, Option<usize>>,
    /// The buffer with the changes, and with markers around each conflict.
    pub merged: String,
    pub conflicts: usize,
    /// Whether the buffer has edits of its own.
    pub is_edited: bool,
    /// The merged text, or the file's where there are conflicts.
    pub latest: Subject,
    /// For each task of the buffer, the one that it is in `latest`.
    pub successors: TiVec<TaskIndex, Option<TaskIndex>>,
}

pub struct IncomingChange {
    /// `None` where the buffer lacks it.
    pub task: Option<TaskIndex>,
    pub name: String,
    pub kind: IncomingKind,
}

#[derive(Clone, PartialEq, Eq)]
pub enum IncomingKind {
    /// The task has a new state, in words that follow "is".
    Marked(&'static str),
    /// This owner has claimed it.
    Claimed(String),
    Added,
    Edited,
    /// The task is in a log of finished work now, or part of a finished item.
    Logged,
    Removed,
}

impl IncomingKind {
    pub fn words(&self) -> String {
        let words = match self {
            IncomingKind::Claimed(owner) => return format!("claimed by {owner}"),
            IncomingKind::Marked(words) => words,
            IncomingKind::Added => "new",
            IncomingKind::Edited => "edited",
            IncomingKind::Logged => "moved away",
            IncomingKind::Removed => "removed",
        };
        words.to_owned()
    }
}

impl<'a> Cx<'a> {
    /// The plan as it is with the changes on disk.
    pub fn latest(&self) -> Cx<'a> {
        let Some(incoming) = self.incoming else { return *self };
        Cx { earlier: self.earlier, ..incoming.latest.cx(self.facts) }
    }

    /// The same task in [`Self::latest`], unless it is gone there.
    pub fn latest_task(&self, task: TaskIndex) -> Option<TaskIndex> {
        match self.incoming {
            Some(incoming) => incoming.successors[task],
            None => Some(task),
        }
    }

    /// The reverse of [`Self::latest_task`].
    pub fn task_from_latest(&self, latest: TaskIndex) -> Option<TaskIndex> {
        match self.incoming {
            Some(incoming) => incoming.successors.position(|&successor| successor == Some(latest)),
            None => Some(latest),
        }
    }

    /// What happened to a task on disk.
    pub fn change_on_disk(&self, task: TaskIndex) -> Option<&'a IncomingKind> {
        let incoming = self.incoming?;
        Some(&incoming.changes[incoming.change_of_task[task]?].kind)
    }

    /// Whether the buffer no longer shows the state or holder of a task, of its parts or of what it is part of.
    pub fn is_outdated(&self, task: TaskIndex) -> bool {
        if self.incoming.is_none() {
            return false;
        }
        let mut family = self.plan.ancestry(Some(task)).chain(indices(self.plan.subtasks(task)));
        family.any(|relative| self.change_on_disk(relative).is_some_and(|kind| *kind != IncomingKind::Edited))
    }
}
