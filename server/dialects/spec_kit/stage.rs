//! Where a feature stands, and the command that comes next.

use super::command::{Spelling, project_file};
use super::{SpecKit, notes};
use crate::dialects::shared::spec_driven::{self, Commands, SpecifyingStep};
use crate::dialects::shared::stage::uncounted_boxes_note;
use crate::model::{Cx, Pointer, Status, Workflow};
use crate::syntax::json;

impl Workflow for SpecKit {
    fn status(&self, cx: &Cx) -> Status {
        let spelling = Spelling::of_project(cx);
        let commands =
            Commands { build: spelling.command("implement"), finish: Some(spelling.command("converge")) };
        let mut status = spec_driven::status(cx, commands, || specifying(cx, &spelling));
        status.pointer = pointer(cx);
        status.notes.extend(uncounted_boxes_note(self.open_checks, "without an id such as T001"));
        status.notes.extend(note_on_step(&status, &spelling));
        let constitution = spelling.command("constitution");
        if lacks_constitution(cx) && status.next.as_ref() != Some(&constitution) {
            status.notes.push(format!(
                "The project's principles (Spec Kit's constitution) are not written yet; run \
                    `{constitution}` once"
            ));
        }
        status
    }

    fn notes(&self, cx: &Cx) -> Vec<String> {
        notes::of_feature(cx)
    }
}

fn specifying(cx: &Cx, spelling: &Spelling) -> SpecifyingStep {
    let (name, reason) = if !cx.has("spec.md") && lacks_constitution(cx) {
        ("constitution", "the project's principles (its constitution) are not written yet")
    } else if !cx.has("spec.md") {
        ("specify", "spec.md is not written yet")
    } else if !cx.has("plan.md") {
        ("plan", "spec.md is written, but plan.md is not")
    } else {
        ("tasks", "plan.md is written, but the tasks are not")
    };
    SpecifyingStep { command: spelling.command(name), reason: reason.into() }
}

/// What else there is to know about the next step. The words fit any feature, so that several can share them.
fn note_on_step(status: &Status, spelling: &Spelling) -> Option<String> {
    let next = status.next.as_ref()?;
    if *next == spelling.command("plan") {
        let clarify = spelling.command("clarify");
        Some(format!(
            "Before you plan a feature, you can run `{clarify}` to settle open questions in its spec"
        ))
    } else if status.stage == spec_driven::READY {
        let analyze = spelling.command("analyze");
        Some(format!(
            "Before you start a feature, you can run `{analyze}` to check its tasks against its spec"
        ))
    } else if *next == spelling.command("converge") {
        Some(format!("`{next}` adds tasks for what the code still lacks; if it adds none, ask for a review"))
    } else {
        None
    }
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
