//! One thing that happened to a task, a criterion or a requirement.

use std::path::PathBuf;

use crate::model::{Cx, TaskIndex};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChangeKind {
    Done,
    Reopened,
    Blocked,
    Added,
    Reworded,
    Deferred,
    Skipped,
    Removed,
    CriterionChanged,
    CriterionRemoved,
    RequirementChanged,
    RequirementRemoved,
}

impl ChangeKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::Reopened => "reopened",
            Self::Blocked => "blocked",
            Self::Added => "added",
            Self::Reworded => "reworded",
            Self::Deferred => "deferred",
            Self::Skipped => "skipped",
            Self::Removed => "removed",
            Self::CriterionChanged => "criterion-changed",
            Self::CriterionRemoved => "criterion-removed",
            Self::RequirementChanged => "requirement-changed",
            Self::RequirementRemoved => "requirement-removed",
        }
    }

    /// Whether the plan no longer asks for what it did.
    pub fn is_of_scope(self) -> bool {
        !matches!(self, Self::Done | Self::Reopened | Self::Blocked | Self::Added | Self::Reworded)
    }
}

pub struct Change {
    pub kind: ChangeKind,
    pub path: PathBuf,
    /// For what is gone, this is its line in the earlier version.
    pub line: usize,
    pub id: Option<String>,
    /// The task, or else the heading that the criterion or requirement stands under.
    pub title: String,
    /// The words, where they changed or went.
    pub before: Option<String>,
    pub after: Option<String>,
    /// Why or how it was blocked or set aside.
    pub note: Option<String>,
    /// Only [`ChangeKind::Done`] has it.
    pub finished: Option<Finished>,
}

/// A finished task, in the version of its plan that has its text.
#[derive(Clone, Copy)]
pub enum Finished {
    Ticked(TaskIndex),
    Deleted(TaskIndex),
}

impl Change {
    pub(super) fn of_task(kind: ChangeKind, cx: &Cx, task: TaskIndex) -> Self {
        let id = &cx.task(task).id;
        Self {
            kind,
            path: cx.place.main.clone(),
            line: cx.line_of(task),
            id: if id.is_empty() { None } else { Some(id.to_string()) },
            title: cx.title(task),
            before: None,
            after: None,
            note: None,
            finished: if kind == ChangeKind::Done { Some(Finished::Ticked(task)) } else { None },
        }
    }
}
