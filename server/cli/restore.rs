//! `restore`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::arguments::Format;
use super::{Exit, output};
use crate::disk::{absolute, shown};
use crate::workspace::Workspace;

#[derive(Args)]
pub struct RestoreArgs {
    /// A file of a plan; it may have been deleted
    file: PathBuf,
    /// A commit, or the version that a message of planls names
    #[arg(long, value_name = "VERSION")]
    from: String,
    /// Only the tasks on these lines of that version: their text, ticks and dependencies
    #[arg(long = "task", value_name = "LINE,…", value_delimiter = ',')]
    lines: Vec<usize>,
    /// Print a diff instead of writing
    #[arg(long)]
    dry_run: bool,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(serde::Serialize)]
struct RestoreJson {
    changed: bool,
    diff: String,
    replaced: Option<String>,
}

pub fn run(workspace: &Workspace, options: &RestoreArgs) -> Result<Exit> {
    let path = absolute(&options.file);
    let restored = workspace.restore(&path, &options.from, &options.lines, options.dry_run)?;
    let changed = restored.change.old != restored.change.new;
    let replaced = restored.replaced.map(|version| version.to_string());
    let diff = output::diff(&path, &restored.change);
    if options.format == Format::Json {
        return output::json(&RestoreJson { changed, diff, replaced }, false);
    }
    let path = shown(&path);
    match replaced {
        _ if !changed => output::print(&format!("Unchanged: {path}\n")),
        _ if options.dry_run => output::print(&diff),
        Some(version) => output::print(&format!("Restored: {path}; what it held is kept as {version}\n")),
        None => output::print(&format!("Restored: {path}\n")),
    }
}
