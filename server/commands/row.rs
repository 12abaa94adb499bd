//! A task's row, which is the same in every report.

use std::path::PathBuf;

use serde::Serialize;

use crate::analysis::handle::Handle;
use crate::analysis::maybe_done::MaybeDone;
use crate::disk::serialize_relative;
use crate::model::item_state::{self, ItemState};
use crate::model::{Cx, Hold, TaskIndex};

#[derive(Clone, Serialize)]
pub struct TaskRow {
    #[serde(serialize_with = "serialize_relative")]
    pub path: PathBuf,
    pub line: usize,
    pub id: Option<String>,
    pub handle: Handle,
    pub title: String,
    pub priority: Option<String>,
    pub state: ItemState,
    pub owner: Option<String>,
    /// The branch on which the owner works, or on which the task is finished or blocked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub branch: Option<String>,
    /// When the claim lapses, in UTC.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<String>,
    /// The task is finished on that branch, which is not merged here.
    #[serde(rename = "unmerged", skip_serializing_if = "std::ops::Not::not")]
    pub is_unmerged: bool,
    /// The user holds the task.
    #[serde(skip)]
    pub is_mine: bool,
    /// Why the task is blocked or skipped, where it is finished, or that its claim may be on another task.
    pub note: Option<String>,
    /// A commit names the task, which is not finished.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub maybe_done: Option<MaybeDone>,
}

impl TaskRow {
    pub fn new(cx: &Cx, task: TaskIndex) -> Self {
        let mut row = Self { state: ItemState::of(cx, task), ..Self::written(cx, task) };
        row.maybe_done = MaybeDone::of(cx, task);
        if !row.state.is_finished()
            && let Some(holder) = cx.holder(task)
        {
            row.until = holder.until(cx).map(|until| format!("{until:.0}"));
            row.is_unmerged = holder.has_finished();
            row.is_mine = cx.may_end(&holder);
            row.note = match &holder.hold {
                _ if row.is_unmerged => Some(holder.describe(cx)),
                Hold::Settled { note, .. } if holder.doubt.is_none() => note.clone(),
                _ => holder.doubt,
            };
            row.owner = holder.owner;
            row.branch = holder.branch;
        }
        row
    }

    /// The row without any claim, for a version of the plan that today's claims say nothing about.
    pub fn written(cx: &Cx, index: TaskIndex) -> Self {
        let task = cx.task(index);
        Self {
            path: cx.place.main.clone(),
            line: cx.line_of(index),
            id: if task.id.is_empty() { None } else { Some(task.id.to_string()) },
            handle: Handle::of(cx, index),
            title: cx.title(index),
            priority: task.priority.map(|priority| format!("P{priority}")),
            state: cx.written_state(index).into(),
            owner: None,
            branch: None,
            until: None,
            is_unmerged: false,
            is_mine: false,
            note: item_state::note(cx, index),
            maybe_done: None,
        }
    }
}
