//! `merge`: git's merge driver, and the resolution of a file that has conflict markers.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;

use super::arguments::Format;
use super::{Exit, output};
use crate::commands;
use crate::disk::{absolute, shown};
use crate::merge::{Conflict, Sides};
use crate::workspace::Workspace;

#[derive(Args)]
#[command(
    override_usage = "planls merge [OPTIONS] <FILE>\n       planls merge [OPTIONS] <BASE> <OURS> <THEIRS> <PATH>"
)]
pub struct MergeArgs {
    /// A plan with conflict markers. Git itself passes three versions and the plan's path, and reads the result
    /// from OURS
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print a diff instead of writing
    #[arg(long)]
    dry_run: bool,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(workspace: &Workspace, options: &MergeArgs) -> Result<Exit> {
    let files: Vec<PathBuf> = options.files.iter().map(|file| absolute(file)).collect();
    let (path, report) = match &files[..] {
        [path] => (path, commands::merge_marked(workspace, path, options.dry_run)?),
        [base, ours, theirs, path] => {
            let versions = Sides::<&Path> { base, ours, theirs };
            (path, commands::merge_versions(workspace, versions, path, options.dry_run)?)
        }
        _ => bail!(
            "give one file with conflict markers, or three versions of a plan (BASE OURS THEIRS) and then its path in the repository"
        ),
    };
    if options.format == Format::Json {
        output::json(&report, false)?;
    } else {
        // Git reports a success itself when planls runs as its driver.
        let is_driver = files.len() > 1;
        match &report.diff {
            Some(diff) => output::print(diff)?,
            None if is_driver || !report.clean => Exit::Clean,
            None if report.changed => output::print(&format!("Merged: {}\n", shown(path)))?,
            None => output::print(&format!("Unchanged: {} has no conflict markers\n", shown(path)))?,
        };
        if report.by_item {
            report_conflicts(path, &report.conflicts);
        }
    }
    Ok(if report.clean { Exit::Clean } else { Exit::Faults })
}

fn report_conflicts(path: &Path, conflicts: &[Conflict]) {
    for Conflict { line, title } in conflicts {
        output::warn(&format!(
            "{}:{line}: the two sides disagree about “{title}”; combine them by hand",
            shown(path)
        ));
    }
}
