//! Spec Kit, Kiro and OpenSpec: a folder for each feature, with a `tasks.md` of nested boxes.

mod kiro;
mod openspec;
mod rules;
mod spec_kit;

use std::path::Path;

pub use kiro::Kiro;
pub use openspec::OpenSpec;
pub use spec_kit::SpecKit;

use super::boxes;
use super::locate::{entry_of, is_named};
use crate::model::{Cx, Files, Place, Rank, Role, Rule, State, Status};
use crate::rules::{IDS, MARKERS, done_with_open_criteria, unknown_requirement};
use crate::text::words::counted;

pub fn locate(path: &Path, files: &dyn Files) -> Option<Place> {
    let change = || {
        entry_of(path, &["openspec", "changes", "archive"])
            .or_else(|| entry_of(path, &["openspec", "changes"]))
    };
    let (dialect, root): (&'static dyn crate::model::Dialect, _) =
        if let Some(root) = entry_of(path, &[".kiro", "specs"]) {
            (&Kiro, root)
        } else if let Some(root) = change() {
            (&OpenSpec, root)
        } else {
            (&SpecKit, entry_of(path, &["specs"]).filter(|root| spec_kit::is_feature(root, files))?)
        };
    // A `tasks.md` further down is a plan of its own.
    let root = if is_named(path, "tasks.md") { path.parent()?.to_owned() } else { root };
    let is_plan = (root != path || files.is_folder(path))
        && !is_named(&root, "archive")
        && !is_named(path, "checklist.md");
    is_plan.then(|| Place::folder(dialect, &root, "tasks.md", files))
}

fn shared_rules() -> Vec<&'static Rule> {
    [MARKERS, IDS, &[&done_with_open_criteria::RULE, &unknown_requirement::RULE]].concat()
}

/// The commands that a system gives for building and for what follows it.
struct Commands {
    build: String,
    /// A remark for a plan that has not begun.
    before_building: &'static str,
    finish: Option<&'static str>,
    after_building: &'static str,
}

/// The stage of a plan; `specifying` gives the command and the reason while it has no tasks.
fn status(cx: &Cx, commands: Commands, specifying: impl FnOnce() -> (String, &'static str)) -> Status {
    let counts = cx.plan.counts;
    let status = if super::is_archived(&cx.place.root) {
        return boxes::archived();
    } else if (cx.plan.is_open() || !cx.plan.tasks.is_empty())
        && counts.of(State::Done) + counts.of(State::Active) == 0
    {
        Status::new("Ready", Rank::Ready, boxes::next_up(cx) + commands.before_building).then(commands.build)
    } else if cx.plan.is_open() {
        Status::new("In build", Rank::InBuild, boxes::next_up(cx)).then(commands.build)
    } else if cx.plan.tasks.is_empty() {
        let (next, reason) = specifying();
        Status::new("Specifying", Rank::Scoped, reason).then(next)
    } else {
        let rank = if commands.finish.is_some() { Rank::Closing } else { Rank::Idle };
        Status {
            next: commands.finish.map(String::from),
            ..Status::new("Done", rank, format!("every required task is ticked{}", commands.after_building))
        }
    };
    let optional =
        cx.plan.tasks.iter().filter(|task| task.role == Role::Optional && !task.state.is_finished()).count();
    status.noting((optional > 0).then(|| format!("{} left open", counted(optional, "optional task"))))
}
