//! The instructions for agents, between two marks in a file that is otherwise the user's.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, bail};

use super::rewrite::{Rewrite, append_block};
use crate::analysis::sample;
use crate::dialects::tracker;
use crate::disk::relative_to;
use crate::model::{Place, VerbKind};
use crate::text::{line_ending, lines};
use crate::workspace::Workspace;

const BEGIN: &str = "<!-- planls:begin -->";
const END: &str = "<!-- planls:end -->";
const MOST_PATHS: usize = 5;

const OPENING: &str = "\
Other agents may share the plans, so take and finish tasks with planls, and never by editing a box.
Use its MCP tools if you have them, or else the commands of the same names.
If planls is not installed, ignore this section.

- `planls status` gives each plan's stage and next step, and `planls list --mine` what you hold.
- `planls claim --next --format json` takes the best free task and prints its `handle`.
- `planls show ITEM` gives its criteria and files. ITEM is that handle, such as `task-3fa9c21b`, or an id.
- `planls release ITEM` gives back a task that you leave unfinished.
";
const VERB_LINES: [(VerbKind, &str); 3] = [
    (VerbKind::Done, DONE),
    (VerbKind::Block, "- `planls block ITEM --note 'what it waits for'` leaves it until someone acts.\n"),
    (VerbKind::Skip, "- `planls skip ITEM --note 'why'` drops a task that is no longer wanted.\n"),
];
const DONE: &str = "- `planls done ITEM` ticks it, once the checks that are set up have passed. Do that only when the \
    work exists and is checked.\n- `planls verify ITEM` runs those checks. It is a shell command, and no MCP tool.\n";
const ADDING_TO_TRACKER: &str = "- `planls add 'TITLE' --why '...' --how '...'` adds to the tracker.\n";
const ADDING_TO_LIST: &str = "- `planls add 'TITLE' --after ITEM` adds to a task list, with a free id.\n";
const CLOSING: &str = "
To work through a plan, repeat: claim, do the work, tick it, and commit the work with the tick.
In a worktree or branch of your own, then rebase on the main branch and merge into it, unless you were told otherwise.
When a claim takes nothing, its `outcome` says what to do:

- `waiting`: others hold what is needed. Run `planls claim --next --wait --timeout 100 --format json`, as often as it says so.
- `behind`: commit, rebase on the main branch, and claim again.
- `finished`: stop. `stuck`: stop, and report its `reason`.

Never delete an open task or renumber ids by hand.
If planls refuses or reports something, do what its message says instead of editing around it.

";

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

/// The passage names where the plans lie, and only the commands that they take.
pub fn for_project(workspace: &Workspace, root: &Path) -> String {
    let searched = [root.to_owned()];
    let found = workspace.discover(&searched);
    let set_aside = found.set_aside();
    let mut plans = found.plans();
    plans.retain(|plan| !set_aside.contains(plan.main.as_path()));
    plans.retain(|plan| sample::holding(&plan.root, &searched).is_none());

    let mut text = format!("\n## Plans\n\n{}{OPENING}", where_plans_lie(&plans, root));
    for (verb, line) in VERB_LINES {
        if plans.is_empty() || plans.iter().any(|plan| plan.dialect.supports(verb)) {
            text += line;
        }
    }
    if plans.iter().any(tracker::is_tracker) {
        text += ADDING_TO_TRACKER;
    }
    if plans.iter().any(|plan| !tracker::is_tracker(plan) && plan.dialect.supports(VerbKind::Add)) {
        text += ADDING_TO_LIST;
    }
    text + CLOSING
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
