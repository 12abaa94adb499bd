//! `graph`: a plan's dependencies, or a tracker's triage, as Mermaid.

use std::path::Path;

use anyhow::{Result, anyhow};
use serde::Serialize;

use crate::analysis::graph::mermaid;
use crate::analysis::operation::require_readable;
use crate::claims::open_with_claims;
use crate::disk::{relative, shown};
use crate::workspace::{PlanKind, Workspace};

#[derive(Serialize)]
pub struct GraphReport {
    path: String,
    pub mermaid: String,
}

pub fn graph(workspace: &Workspace, file: Option<&Path>) -> Result<GraphReport> {
    let opened = open_with_claims(workspace, &workspace.one_plan(file, PlanKind::Any)?)?;
    let cx = opened.cx();
    require_readable(&cx).map_err(|cause| anyhow!("{}: {cause}", shown(&cx.place.main)))?;
    Ok(GraphReport { path: relative(&cx.place.main), mermaid: mermaid(&cx) })
}
