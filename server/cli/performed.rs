//! The report of a command that changed a plan.

use anyhow::Result;

use super::arguments::{Format, WriteArgs};
use super::{Exit, output};
use crate::model::Place;
use crate::workspace::{ItemSummary, Performed, shown};

#[derive(serde::Serialize)]
struct EditJson {
    changed: bool,
    item: Option<ItemSummary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moved_to: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    diff: Option<String>,
}

/// `past_tense` is how the report starts.
pub fn report(place: &Place, performed: Performed, write: &WriteArgs, past_tense: &str) -> Result<Exit> {
    if let Some(caution) = &performed.caution {
        output::warn(&format!("this {caution}"));
    }
    let moved_to = performed.destination.as_deref().map(shown);
    let changed = performed.change.old != performed.change.new || moved_to.is_some();
    let diff = if write.dry_run { Some(diffs(place, &performed)) } else { None };
    if write.format == Format::Json {
        return output::json(&EditJson { changed, item: performed.item, moved_to, diff }, false);
    }
    if let Some(destination) = moved_to {
        return output::print(&format!("{past_tense}: {} → {destination}\n", shown(&place.root)));
    }
    let mut subject = match &performed.item {
        Some(item) => output::item_line(item),
        None => shown(&place.main),
    };
    for (path, _) in &performed.companions {
        subject += &format!(", {}", shown(path));
    }
    match diff {
        _ if !changed => output::print(&format!("Unchanged: {subject}\n")),
        Some(diff) => output::print(&diff),
        None => output::print(&format!("{past_tense}: {subject}\n")),
    }
}

fn diffs(place: &Place, performed: &Performed) -> String {
    let mut diffs = output::diff(&place.main, &performed.change);
    for (path, change) in &performed.companions {
        diffs += &output::diff(path, change);
    }
    diffs
}
