//! What a run did, skipped and found.

use std::path::PathBuf;

use super::Step;
use crate::commands::TaskRow;
use crate::dialects::tracker::{TrackerCx, triage};
use crate::model::TaskIndex;
use crate::workspace::Change;

/// A row with its place in the triage, such as `P1 selfable`.
#[derive(serde::Serialize)]
pub struct LabelledRow {
    #[serde(flatten)]
    pub row: TaskRow,
    pub label: String,
}

impl LabelledRow {
    pub(super) fn of(cx: &TrackerCx, task: TaskIndex) -> Self {
        Self { row: TaskRow::new(cx, task), label: triage::label(cx, task) }
    }
}

#[derive(serde::Serialize)]
pub struct Moved {
    pub title: String,
    /// All the item's lines as they stood.
    pub text: String,
}

impl Moved {
    pub(super) fn of(cx: &TrackerCx, task: TaskIndex) -> Self {
        Self { title: cx.title(task), text: cx.text[cx.task(task).span].to_owned() }
    }
}

#[derive(serde::Serialize)]
pub struct Skipped {
    pub step: Step,
    pub backlog: usize,
}

#[derive(Default, serde::Serialize)]
pub struct TidyReport {
    /// A sentence for each thing that was done.
    pub changes: Vec<String>,
    pub moved: Vec<Moved>,
    pub skipped: Vec<Skipped>,
    /// What could not be done. The other steps ran.
    pub failures: Vec<String>,
    pub triage: Vec<LabelledRow>,
    pub uncharted: Vec<LabelledRow>,
    pub repeats_due: Vec<LabelledRow>,
    pub selfable: Vec<LabelledRow>,
    pub seconds_since_full_run: Option<i64>,
    pub warning: Option<String>,
    /// A file other than the tracker could not be written.
    #[serde(skip)]
    pub write_failed: bool,
    /// The files besides the tracker that were written or moved.
    #[serde(skip)]
    pub written: Vec<PathBuf>,
    /// What a dry run would write besides the tracker.
    #[serde(skip)]
    pub archives: Vec<(PathBuf, Change)>,
}
