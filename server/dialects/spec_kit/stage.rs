//! Where a feature stands, and the command that comes next.

use std::sync::Arc;

use super::SpecKit;
use crate::dialects::shared::spec_driven::{self, Commands, Step};
use crate::model::{Cx, DialectCx, Status};
use crate::syntax::{Document, json};
use crate::text::words::counted;

pub(super) fn status(cx: &DialectCx<SpecKit>) -> Status {
    let commands = Commands {
        build: "/speckit.implement".into(),
        before_building: "; /speckit.analyze is optional first".into(),
        finish: Some("/speckit.converge".into()),
        after_building: "; if converge adds none, open the review".into(),
    };
    let mut status = spec_driven::status(cx, commands, || specifying(cx));
    status.precedence = is_active_feature(cx).map(i64::from);
    if cx.data.open_checks > 0 {
        let checks = counted(cx.data.open_checks, "open check");
        status.notes.push(format!("Not counted: {checks} without a task id"));
    }
    if lacks_constitution(cx) && status.next.as_deref() != Some("/speckit.constitution") {
        status.notes.push("The constitution is not written; run /speckit.constitution once".into());
    }
    status
}

fn specifying(cx: &Cx) -> Step {
    let (command, reason) = if !cx.has("spec.md") && lacks_constitution(cx) {
        ("/speckit.constitution", "the project has no constitution yet")
    } else if !cx.has("spec.md") {
        ("/speckit.specify", "there is no spec.md")
    } else if !cx.has("plan.md") {
        ("/speckit.plan", "only spec.md exists; /speckit.clarify is optional first")
    } else {
        ("/speckit.tasks", "plan.md exists, and no tasks yet")
    };
    Step { command: command.into(), reason: reason.into() }
}

fn lacks_constitution(cx: &Cx) -> bool {
    match project_file(cx, "memory/constitution.md") {
        Some(constitution) => constitution.as_str().contains("[PROJECT_NAME]"),
        None => cx.facts.files.resolve(&cx.place.root, ".specify").is_some(),
    }
}

/// `None` where the project names no active feature.
fn is_active_feature(cx: &Cx) -> Option<bool> {
    if let Some(folder) = cx.facts.files.variable("SPECIFY_FEATURE_DIRECTORY") {
        return Some(cx.place.root.ends_with(folder.trim_start_matches("./")));
    }
    let settings = json::parse(project_file(cx, "feature.json")?.as_str()).ok()?;
    Some(cx.place.root.ends_with(settings.string("feature_directory")?))
}

fn project_file(cx: &Cx, path: &str) -> Option<Arc<Document>> {
    let folder = cx.facts.files.resolve(&cx.place.root, ".specify")?;
    cx.facts.files.read(&folder.join(path))
}
