//! `metrics` and `validate`, with the flags and exit codes of the scripts that they replace.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;

use super::arguments::Format;
use super::{Exit, output};
use crate::commands;
use crate::commands::scripts::TaskList;
use crate::dialects::lifecycle::scripts::{CompletionRate, Metrics, StateCounts, Validation};
use crate::disk::read_text;
use crate::text::words::printable;
use crate::workspace::Workspace;

#[derive(Args)]
pub struct ScriptArgs {
    /// The task list; standard input if absent or `-`
    file: Option<PathBuf>,
    #[arg(long, value_enum, default_value = "json")]
    format: Format,
    /// Print the JSON on one line
    #[arg(long)]
    compact: bool,
}

#[derive(Args)]
pub struct ValidateArgs {
    #[command(flatten)]
    script: ScriptArgs,
    /// Read the requirement labels from this file
    #[arg(long, value_name = "FILE")]
    prd: Option<PathBuf>,
    /// Exit with 1 on warnings too, not only on errors
    #[arg(long)]
    strict: bool,
}

pub fn metrics(workspace: &Workspace, script: &ScriptArgs) -> Result<Exit> {
    let metrics = commands::metrics(workspace, &task_list(script)?)?;
    if script.format == Format::Json {
        output::json(&metrics, script.compact)
    } else {
        output::print(&metrics_text(&metrics))
    }
}

pub fn validate(workspace: &Workspace, ValidateArgs { script, prd, strict }: &ValidateArgs) -> Result<Exit> {
    let validation = commands::validate(workspace, &task_list(script)?, prd.as_deref())?;
    if script.format == Format::Json {
        output::json(&validation, script.compact)?;
    } else {
        output::print(&validation_text(&validation))?;
    }
    let summary = &validation.summary;
    let fails = summary.errors > 0 || (*strict && summary.warnings > 0);
    Ok(if fails { Exit::Faults } else { Exit::Clean })
}

fn task_list(script: &ScriptArgs) -> Result<TaskList> {
    if let Some(file) = script.file.as_ref().filter(|file| *file != Path::new("-")) {
        return Ok(TaskList { path: file.clone(), text: None });
    }
    let text = read_text(std::io::stdin()).context("can't read standard input")?;
    Ok(TaskList { path: "<stdin>".into(), text: Some(text) })
}

fn metrics_text(metrics: &Metrics) -> String {
    let mut text = counts_line(&metrics.source, &metrics.totals.counts, &metrics.rate);
    for phase in &metrics.phases {
        text += "  ";
        text += &counts_line(&phase.name, &phase.counts, &phase.rate);
    }
    text
}

fn counts_line(name: &str, counts: &StateCounts, rate: &CompletionRate) -> String {
    let StateCounts { completed, in_progress, blocked, skipped, not_started, total } = counts;
    let rate = match rate.percent {
        Some(percent) => format!("{percent}% complete"),
        None => "nothing in scope".into(),
    };
    format!(
        "{}: {total} tasks, {rate} ({completed} completed, {in_progress} in progress, {blocked} blocked, \
        {skipped} skipped, {not_started} not started)\n",
        printable(name)
    )
}

fn validation_text(validation: &Validation) -> String {
    let name = printable(&validation.source);
    let summary = &validation.summary;
    let mut text = format!(
        "{name}: {} tasks, {} errors, {} warnings\n",
        summary.tasks, summary.errors, summary.warnings
    );
    for finding in &validation.findings {
        text += &format!("  {}[{}]: {}\n", finding.severity, finding.rule, printable(&finding.message));
    }
    text
}
