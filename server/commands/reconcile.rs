//! `reconcile`: judges an Architext task's status by the evidence in its files.

use serde::Serialize;

use crate::dialects::architext::{self, reconcile::Mode};
use crate::disk::{current_folder, relative};
use crate::model::Files;
use crate::workspace::{Opened, Workspace};

pub fn reconcile(workspace: &Workspace, id: &str, mode: Mode) -> impl Serialize {
    let roadmap = open_roadmap(workspace);
    architext::reconcile::report(roadmap.as_ref().map(Opened::cx).as_ref(), id, mode, relative)
}

/// `None` where there is no roadmap or it can't be read, which is a conclusion and no error.
fn open_roadmap(workspace: &Workspace) -> Option<Opened> {
    let view = workspace.view();
    let place = architext::project_above(&current_folder().join("architext.json"), &view)?;
    if view.exists(&place.main) { workspace.open_plan(&place).ok() } else { None }
}
