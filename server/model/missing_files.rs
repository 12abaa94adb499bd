//! The files that a task says it will write, and that do not exist.

use super::{Cx, GitQuestion, State, TaskIndex, promised_files};

/// The paths are slices of the plan's text. Inside a repository there are none until git has answered.
pub fn of<'a>(cx: &Cx<'a>, task: TaskIndex) -> Vec<&'a str> {
    let mut paths = promised_files::of(cx, task);
    paths.retain(|path| is_missing(cx, path) && !is_removed_by_another(cx, task, path));
    paths
}

/// A plan often gives a path from a package's folder, which only git's list of files can confirm.
fn is_missing(cx: &Cx, path: &str) -> bool {
    let (files, main) = (cx.facts.files, &cx.place.main);
    if files.resolve(main, path).is_some() {
        return false;
    }
    match files.repository(main) {
        Some(_) => files.ask_git(main, GitQuestion::NeverWritten(path.to_owned())).is_some(),
        None => path.contains('/'),
    }
}

fn is_removed_by_another(cx: &Cx, task: TaskIndex, path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    for other in cx.plan.in_state(State::Done) {
        let title = cx.raw_title(other);
        if other != task && title.contains(name) && promised_files::speaks_of_removal(title) {
            return true;
        }
    }
    false
}
