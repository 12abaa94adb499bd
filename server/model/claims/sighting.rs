//! What another worktree, branch or clone has done to a task since it parted from this checkout.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::TaskKey;
use crate::model::{Cx, State, TaskIndex};
use crate::text::words::excerpt;

/// What a version of a plan shows of a task that is not simply open. The weightiest sorts last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    /// A claim tag or a start marker.
    Started,
    Blocked,
    Skipped,
    Done,
}

impl Mark {
    pub fn is_finished(self) -> bool {
        self >= Self::Skipped
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Started => "started",
            Self::Blocked => "blocked",
            Self::Skipped => "skipped",
            Self::Done => "finished",
        }
    }
}

impl Cx<'_> {
    pub fn mark(&self, task: TaskIndex) -> Option<Mark> {
        match self.written_state(task) {
            State::Done => Some(Mark::Done),
            State::Skipped => Some(Mark::Skipped),
            State::Blocked => Some(Mark::Blocked),
            _ if self.is_marked(task) => Some(Mark::Started),
            _ => None,
        }
    }
}

/// How a task's mark differs between two versions of a plan.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MarkChange {
    /// The task as the older version has it, since that is how other checkouts know it.
    pub task: TaskKey,
    /// The task as the newer version has it, if its title has changed.
    pub reworded: Option<TaskKey>,
    /// The reworded task may be other work.
    pub is_unsure: bool,
    /// The older version lacks the task.
    pub is_new: bool,
    /// The newer version lacks the task.
    pub is_removed: bool,
    pub from: Option<Mark>,
    pub to: Option<Mark>,
    /// Why it is blocked or skipped.
    pub note: Option<String>,
    /// Who has started it, and when.
    pub owner: Option<String>,
    pub since: Option<Timestamp>,
}

impl MarkChange {
    pub fn new(task: TaskKey, from: Option<Mark>, to: Option<Mark>) -> Self {
        let (reworded, note, owner, since) = Default::default();
        Self {
            task,
            reworded,
            is_unsure: false,
            is_new: false,
            is_removed: false,
            from,
            to,
            note,
            owner,
            since,
        }
    }

    /// Whether the task was deleted from a plan in which deleting does not mean done.
    pub fn has_vanished(&self) -> bool {
        self.is_removed && self.to.is_none()
    }

    pub fn is_about(&self, task: &TaskKey) -> bool {
        self.task.is_same_task(task) || self.reworded.as_ref().is_some_and(|key| key.is_same_task(task))
    }

    pub fn is_about_same_task(&self, other: &Self) -> bool {
        self.is_about(&other.task) || other.reworded.as_ref().is_some_and(|key| self.is_about(key))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    pub mark: Mark,
    pub change: MarkChange,
    /// Where it is seen. There is at least one, and the best to name is first.
    pub origins: Vec<Origin>,
}

/// A branch, worktree or stash that shows a mark. The one that a message should name sorts first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Origin {
    pub kind: OriginKind,
    pub storage: Storage,
    /// The name of a branch, such as `origin/cart`, or of a worktree's folder.
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum OriginKind {
    MainBranch,
    Branch,
    /// A worktree that is on no branch.
    Worktree,
    Stash,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Storage {
    Commit,
    RemoteTracking,
    /// The file of a worktree differs from its commit.
    Uncommitted,
    OtherClone,
}

impl Origin {
    /// The name without a remote's, so that a branch has one name in all clones.
    pub fn bare_name(&self) -> &str {
        match self.name.split_once('/') {
            Some((_, branch)) if self.storage == Storage::RemoteTracking => branch,
            _ => &self.name,
        }
    }

    /// Whether the commits that made its marks can be looked up.
    pub fn is_read_from_commits(&self) -> bool {
        self.kind != OriginKind::Stash && self.storage <= Storage::RemoteTracking
    }

    pub fn branch(&self) -> Option<&str> {
        if self.kind <= OriginKind::Branch { Some(&self.name) } else { None }
    }

    /// `on branch cart`.
    pub fn place(&self) -> String {
        let name = excerpt(&self.name);
        match (self.kind, self.storage) {
            (OriginKind::MainBranch, _) => format!("on {name}"),
            (OriginKind::Branch, Storage::OtherClone) => format!("on branch {name} of another clone"),
            (OriginKind::Branch, _) => format!("on branch {name}"),
            (OriginKind::Worktree, Storage::OtherClone) => "in another clone".into(),
            (OriginKind::Worktree, _) => format!("in the worktree {name}"),
            (OriginKind::Stash, _) => "in git's stash".into(),
        }
    }

    /// Where finished work is, and what keeps it from being here: `on origin/main; rebase or merge to get it`.
    pub fn whereabouts(&self) -> String {
        let place = self.place();
        match (self.kind, self.storage) {
            (OriginKind::MainBranch, _) => format!("{place}; rebase or merge to get it"),
            (OriginKind::Stash, _) => format!("{place}; `git stash pop` brings it back"),
            (_, Storage::Uncommitted) => format!("{place}, but not committed and not merged yet"),
            (_, Storage::OtherClone) => format!("{place}, and not merged here yet"),
            (_, Storage::Commit | Storage::RemoteTracking) => format!("{place}, which is not merged yet"),
        }
    }
}
