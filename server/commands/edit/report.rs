//! What an edit did.

use std::path::PathBuf;

use serde::Serialize;

use super::ClaimOutcome;
use crate::commands::TaskRow;
use crate::commands::verify::CheckRow;
use crate::disk::shown;
use crate::model::item_state::ItemState;
use crate::model::{Place, VerbKind};
use crate::workspace::{Change, EditedTask, Performed};

#[derive(Serialize)]
pub struct EditReport {
    /// Only `claim --next` has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<ClaimOutcome>,
    pub changed: bool,
    pub item: Option<TaskRow>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moved_to: Option<String>,
    /// Only a dry run has a diff.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff: Option<String>,
    /// The checks behind a tick, where any are configured.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub checks: Vec<CheckRow>,
    #[serde(skip)]
    pub place: Place,
    /// The other files that were edited with the plan.
    #[serde(skip)]
    pub companions: Vec<PathBuf>,
    #[serde(skip)]
    pub warnings: Vec<String>,
    /// What an editor asks the user after a dry run.
    #[serde(skip)]
    pub question: Option<String>,
}

impl EditReport {
    pub(super) fn new(place: Place, performed: Performed, verb: VerbKind, dry_run: bool) -> Self {
        let Performed { decision, change, companions, item, unshared, resumed } = performed;
        let diffs = || [&change].into_iter().chain(&companions).map(Change::diff).collect();
        let caution = decision.caution.map(|caution| format!("this {caution}"));
        Self {
            outcome: None,
            checks: Vec::new(),
            changed: change.has_effect() || decision.destination.is_some() || !decision.ledger.is_empty(),
            moved_to: decision.destination.as_deref().map(shown),
            diff: if dry_run { Some(diffs()) } else { None },
            warnings: resumed.into_iter().chain(caution).chain(unshared).collect(),
            question: decision.question,
            item: item.map(|edited| row_after(&edited, verb)),
            companions: companions.into_iter().map(|companion| companion.path).collect(),
            place,
        }
    }
}

/// Some conventions finish a task by deleting it.
fn row_after(edited: &EditedTask, verb: VerbKind) -> TaskRow {
    let cx = edited.plan.cx();
    let state = match verb {
        VerbKind::Done if edited.is_removed => ItemState::Done,
        VerbKind::Skip if edited.is_removed => ItemState::Skipped,
        _ => return TaskRow::new(&cx, edited.task),
    };
    TaskRow { state, note: None, ..TaskRow::written(&cx, edited.task) }
}
