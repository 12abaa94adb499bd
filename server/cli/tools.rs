//! `graph` and `new`.

use std::path::Path;

use anyhow::Result;

use super::arguments::Format;
use super::{Exit, output};
use crate::commands;
use crate::disk::{current_folder, shown};
use crate::model::Dialect;
use crate::workspace::Workspace;

pub fn graph(workspace: &Workspace, file: Option<&Path>, format: Format) -> Result<Exit> {
    let report = commands::graph(workspace, file)?;
    match format {
        Format::Text => output::print(&report.mermaid),
        Format::Json => output::json(&report, false),
    }
}

pub fn new(
    workspace: &Workspace,
    topic: &str,
    dialect: &Dialect,
    dry_run: bool,
    format: Format,
) -> Result<Exit> {
    let report = commands::new(workspace, &current_folder(), dialect, topic, dry_run)?;
    match format {
        Format::Json => output::json(&report, false),
        Format::Text if dry_run => output::print(&report.diff),
        Format::Text => output::print(&format!("{}\n", shown(&report.path))),
    }
}
