//! `graph`, `new` and `reconcile`.

use std::path::Path;

use anyhow::{Result, bail};
use serde::Serialize;

use super::arguments::Format;
use super::{Exit, output};
use crate::analysis::graph;
use crate::analysis::operation::require_readable;
use crate::dialects::architext::{self, reconcile};
use crate::disk::{absolute, relative, shown};
use crate::model::Dialect;
use crate::workspace::{Opened, PlanKind, Workspace};

#[derive(Serialize)]
struct GraphJson {
    path: String,
    mermaid: String,
}

#[derive(Serialize)]
struct NewJson {
    path: String,
}

pub fn graph(workspace: &Workspace, file: Option<&Path>, format: Format) -> Result<Exit> {
    let opened = workspace.open_plan(&workspace.one_plan(file, PlanKind::Any)?)?;
    let cx = opened.cx();
    if let Err(reason) = require_readable(&cx) {
        bail!("{}: {reason}", shown(&cx.place.main));
    }
    let mermaid = graph::mermaid(&cx);
    match format {
        Format::Text => output::print(&mermaid),
        Format::Json => output::json(&GraphJson { path: relative(&cx.place.main), mermaid }, false),
    }
}

pub fn new(
    workspace: &Workspace,
    topic: &str,
    dialect: &Dialect,
    dry_run: bool,
    format: Format,
) -> Result<Exit> {
    let files = workspace.scaffold(&absolute(Path::new(".")), dialect, topic, dry_run)?;
    let (first_file, _) = &files[0];
    match format {
        Format::Json => output::json(&NewJson { path: relative(first_file) }, false),
        Format::Text if dry_run => {
            let diffs: String = files.iter().map(|(path, change)| output::diff(path, change)).collect();
            output::print(&diffs)
        }
        Format::Text => output::print(&format!("{}\n", shown(first_file))),
    }
}

pub fn reconcile(workspace: &Workspace, id: &str, mode: reconcile::Mode) -> Result<Exit> {
    let roadmap = open_roadmap(workspace);
    let cx = roadmap.as_ref().map(Opened::cx);
    output::json(&reconcile::report(cx.as_ref(), id, mode, relative), false)
}

/// `None` where there is none or it can't be read, which is a conclusion and no error.
fn open_roadmap(workspace: &Workspace) -> Option<Opened> {
    let place = architext::project_above(&absolute(Path::new("architext.json")), &workspace.view())?;
    if !place.main.exists() {
        return None;
    }
    workspace.open_plan(&place).ok()
}
