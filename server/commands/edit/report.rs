//! What an edit did.

use std::path::PathBuf;

use serde::Serialize;

use crate::disk::shown;
use crate::model::Place;
use crate::workspace::{ItemSummary, Performed, diff};

#[derive(Serialize)]
pub struct EditReport {
    pub changed: bool,
    pub item: Option<ItemSummary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moved_to: Option<String>,
    /// Only a dry run has a diff.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff: Option<String>,
    #[serde(skip)]
    pub place: Place,
    /// The other files that were edited with the plan.
    #[serde(skip)]
    pub companions: Vec<PathBuf>,
    #[serde(skip)]
    pub warnings: Vec<String>,
}

impl EditReport {
    pub(super) fn new(place: Place, performed: Performed, dry_run: bool) -> Self {
        Self {
            changed: performed.is_change(),
            moved_to: performed.destination.as_deref().map(shown),
            diff: if dry_run { Some(diffs(&place, &performed)) } else { None },
            warnings: performed.warnings(),
            item: performed.item,
            companions: performed.companions.into_iter().map(|(path, _)| path).collect(),
            place,
        }
    }
}

fn diffs(place: &Place, performed: &Performed) -> String {
    let mut diffs = diff(&place.main, &performed.change);
    for (path, change) in &performed.companions {
        diffs += &diff(path, change);
    }
    diffs
}
