//! What `diff` reports.

use std::path::PathBuf;

use serde::{Serialize, Serializer};

use super::files::ChangedFile;
use crate::compare::scope::{Change, ChangeKind, Versions};
use crate::dialects::is_archived;
use crate::disk::{relative, serialize_relative};
use crate::model::Files;

#[derive(Serialize)]
pub struct DiffReport {
    /// The revision that was given, or else the main branch.
    pub revision: String,
    /// The commit at which this checkout parted from it.
    pub base: String,
    /// File by file, and in the order of the lines.
    pub changes: Vec<ChangeRow>,
    /// The plans that came, went or moved as a whole.
    pub plans: Vec<PlanRow>,
}

#[derive(Serialize)]
pub struct ChangeRow {
    #[serde(serialize_with = "serialize_relative")]
    pub path: PathBuf,
    pub line: usize,
    pub id: Option<String>,
    pub title: String,
    #[serde(serialize_with = "serialize_kind")]
    pub change: ChangeKind,
    /// `--strict` fails on it.
    pub is_of_scope: bool,
    pub before: Option<String>,
    pub after: Option<String>,
    pub note: Option<String>,
}

fn serialize_kind<S: Serializer>(kind: &ChangeKind, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(kind.name())
}

impl From<Change> for ChangeRow {
    fn from(Change { kind, path, line, id, title, before, after, note, .. }: Change) -> Self {
        Self { path, line, id, title, change: kind, is_of_scope: kind.is_of_scope(), before, after, note }
    }
}

#[derive(Serialize)]
pub struct PlanRow {
    #[serde(serialize_with = "serialize_relative")]
    pub path: PathBuf,
    pub change: PlanChange,
    /// The earlier path of a plan that moved.
    pub from: Option<String>,
    /// How many tasks it has, or had when it was deleted.
    pub tasks: usize,
    pub open: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PlanChange {
    Added,
    Deleted,
    Renamed,
    Archived,
}

impl PlanRow {
    pub(super) fn of(file: &ChangedFile, earlier_files: &dyn Files) -> Option<Self> {
        let Versions { old, new, is_deleted } = file.versions(earlier_files);
        let (path, earlier_path) = (&new.viewed.path, &old.viewed.path);
        let change = if !new.views_main() {
            return None;
        } else if file.is_new {
            PlanChange::Added
        } else if is_deleted {
            PlanChange::Deleted
        } else if path == earlier_path {
            return None;
        } else if is_archived(path) {
            PlanChange::Archived
        } else {
            PlanChange::Renamed
        };
        let tasks = if is_deleted { &old.plan.tasks } else { &new.plan.tasks };
        Some(Self {
            path: path.clone(),
            change,
            from: if path == earlier_path { None } else { Some(relative(earlier_path)) },
            tasks: tasks.len(),
            open: tasks.iter().filter(|task| !task.is_settled()).count(),
        })
    }
}
