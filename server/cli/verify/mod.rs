//! `verify`, and the runner of checks that `done` uses too. No other folder can start a check.

mod process;
mod progress;
mod runner;

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
pub use runner::RunArgs;

use super::Exit;
use super::arguments::Format;
use super::output::{self, GREEN, RED, YELLOW};
use crate::commands;
use crate::commands::verify::{CheckResult, CheckRow, Scope, VerifyReport};
use crate::model::checks::VERIFY_SETTING;
use crate::text::words::{counted, listed};
use crate::workspace::Workspace;

#[derive(Args)]
pub struct VerifyArgs {
    /// The task: its id, some words of its title, or PATH:LINE. Without it, only the project's check runs, which
    /// is the command in git's setting planls.verify
    item: Option<String>,
    /// Run the checks of every task that was finished since this branch forked from REV
    #[arg(long, value_name = "REV", conflicts_with = "item")]
    since: Option<String>,
    /// The plan's file, folder or name; needed only if several plans match
    #[arg(long, requires = "item")]
    file: Option<PathBuf>,
    #[command(flatten)]
    runner: RunArgs,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(workspace: &Workspace, options: &VerifyArgs) -> Result<Exit> {
    let scope = match (&options.item, &options.since) {
        (Some(item), _) => Scope::Item(item),
        (None, Some(revision)) => Scope::FinishedSince(revision),
        (None, None) => Scope::Project,
    };
    let report = commands::verify(workspace, options.file.as_deref(), scope, &options.runner)?;
    output::report(options.format, &report, || as_text(&report, options.since.as_deref()))?;
    Ok(if report.passed { Exit::Clean } else { Exit::Faults })
}

fn as_text(report: &VerifyReport, since: Option<&str>) -> String {
    let mut text = String::new();
    if let Some(revision) = since {
        let finished = counted(report.tasks.len(), "task");
        text += &output::printable_lines(&format!("This branch has finished {finished} since {revision}."));
    }
    for row in &report.checks {
        text += &check_text(row);
        if since.is_some() && row.result != CheckResult::Passed && !row.tasks.is_empty() {
            let tasks = listed(row.tasks.iter().cloned(), row.tasks.len());
            text += &output::printable_lines(&format!("  It is a check of {tasks}."));
        }
    }
    for missing in &report.missing_files {
        text += &format!("{RED}✗{RED:#} {}", output::printable_lines(&missing.sentence()));
    }
    if report.checks.iter().all(|row| !row.of_project)
        && report.checks.iter().all(|row| row.seconds.is_none())
    {
        text += &format!(
            "No check was run, and the project has none set up. To set one up: git config {VERIFY_SETTING} 'COMMAND'\n"
        );
    }
    text
}

pub fn check_text(row: &CheckRow) -> String {
    let (colour, sign) = match row.result {
        CheckResult::Passed => (GREEN, '✓'),
        CheckResult::Failed => (RED, '✗'),
        CheckResult::Due | CheckResult::NotRun => (YELLOW, '-'),
    };
    format!("{colour}{sign}{colour:#} {}", output::printable_lines(&row.text()))
}
