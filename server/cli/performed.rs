//! The report of a command that changed a plan.

use anyhow::Result;

use super::arguments::{Format, WriteArgs};
use super::{Exit, output};
use crate::commands::edit::EditReport;
use crate::disk::shown;

/// `past_tense` is how the report starts.
pub fn report(report: EditReport, write: &WriteArgs, past_tense: &str) -> Result<Exit> {
    for warning in &report.warnings {
        output::warn(warning);
    }
    if write.format == Format::Json {
        return output::json(&report, false);
    }
    if let Some(destination) = report.moved_to {
        return output::print(&format!("{past_tense}: {} → {destination}\n", shown(&report.place.root)));
    }
    let mut subject = match &report.item {
        Some(item) => output::item_line(item),
        None => shown(&report.place.main),
    };
    for path in &report.companions {
        subject += &format!(", {}", shown(path));
    }
    match report.diff {
        _ if !report.changed => output::print(&format!("Unchanged: {subject}\n")),
        Some(diff) if diff.is_empty() => output::print(&format!("Only the ledger would change: {subject}\n")),
        Some(diff) => output::print(&diff),
        None => output::print(&format!("{past_tense}: {subject}\n")),
    }
}
