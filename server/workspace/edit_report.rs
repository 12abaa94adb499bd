//! What an edit did, for a program.

use std::path::Path;

use serde::Serialize;

use super::{Change, ItemSummary, Performed, shown};
use crate::model::Place;
use crate::text::words::printable;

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

pub fn diff(path: &Path, change: &Change) -> String {
    let diff = similar::TextDiff::from_lines(&change.old, &change.new);
    let path = shown(path);
    let text = diff.unified_diff().header(&format!("a/{path}"), &format!("b/{path}")).to_string();
    let mut patch = String::new();
    for line in text.split_terminator('\n') {
        // A patch needs the CR of a CRLF file, which a terminal does not show.
        match line.strip_suffix('\r') {
            Some(line) => patch += &format!("{}\r\n", printable(line)),
            None => patch += &format!("{}\n", printable(line)),
        }
    }
    patch
}
