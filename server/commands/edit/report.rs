//! What an edit did, for a program.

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
    /// Only in a dry run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff: Option<String>,
}

impl EditReport {
    pub fn new(place: &Place, performed: &Performed, dry_run: bool) -> Self {
        let moved_to = performed.destination.as_deref().map(shown);
        Self {
            changed: performed.is_change(),
            item: performed.item.clone(),
            moved_to,
            diff: if dry_run { Some(diffs(place, performed)) } else { None },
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
