//! Where a feature stands, and the command that comes next.

use super::command::{Spelling, project_file};
use super::{SpecKit, notes};
use crate::dialects::shared::spec_driven::{self, Commands, SpecifyingStep};
use crate::model::{Cx, Pointer, Status, Workflow};
use crate::syntax::json;
use crate::text::words::counted;

impl Workflow for SpecKit {
    fn status(&self, cx: &Cx) -> Status {
        let spelling = Spelling::of_project(cx);
        let commands = Commands {
            build: spelling.command("implement"),
            before_building: format!("; {} is optional first", spelling.command("analyze")),
            finish: Some(spelling.command("converge")),
            after_building: "; if converge adds none, open the review".into(),
        };
        let mut status = spec_driven::status(cx, commands, || specifying(cx, &spelling));
        status.pointer = pointer(cx);
        if self.open_checks > 0 {
            let checks = counted(self.open_checks, "open check");
            status.notes.push(format!("Not counted: {checks} without a task id"));
        }
        let constitution = spelling.command("constitution");
        if lacks_constitution(cx) && status.next.as_ref() != Some(&constitution) {
            status.notes.push(format!("The constitution is not written; run {constitution} once"));
        }
        status
    }

    fn notes(&self, cx: &Cx) -> Vec<String> {
        notes::of_feature(cx)
    }
}

fn specifying(cx: &Cx, spelling: &Spelling) -> SpecifyingStep {
    let (name, reason) = if !cx.has("spec.md") && lacks_constitution(cx) {
        ("constitution", "the project has no constitution yet".into())
    } else if !cx.has("spec.md") {
        ("specify", "there is no spec.md".into())
    } else if !cx.has("plan.md") {
        ("plan", format!("only spec.md exists; {} is optional first", spelling.command("clarify")))
    } else {
        ("tasks", "plan.md exists, and no tasks yet".into())
    };
    SpecifyingStep { command: spelling.command(name), reason }
}

fn lacks_constitution(cx: &Cx) -> bool {
    match project_file(cx, "memory/constitution.md") {
        Some(constitution) => constitution.as_str().contains("[PROJECT_NAME]"),
        None => cx.facts.files.resolve(&cx.place.root, ".specify").is_some(),
    }
}

/// What names this feature as the active one.
fn pointer(cx: &Cx) -> Option<Pointer> {
    let (files, root) = (cx.facts.files, &cx.place.root);
    let (folder, pointer) = match files.variable("SPECIFY_FEATURE_DIRECTORY") {
        Some(folder) => (folder, Pointer::Variable),
        None => {
            let file = files.resolve(root, ".specify")?.join("feature.json");
            let settings = json::parse(files.read(&file)?.as_str()).ok()?;
            (settings.string("feature_directory")?.to_owned(), Pointer::File(file))
        }
    };
    if !folder.is_empty() && root.ends_with(folder.trim_start_matches("./")) { Some(pointer) } else { None }
}
