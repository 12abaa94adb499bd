//! `restore`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::arguments::Format;
use super::values::whole_number;
use super::{Exit, output};
use crate::commands;
use crate::disk::{absolute, shown};
use crate::workspace::Workspace;

#[derive(Args)]
pub struct RestoreArgs {
    /// The plan's file to restore; it may have been deleted
    file: PathBuf,
    /// A commit, or the id of a saved version that planls printed in a warning
    #[arg(long, value_name = "VERSION")]
    from: String,
    /// Restore only the tasks that start on these lines of that version: their text, ticks and dependencies
    #[arg(long = "task", value_name = "LINE,…", value_delimiter = ',', value_parser = whole_number::<usize>)]
    lines: Vec<usize>,
    /// Print a diff instead of writing
    #[arg(long)]
    dry_run: bool,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(workspace: &Workspace, options: &RestoreArgs) -> Result<Exit> {
    let path = absolute(&options.file);
    let report = commands::restore(workspace, &path, &options.from, &options.lines, options.dry_run)?;
    let path = shown(&path);
    output::report(options.format, &report, || match &report.replaced {
        _ if !report.changed => format!("Unchanged: {path}\n"),
        _ if options.dry_run => report.diff.clone(),
        Some(version) => format!("Restored: {path}; to undo this, restore it again with --from {version}\n"),
        None => format!("Restored: {path}\n"),
    })
}
