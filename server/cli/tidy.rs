//! `planls tidy`.

use std::path::Path;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use serde::Serialize;

use super::Exit;
use super::arguments::{Format, WriteArgs};
use super::output::{self, BOLD};
use crate::commands;
use crate::commands::tidy::{LabelledRow, Options, TidyReport, TidyRole};
use crate::disk::{relative, shown};
use crate::text::words::{duration, printable};
use crate::workspace::{Change, PlanKind, Workspace, diff};

#[derive(Serialize)]
struct TidyJson<'a> {
    #[serde(flatten)]
    report: &'a TidyReport,
    path: String,
    role: TidyRole,
    changed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    diff: Option<String>,
}

pub fn run(workspace: &Workspace, options: &Options, write: &WriteArgs) -> Result<Exit> {
    let place = workspace.one_plan(write.file.as_deref(), PlanKind::Tracker)?;
    let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr())
        .with_style(ProgressStyle::with_template("Syncing with GitHub {bar:30} {pos}/{len}")?);
    let show_progress = |done: usize, total: usize| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    };
    let result = commands::tidy(workspace, &place, options, write.dry_run, &show_progress);
    bar.finish_and_clear();
    let (change, report) = result?;

    for problem in report.failures.iter().chain(&report.warning) {
        output::warn(problem);
    }
    let diff = if write.dry_run { Some(all_diffs(&place.main, &change, &report)) } else { None };
    if write.format == Format::Json {
        let path = relative(&place.main);
        let changed = change.old != change.new;
        output::json(&TidyJson { report: &report, path, role: options.role, changed, diff }, false)?;
    } else {
        let remark = if write.dry_run { " (dry run: nothing was written)" } else { "" };
        let mut text = diff.unwrap_or_default();
        text += &format!("{BOLD}{}{BOLD:#}{remark}\n", shown(&place.main));
        text += &steps_text(&report);
        text += &lists_text(&report);
        output::print(&text)?;
    }
    Ok(if report.write_failed { Exit::Trouble } else { Exit::Clean })
}

fn all_diffs(tracker: &Path, change: &Change, report: &TidyReport) -> String {
    let mut diffs = diff(tracker, change);
    for (archive, change) in &report.archives {
        diffs += &diff(archive, change);
    }
    diffs
}

fn steps_text(report: &TidyReport) -> String {
    let mut text = String::new();
    if let Some(age) = report.seconds_since_full_run {
        text += &format!("  The last full pipeline run was {} ago\n", duration(age));
    }
    for change in &report.changes {
        text += &format!("  {}\n", printable(change));
    }
    if report.changes.is_empty() {
        text += "  Nothing to change\n";
    }
    for skipped in &report.skipped {
        text += &format!("  Skipped {}: backlog {}\n", skipped.step.name(), skipped.backlog);
    }
    text
}

fn lists_text(report: &TidyReport) -> String {
    let lists = [
        list("Triage", &report.triage, labelled_line),
        list("Blocked, with a plan file and no node in the flow chart", &report.uncharted, labelled_line),
        list("REPEAT items that are due", &report.repeats_due, plain_line),
        list("Selfable (waiting on nobody) and unclaimed", &report.selfable, labelled_line),
    ];
    lists.concat()
}

/// Empty for no items.
fn list(heading: &str, items: &[LabelledRow], line: fn(&LabelledRow) -> String) -> String {
    if items.is_empty() {
        return String::new();
    }
    let mut text = format!("\n{BOLD}{heading}{BOLD:#}\n");
    for item in items {
        text += &format!("  {}\n", line(item));
    }
    text
}

fn labelled_line(item: &LabelledRow) -> String {
    format!("{}: {}", item.label, plain_line(item))
}

fn plain_line(item: &LabelledRow) -> String {
    format!("{} (line {})", item.row.title, item.row.line)
}
