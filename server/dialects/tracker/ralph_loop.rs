//! What a Ralph loop counts. It reads lines, knows nothing of fences, and stops once none is open.

use std::path::Path;

use super::TrackerCx;
use crate::dialects::shared::locate::is_named;
use crate::model::{Files, Task};
use crate::text::words::counted;
use crate::text::{Edit, apply};

const OPTIONAL: [&str; 4] = ["Optional", "Future", "Future Enhancements", "Nice to Have"];

pub struct Loop {
    /// Whether the tracker lies where a loop reads it.
    pub reads_it: bool,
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
    pub fn of(path: &Path, files: &dyn Files) -> Self {
        let folder = path.parent().unwrap_or(path);
        let project = if is_named(folder, ".ralph") {
            folder.parent()
        } else {
            is_named(path, "@fix_plan.md").then_some(folder)
        };
        let configured = project.and_then(|project| files.read(&project.join(".ralphrc"))).and_then(|rc| {
            let value = rc.as_str().lines().rev().find_map(|line| {
                line.trim().trim_start_matches("export ").strip_prefix("OPTIONAL_SECTIONS=")
            })?;
            let list = value.strip_prefix(['"', '\'']).unwrap_or(value).split(['"', '\'', '#']).next()?;
            Some(list.split(',').map(|name| name.trim().to_owned()).filter(|name| !name.is_empty()).collect())
        });
        Self {
            reads_it: project.is_some(),
            optional: configured.unwrap_or_else(|| OPTIONAL.map(String::from).into()),
        }
    }

    pub fn tally(&self, text: &str) -> Tally {
        let mut tally = Tally::default();
        let mut optional_level = None;
        for line in text.split('\n').map(str::trim_ascii) {
            let title = line.trim_start_matches('#');
            let level = line.len() - title.len();
            if level > 0 && title.starts_with([' ', '\t']) {
                optional_level.take_if(|open| level <= *open);
                let is_optional =
                    self.optional.iter().any(|name| name.eq_ignore_ascii_case(title.trim_ascii()));
                optional_level = optional_level.or(is_optional.then_some(level));
            }
            tally.open += usize::from(optional_level.is_none() && line.starts_with("- [ ]"));
            tally.done += usize::from(line.starts_with("- [x]") || line.starts_with("- [X]"));
        }
        tally
    }
}

/// `None` where no loop reads the file.
pub fn tally(cx: &TrackerCx) -> Option<Tally> {
    let ralph_loop = &cx.data.ralph_loop;
    ralph_loop.reads_it.then(|| *cx.data.loop_tally.get_or_init(|| ralph_loop.tally(cx.text)))
}

pub fn unfinished(cx: &TrackerCx) -> usize {
    cx.plan.tasks.iter().filter(|task| Task::holds_open(task)).count()
}

/// The loop's count, where it is not ours.
pub fn difference(cx: &TrackerCx) -> Option<String> {
    let ours = Tally { open: unfinished(cx), done: cx.plan.counts.of(crate::model::State::Done) };
    let tally = tally(cx).filter(|tally| *tally != ours)?;
    let early = if tally.ends_the_run() && ours.open > 0 {
        format!(", so it would exit with {} unfinished", counted(ours.open, "item"))
    } else {
        String::new()
    };
    Some(format!("The Ralph loop counts {} open and {} done{early}", tally.open, tally.done))
}

pub fn caution(cx: &TrackerCx, edits: &[Edit]) -> Option<String> {
    let before = tally(cx).filter(|tally| !tally.ends_the_run())?;
    let closed: usize = edits.iter().map(|edit| cx.text[edit.span].matches("[ ]").count()).sum();
    let ends =
        closed >= before.open && cx.data.ralph_loop.tally(&apply(cx.text, edits.to_vec())).ends_the_run();
    ends.then(|| "ends a running Ralph loop, which will see no open box".into())
}
