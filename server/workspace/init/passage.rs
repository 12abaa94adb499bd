//! The instructions for agents, between two marks in a file that is otherwise the user's.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, bail};

use super::rewrite::{Rewrite, append_block};
use crate::analysis::sample;
use crate::dialects::tracker;
use crate::model::{Place, VerbKind};
use crate::text::{line_ending, lines};
use crate::workspace::{Workspace, relative_to};

const BEGIN: &str = "<!-- planls:begin -->";
const END: &str = "<!-- planls:end -->";
const MOST_PATHS: usize = 5;

pub fn rewrite(name: &str, passage: &str) -> Rewrite {
    let passage = passage.to_owned();
    Rewrite::new(name, move |text| with_passage(text, &passage))
}

fn with_passage(text: &str, passage: &str) -> Result<String> {
    let mut marks = Vec::new();
    for line in lines(text) {
        if [BEGIN, END].contains(&line.text.trim()) {
            marks.push(line);
        }
    }
    match &marks[..] {
        [] => Ok(append_block(text, &format!("{BEGIN}\n{passage}{END}\n"))),
        [begin, end] if begin.text.trim() == BEGIN && end.text.trim() == END => {
            // A formatter may have wrapped it.
            if text[begin.next..end.start].split_whitespace().eq(passage.split_whitespace()) {
                return Ok(text.to_owned());
            }
            let passage = passage.replace('\n', line_ending(text));
            Ok(format!("{}{passage}{}", &text[..begin.next], &text[end.start..]))
        }
        _ => bail!("it needs one line `{BEGIN}` and then one line `{END}`, or neither"),
    }
}

/// It names where the plans lie, and only the commands that they take.
pub fn for_project(workspace: &Workspace, root: &Path) -> String {
    let searched = [root.to_owned()];
    let mut plans = workspace.discover(&searched).plans();
    plans.retain(|plan| sample::holding(&plan.root, &searched).is_none());
    let takes = |verb| plans.is_empty() || plans.iter().any(|plan| plan.dialect.supports(verb));

    let mut text = String::from("\n## Plans\n\n");
    text += &where_plans_lie(&plans, root);
    text += "Take and finish tasks with planls, not by editing their boxes: other agents may share the plans.\n\
        Use its MCP tools if you have them, or else the commands of the same names.\n\n\
        - `planls status` gives each plan's stage and next step.\n\
        - `planls claim --next` takes the best free task. If nothing can start, stop.\n\
        - `planls show ITEM` gives its criteria, requirements and files. ITEM is an id or a piece of the title.\n";
    if takes(VerbKind::Done) {
        text += "- `planls done ITEM` ticks it. Do that only when the work exists and is checked.\n";
    }
    if takes(VerbKind::Block) {
        text += "- `planls block ITEM --note \"what it waits for\"` is for a task that someone else must clear.\n";
    }
    text += "- `planls release ITEM` gives back a task that you leave unfinished.\n";
    if plans.iter().any(tracker::is_tracker) {
        text += "- `planls add \"TITLE\" --why \"...\" --how \"...\"` records new work in the tracker.\n";
    }
    if plans.iter().any(|plan| !tracker::is_tracker(plan) && plan.dialect.supports(VerbKind::Add)) {
        text += "- `planls add \"TITLE\" --after ITEM` adds a task to a task list, with a free id.\n";
    }
    if takes(VerbKind::Skip) {
        text += "- `planls skip ITEM --note \"why\"` drops a task.\n";
    }
    text + "\nNever delete an open task or renumber ids by hand. If planls refuses or reports something, do what\n\
        its message says.\n\n"
}

fn where_plans_lie(plans: &[Place], root: &Path) -> String {
    let mut paths = BTreeSet::new();
    for plan in plans {
        let path = lasting_path(plan, root);
        // Any other name could end the code span and pass for an instruction.
        if path.chars().all(|c| c.is_alphanumeric() || "/._-@* ".contains(c)) {
            paths.insert(format!("`{path}` ({})", plan.dialect.name));
        }
    }
    if paths.is_empty() {
        return String::new();
    }
    let more = if paths.len() > MOST_PATHS { " and elsewhere" } else { "" };
    let shown: Vec<String> = paths.into_iter().take(MOST_PATHS).collect();
    format!("This project's tasks are in {}{more}.\n", shown.join(", "))
}

/// A plan's own folder becomes `*`, so that the next feature does not outdate the passage.
fn lasting_path(plan: &Place, root: &Path) -> String {
    if let Some(shelf) = plan.root.parent()
        && shelf != root
        && shelf.starts_with(root)
        && plan.root != plan.main
        && let Ok(inside) = plan.main.strip_prefix(&plan.root)
    {
        return relative_to(root, &shelf.join("*").join(inside));
    }
    relative_to(root, &plan.main)
}
