//! Systems with a folder for each feature, and in it a `tasks.md` of nested boxes.

use std::path::{Path, PathBuf};

use super::boxes;
use super::locate::is_named;
use crate::model::{Cx, Dialect, Files, Place, Rank, Role, Rule, State, Status};
use crate::rules::{done_with_open_criteria, unknown_requirement};
use crate::syntax::inline;
use crate::text::words::{counted, strip_word};

/// Besides those for markers and ids.
pub static RULES: &[&Rule] = &[&done_with_open_criteria::RULE, &unknown_requirement::RULE];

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

/// The `2.1` of `2.1 Title`, `2. Title` or `**Task 2: Title**`, and the title.
pub fn split_id(title: &str) -> Option<(&str, &str)> {
    let title = title.trim_start_matches('*');
    let labelled = strip_word(title, "task ");
    let id = inline::dotted_number(labelled.unwrap_or(title))?;
    let rest = &labelled.unwrap_or(title)[id.len()..];
    let is_id = rest.starts_with(['.', ':', ')'])
        || ((id.contains('.') || labelled.is_some())
            && (rest.is_empty() || rest.starts_with(|c: char| c.is_whitespace() || c == '*')));
    is_id.then(|| (id, boxes::bare_title(rest)))
}

/// The commands that a system gives for building and for what follows it.
pub struct Commands {
    pub build: String,
    /// A remark for a plan that has not begun.
    pub before_building: &'static str,
    pub finish: Option<&'static str>,
    pub after_building: &'static str,
}

/// The stage of a plan; `specifying` gives the command and the reason while it has no tasks.
pub fn status(cx: &Cx, commands: Commands, specifying: impl FnOnce() -> (String, &'static str)) -> Status {
    let counts = cx.plan.counts;
    let status = if crate::dialects::is_archived(&cx.place.root) {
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
