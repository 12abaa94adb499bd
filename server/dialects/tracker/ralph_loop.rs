//! What a Ralph loop counts. It reads lines, knows nothing of fences, and stops once none is open.

use std::path::Path;

use super::TrackerCx;
use crate::dialects::shared::locate::is_named;
use crate::model::{Files, State};
use crate::text::words::counted;
use crate::text::{Edit, apply};

const DEFAULT_OPTIONAL: [&str; 4] = ["Optional", "Future", "Future Enhancements", "Nice to Have"];

#[derive(Default)]
pub struct Loop {
    /// Whether the tracker lies where a loop reads it.
    pub reads_it: bool,
    /// The headings whose open boxes it does not count.
    pub optional: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub open: usize,
    pub done: usize,
}

impl Tally {
    pub fn ends_the_run(self) -> bool {
        self.open == 0 && self.done > 0
    }
}

impl Loop {
    pub fn of(tracker: &Path, files: &dyn Files) -> Self {
        let project = project_of(tracker);
        let optional = match project.and_then(|project| configured_optional(project, files)) {
            Some(names) => names,
            None => DEFAULT_OPTIONAL.map(String::from).into(),
        };
        Self { reads_it: project.is_some(), optional }
    }

    pub fn tally(&self, text: &str) -> Tally {
        let mut tally = Tally::default();
        // The level of the optional heading that the line stands under.
        let mut optional_level = None;
        for line in text.split('\n').map(str::trim_ascii) {
            if let Some((level, title)) = heading(line) {
                let stays_inside = optional_level.is_some_and(|outer| level > outer);
                if !stays_inside {
                    optional_level = if self.is_optional(title) { Some(level) } else { None };
                }
            } else if line.starts_with("- [ ]") && optional_level.is_none() {
                tally.open += 1;
            } else if line.starts_with("- [x]") || line.starts_with("- [X]") {
                tally.done += 1;
            }
        }
        tally
    }

    fn is_optional(&self, title: &str) -> bool {
        self.optional.iter().any(|name| name.eq_ignore_ascii_case(title))
    }
}

/// A heading's level and title.
fn heading(line: &str) -> Option<(usize, &str)> {
    let title = line.trim_start_matches('#');
    let level = line.len() - title.len();
    if level > 0 && title.starts_with([' ', '\t']) { Some((level, title.trim_ascii())) } else { None }
}

/// The folder in which a loop that reads this tracker runs.
fn project_of(tracker: &Path) -> Option<&Path> {
    let folder = tracker.parent()?;
    if is_named(folder, ".ralph") && !is_named(tracker, super::PLAYBOOK) {
        folder.parent()
    } else if is_named(tracker, "@fix_plan.md") {
        Some(folder)
    } else {
        None
    }
}

fn configured_optional(project: &Path, files: &dyn Files) -> Option<Vec<String>> {
    // The loop restores the environment's value after it has read `.ralphrc`.
    if let Some(list) = files.variable("OPTIONAL_SECTIONS") {
        return Some(split_names(&list));
    }
    let ralphrc = files.read(&project.join(".ralphrc"))?;
    ralphrc.as_str().lines().rev().find_map(assigned_list).map(split_names)
}

/// The value in a shell line such as `export OPTIONAL_SECTIONS="Later, Ideas" # why`.
fn assigned_list(line: &str) -> Option<&str> {
    let value = line.trim().trim_start_matches("export ").strip_prefix("OPTIONAL_SECTIONS=")?;
    value.strip_prefix(['"', '\'']).unwrap_or(value).split(['"', '\'', '#']).next()
}

fn split_names(list: &str) -> Vec<String> {
    list.split(',').map(str::trim).filter(|name| !name.is_empty()).map(String::from).collect()
}

/// `None` where no loop reads the file.
pub fn tally(cx: &TrackerCx) -> Option<Tally> {
    let ralph_loop = &cx.data.ralph_loop;
    if !ralph_loop.reads_it {
        return None;
    }
    Some(*cx.data.loop_tally.get_or_init(|| ralph_loop.tally(cx.text)))
}

pub fn unfinished(cx: &TrackerCx) -> usize {
    cx.plan.tasks.iter().filter(|task| task.holds_open()).count()
}

/// The loop's count, where it is not ours.
pub fn difference(cx: &TrackerCx) -> Option<String> {
    let theirs = tally(cx)?;
    let ours = Tally { open: unfinished(cx), done: cx.plan.counts.of(State::Done) };
    if theirs == ours {
        return None;
    }
    let mut sentence = format!("The Ralph loop counts {} open and {} done", theirs.open, theirs.done);
    if theirs.ends_the_run() && ours.open > 0 {
        sentence += &format!(", so it would exit with {} unfinished", counted(ours.open, "item"));
    }
    Some(sentence)
}

/// A warning, if `edits` would end a run.
pub fn caution(cx: &TrackerCx, edits: &[Edit]) -> Option<String> {
    let before = tally(cx)?;
    // Most edits touch too few boxes to be worth a second count.
    let boxes_touched: usize = edits.iter().map(|edit| cx.text[edit.span].matches("[ ]").count()).sum();
    if before.ends_the_run() || boxes_touched < before.open {
        return None;
    }
    let after = cx.data.ralph_loop.tally(&apply(cx.text, edits.to_vec()));
    if !after.ends_the_run() {
        return None;
    }
    Some("ends a running Ralph loop, which will see no open checkbox".into())
}
