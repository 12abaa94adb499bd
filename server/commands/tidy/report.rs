//! What a run did, skipped and found.

use std::path::PathBuf;

use super::{Step, TidyRole};
use crate::commands::TaskRow;
use crate::dialects::tracker::{TrackerCx, triage};
use crate::disk::serialize_relative;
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
    pub archives: Vec<Change>,
}

/// A run's report, and what it did to the tracker's file.
#[derive(serde::Serialize)]
pub struct Tidied {
    #[serde(flatten)]
    pub report: TidyReport,
    #[serde(serialize_with = "serialize_relative")]
    pub path: PathBuf,
    pub role: TidyRole,
    pub changed: bool,
    /// Only a dry run has a diff, which covers the archives too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff: Option<String>,
}
