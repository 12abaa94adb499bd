//! `metrics` and `validate`, with the flags and exit codes of the scripts that they replace.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use clap::Args;

use super::arguments::Format;
use super::{Exit, output};
use crate::dialects::lifecycle;
use crate::dialects::lifecycle::scripts::{self, CompletionRate, Metrics, StateCounts, Validation};
use crate::disk::{absolute, read_text};
use crate::model::{Place, Source};
use crate::syntax::Document;
use crate::text::words::printable;
use crate::workspace::{Config, Opened, Workspace};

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

pub fn metrics(workspace: &Workspace, script: &ScriptArgs) -> Result<Exit> {
    let opened = open(workspace, script)?;
    let reading = opened.read_with(&lifecycle::READER);
    let metrics = scripts::metrics(&reading.cx(opened.facts()), &input_name(script));
    if script.format == Format::Json {
        output::json(&metrics, script.compact)
    } else {
        output::print(&metrics_text(&metrics))
    }
}

pub fn validate(
    workspace: &Workspace,
    script: &ScriptArgs,
    prd: Option<&Path>,
    strict: bool,
) -> Result<Exit> {
    let opened = open(workspace, script)?;
    let prd = match prd.map(absolute) {
        Some(path) => Some(Source { doc: opened.view.load(&path)?, path }),
        None => None,
    };
    let reading = opened.read_with(&lifecycle::READER);
    let validation = scripts::validate(&reading.cx(opened.facts()), &input_name(script), prd);
    if script.format == Format::Json {
        output::json(&validation, script.compact)?;
    } else {
        output::print(&validation_text(&validation))?;
    }
    let summary = &validation.summary;
    let fails = summary.errors > 0 || (strict && summary.warnings > 0);
    Ok(if fails { Exit::Faults } else { Exit::Clean })
}

/// `None` for standard input.
fn input_file(script: &ScriptArgs) -> Option<&Path> {
    script.file.as_deref().filter(|file| *file != Path::new("-"))
}

fn input_name(script: &ScriptArgs) -> String {
    match input_file(script) {
        Some(file) => file.to_string_lossy().into_owned(),
        None => "<stdin>".into(),
    }
}

/// Any file is read as a lifecycle task list, and no configuration applies.
fn open(workspace: &Workspace, script: &ScriptArgs) -> Result<Opened> {
    let view = workspace.view();
    let doc = match input_file(script) {
        Some(file) => view.load(&absolute(file))?,
        None => {
            let text = read_text(std::io::stdin()).context("can't read standard input")?;
            Arc::new(Document::from_file(text))
        }
    };
    let name = input_name(script);
    if let Some((_, limit)) = doc.excess() {
        bail!("can't read {name}: {limit}");
    }
    let path = absolute(Path::new(&name));
    let place = Place::file(&lifecycle::DIALECT, &path);
    Ok(Opened::new(workspace, place, Source { path, doc }, &Config::default(), view))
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
