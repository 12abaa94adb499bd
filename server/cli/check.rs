//! `planls check`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};

use super::{Exit, output, render};
use crate::commands::check::{CheckReport, CheckRequest};
use crate::commands::{self, Partial};
use crate::disk::absolute;
use crate::model::Severity;
use crate::workspace::Workspace;

#[derive(Args)]
pub struct CheckArgs {
    /// Files or folders [default: the current folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Apply the safe fixes, which never change a task's state
    #[arg(long)]
    fix: bool,
    /// With --fix, print a diff instead of writing
    #[arg(long, requires = "fix")]
    dry_run: bool,
    /// Exit with 1 on warnings too, not only on errors
    #[arg(long)]
    strict: bool,
    /// Also compare with this commit, and report lost tasks and ticks, ticks whose files are missing, and
    /// dependencies that now point to another task
    #[arg(long, value_name = "REV")]
    since: Option<String>,
    /// For a commit hook: check only the given paths (perhaps none) and the plans deleted since REV
    #[arg(long, requires = "since")]
    and_deleted: bool,
    #[arg(long, value_enum, default_value_t)]
    format: CheckFormat,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum CheckFormat {
    #[default]
    Text,
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0
    Sarif,
}

pub fn run(workspace: &Workspace, options: &CheckArgs) -> Result<Exit> {
    let request = CheckRequest {
        // A PATH is never a slug here, since it may name a file that has been deleted.
        paths: options.paths.iter().map(|path| absolute(path)).collect(),
        since: options.since.as_deref(),
        and_deleted: options.and_deleted,
        fix: options.fix,
        dry_run: options.dry_run,
    };
    let Partial { answer, errors } = commands::check(workspace, &request);
    let exit = output::complain_of(&errors);
    let report = answer?;
    print(&report, options)?;

    let least_failing = if options.strict { Severity::Warning } else { Severity::Error };
    let fails =
        report.files.iter().flat_map(|file| &file.findings).any(|found| found.severity <= least_failing);
    Ok(if fails { exit.max(Exit::Faults) } else { exit })
}

fn print(report: &CheckReport, options: &CheckArgs) -> Result<Exit> {
    if options.format != CheckFormat::Text {
        output::to_stderr(&report.diff);
    }
    match options.format {
        CheckFormat::Text => {
            let tally = render::tally(&report.files, report.fixed, options.dry_run);
            output::print(&format!("{}{}{tally}", report.diff, render::text(&report.files)))
        }
        CheckFormat::Json => output::json(&report.as_list(), false),
        CheckFormat::Github => output::print(&render::github(&report.files)),
        CheckFormat::Sarif => output::json(&render::sarif(&report.files), false),
    }
}
