//! `graph`, `new` and `reconcile`.

use std::path::Path;

use anyhow::{Result, bail};
use serde_json::json;

use super::arguments::Format;
use super::{Exit, output};
use crate::analysis::graph;
use crate::dialects::architext::{self, reconcile};
use crate::model::Dialect;
use crate::workspace::{PlanKind, Workspace, absolute, relative, shown};

pub fn graph(workspace: &Workspace, file: Option<&Path>, format: Format) -> Result<Exit> {
    let opened = workspace.open_plan(&workspace.one_plan(file, PlanKind::Any)?)?;
    let cx = opened.cx();
    if let Some(finding) = crate::rules::unreadable_file::RULE.run(&cx).pop() {
        bail!("{}: {}", shown(&cx.place.main), finding.message);
    }
    match format {
        Format::Text => output::print(&graph::mermaid(&cx)),
        Format::Json => {
            output::json(&json!({ "path": relative(&cx.place.main), "mermaid": graph::mermaid(&cx) }), false)
        }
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
    match format {
        Format::Json => output::json(&json!({ "path": relative(&files[0].0) }), false),
        Format::Text if dry_run => {
            output::print(&files.iter().map(|(path, change)| output::diff(path, change)).collect::<String>())
        }
        Format::Text => output::print(&(shown(&files[0].0) + "\n")),
    }
}

pub fn reconcile(workspace: &Workspace, id: &str, mode: reconcile::Mode) -> Result<Exit> {
    let place = architext::project_above(&absolute(Path::new("architext.json")), &workspace.view());
    let opened = place.filter(|place| place.main.exists()).and_then(|place| workspace.open_plan(&place).ok());
    output::json(
        &reconcile::report(opened.as_ref().map(|opened| opened.cx()).as_ref(), id, mode, relative),
        false,
    )
}
