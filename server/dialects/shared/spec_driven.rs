//! Systems with a folder for each feature, and in it a `tasks.md` of nested boxes.

use std::path::{Path, PathBuf};

use super::locate::is_named;
use super::stage::{archived, optional_note, unread_list};
use super::tracking;
use crate::dialects::is_archived;
use crate::model::{Cx, Dialect, Files, Place, Rank, Rule, State, Status};
use crate::rules::{unknown_requirement, wrong_total};

/// The stage of a plan that has tasks and has not begun.
pub const READY: &str = "Ready";

/// The rules that these systems have besides those for markers, ids and progress.
pub static RULES: &[&Rule] = &[&unknown_requirement::RULE, &wrong_total::RULE];

/// The plan that `path` belongs to, given the feature's folder that is or holds it.
pub fn place(dialect: &'static Dialect, feature: PathBuf, path: &Path, files: &dyn Files) -> Option<Place> {
    // A `tasks.md` further down is a plan of its own.
    let root = if is_named(path, "tasks.md") { path.parent()?.to_owned() } else { feature };
    let is_loose_file = root == path && !files.is_folder(path);
    if is_loose_file || is_named(&root, "archive") || is_named(path, "checklist.md") {
        return None;
    }
    Some(Place::folder(dialect, &root, "tasks.md", files))
}

/// The commands that a system gives for building and for what follows it.
pub struct Commands {
    pub build: String,
    pub finish: Option<String>,
}

/// What a plan without tasks needs next.
pub struct SpecifyingStep {
    pub command: String,
    pub reason: String,
}

/// The stage of a plan. `specifying` is asked only while it has no tasks.
pub fn status(cx: &Cx, commands: Commands, specifying: impl FnOnce() -> SpecifyingStep) -> Status {
    if is_archived(&cx.place.root) {
        return archived();
    }
    if cx.plan.tasks.is_empty() && !cx.plan.is_open() {
        let step = specifying();
        let reason = unread_list(cx).unwrap_or(step.reason);
        return Status::new("Specifying", Rank::Scoped, reason).with_next(step.command);
    }
    if tracking::has_nowhere_to_tick(cx) {
        return tracking::untracked(cx).with_next(commands.build);
    }
    building(cx, commands).noting(optional_note(cx, "optional task"))
}

fn building(cx: &Cx, commands: Commands) -> Status {
    let tasks = &cx.plan.tasks;
    // Where a convention has no mark for it, a skipped task keeps its open box.
    let skipped = tasks.iter().filter(|task| task.holds_open() && task.is_settled()).count();
    let has_work_left = cx.plan.has_work_left();
    let has_begun =
        cx.plan.counts.of(State::Done) + cx.plan.counts.of(State::Active) > 0 || tracking::has_holder(cx);
    if !has_begun && (has_work_left || skipped == 0) {
        return Status::new(READY, Rank::Ready, cx.schedule().outlook()).with_next(commands.build);
    }
    if has_work_left {
        return Status::new("In build", Rank::InBuild, cx.schedule().outlook()).with_next(commands.build);
    }
    let reason = match skipped {
        0 => "every required task is ticked".to_owned(),
        _ => format!("every required task is ticked, apart from {skipped} skipped"),
    };
    match commands.finish {
        Some(finish) => Status::new("Done", Rank::Closing, reason).with_next(finish),
        None => Status::new("Done", Rank::Idle, reason),
    }
}
