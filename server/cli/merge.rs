//! `merge`: git's merge driver, and the resolution of a file that has conflict markers.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;

use super::arguments::Format;
use super::{Exit, output};
use crate::commands::merge::MergeOutcome;
use crate::disk::{absolute, relative, shown};
use crate::merge::{Conflict, Sides};
use crate::workspace::Workspace;

#[derive(Args)]
#[command(
    override_usage = "planls merge [OPTIONS] <FILE>\n       planls merge [OPTIONS] <BASE> <OURS> <THEIRS> <PATH>"
)]
pub struct MergeArgs {
    /// A plan with conflict markers; or, as git's driver, three versions and the plan's path. OURS gets the result
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print a diff instead of writing
    #[arg(long)]
    dry_run: bool,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(serde::Serialize)]
struct MergeJson<'a> {
    path: String,
    changed: bool,
    clean: bool,
    by_item: bool,
    conflicts: &'a [Conflict],
    #[serde(skip_serializing_if = "Option::is_none")]
    diff: Option<String>,
}

pub fn run(workspace: &Workspace, options: &MergeArgs) -> Result<Exit> {
    let files: Vec<PathBuf> = options.files.iter().map(|file| absolute(file)).collect();
    let (path, outcome) = match &files[..] {
        [path] => (path, workspace.merge_marked(path, options.dry_run)?),
        [base, ours, theirs, path] => {
            let versions = Sides::<&Path> { base, ours, theirs };
            (path, workspace.merge_versions(versions, path, options.dry_run)?)
        }
        _ => bail!("give one FILE with conflict markers, or BASE OURS THEIRS PATH"),
    };
    let changed = outcome.change.old != outcome.change.new;
    let diff = if options.dry_run { Some(output::diff(path, &outcome.change)) } else { None };
    if options.format == Format::Json {
        let MergeOutcome { ref conflicts, is_clean: clean, is_by_item: by_item, .. } = outcome;
        output::json(&MergeJson { path: relative(path), changed, clean, by_item, conflicts, diff }, false)?;
    } else {
        // As a driver it leaves the report of success to git.
        let is_driver = files.len() > 1;
        match diff {
            Some(diff) => output::print(&diff)?,
            None if is_driver || !outcome.is_clean => Exit::Clean,
            None if changed => output::print(&format!("Merged: {}\n", shown(path)))?,
            None => output::print(&format!("Unchanged: {} has no conflict markers\n", shown(path)))?,
        };
        if outcome.is_by_item {
            report_conflicts(path, &outcome.conflicts);
        }
    }
    Ok(if outcome.is_clean { Exit::Clean } else { Exit::Faults })
}

fn report_conflicts(path: &Path, conflicts: &[Conflict]) {
    for Conflict { line, title } in conflicts {
        output::warn(&format!("{}:{line}: both sides changed “{title}”; combine them by hand", shown(path)));
    }
}
