//! `metrics` and `validate`, which stand in for the scripts of the lifecycle plan system.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};

use crate::dialects::lifecycle::{self, scripts};
use crate::disk::absolute;
use crate::model::{Place, Source};
use crate::syntax::Document;
use crate::workspace::{Opened, Workspace};

pub struct TaskList {
    /// The path as the user gave it, or what the report calls the text.
    pub path: PathBuf,
    /// `None` to read the file at `path`.
    pub text: Option<String>,
}

pub fn metrics(workspace: &Workspace, list: &TaskList) -> Result<scripts::Metrics> {
    let opened = open(workspace, list)?;
    let reading = opened.read_with(&lifecycle::READER);
    Ok(scripts::metrics(&reading.cx(opened.facts()), &list.path.to_string_lossy()))
}

pub fn validate(workspace: &Workspace, list: &TaskList, prd: Option<&Path>) -> Result<scripts::Validation> {
    let opened = open(workspace, list)?;
    let prd = match prd.map(absolute) {
        Some(path) => Some(Source { doc: opened.view.load(&path)?, path }),
        None => None,
    };
    let reading = opened.read_with(&lifecycle::READER);
    Ok(scripts::validate(&reading.cx(opened.facts()), &list.path.to_string_lossy(), prd))
}

/// Any file is read as a lifecycle task list, and no configuration applies.
fn open(workspace: &Workspace, list: &TaskList) -> Result<Opened> {
    let path = absolute(&list.path);
    let doc = match &list.text {
        Some(text) => Arc::new(Document::from_file(text)),
        None => workspace.view().load(&path)?,
    };
    if let Some((_, limit)) = doc.excess() {
        bail!("can't read {}: {limit}", list.path.display());
    }
    Ok(workspace.open_unconfigured(Place::file(&lifecycle::DIALECT, &path), doc))
}
