//! What became of each task of an earlier version: it is still here, moved away, or is gone.
//! The hook, `--since`, `log`, `diff`, `restore` and an editor's buffer all read this one comparison.

pub mod changes;
mod earlier_files;
mod fault_key;
mod moves;
pub mod scope;

pub use earlier_files::{EarlierFiles, EarlierTexts};
pub use fault_key::FaultKey;
pub use moves::{TitleIn, archived_copies, gained, pair_moved};
use rustc_hash::FxHashSet;
use typed_index_collections::ti_vec;

use crate::dialects::is_archived;
use crate::identity::{self, Digest, Likeness};
use crate::model::{Cx, Earlier, TaskIndex};
use crate::syntax::Mark;
use crate::text::words::folded;

/// How the names of sections for finished work begin.
const LOG_NAMES: [&str; 2] = ["completed", "done"];

/// Compares two versions of a plan without a look at other files.
pub fn between<'a>(old: Cx<'a>, new: &Cx) -> Earlier<'a> {
    with_moves(old, new, "", &|_| false)
}

/// `revision` names `old` in messages. `is_elsewhere` tells whether another file has gained a title since.
pub fn with_moves<'a>(
    old: Cx<'a>,
    new: &Cx,
    revision: &'a str,
    is_elsewhere: &dyn Fn(Digest) -> bool,
) -> Earlier<'a> {
    let mut pairs = old.pair_with(new);
    let mut moved_away = ti_vec![false; old.plan.tasks.len()];
    let mut traces = None;
    for task in old.plan.tasks.keys() {
        // A task's very words in another place outweigh a doubtful successor.
        let has_kept_title = |now| new.position(now).title == old.position(task).title;
        if pairs.likeness[task] < Likeness::Reworded && !pairs.successors[task].is_some_and(has_kept_title) {
            let traces = traces.get_or_insert_with(|| Traces::of(new));
            if traces.hold(&old, task) || has_left(&old, task, is_elsewhere) {
                pairs.separate(task);
                moved_away[task] = true;
            }
        }
        // A sub-item loses its box when its parent moves to Completed, and its line in the one-line form.
        if let Some(parent) = old.task(task).parent {
            let is_folded_up = pairs.successors[parent]
                .is_some_and(|now| new.task(now).state.is_finished() && new.plan.subtasks(now).is_empty());
            moved_away[task] |= moved_away[parent] || is_folded_up;
        }
    }
    let is_newly_archived = is_archived(&new.place.main) && !is_archived(&old.place.main);
    Earlier { revision, cx: old, pairs, moved_away, is_newly_archived, due_check: None }
}

fn has_left(old: &Cx, task: TaskIndex, is_elsewhere: &dyn Fn(Digest) -> bool) -> bool {
    is_elsewhere(old.position(task).title)
        || (old.task(task).node.is_some() && is_elsewhere(Digest::of(&old.text[old.node(task).text()])))
}

/// What is left in a plan of a task that has no line of its own any more.
#[derive(Default)]
struct Traces<'a> {
    /// A task that is still there stands for its duplicate.
    duplicates: FxHashSet<Duplicate<'a>>,
    /// The titles in sections for finished work, where an entry needs no box.
    logged: FxHashSet<Digest>,
}

#[derive(PartialEq, Eq, Hash)]
struct Duplicate<'a> {
    title: Digest,
    id: &'a str,
    /// Each section has its own routine steps.
    scope: Option<Digest>,
}

impl<'a> Duplicate<'a> {
    fn of(cx: &Cx<'a>, task: TaskIndex) -> Self {
        let position = cx.position(task);
        let scope = position.around.scope.filter(|_| identity::is_routine(cx.raw_title(task)));
        Self { title: position.title, id: &cx.task(task).id, scope }
    }
}

impl<'a> Traces<'a> {
    fn of(cx: &Cx<'a>) -> Self {
        let mut traces = Self::default();
        for (index, task) in cx.plan.tasks.iter_enumerated() {
            let stands_alone = task.id.is_empty() && task.parent.is_none();
            if stands_alone && is_in_log(cx, task.span.start) {
                traces.logged.insert(cx.position(index).title);
            } else if task.id_span.is_some() || (stands_alone && task.holds_open()) {
                traces.duplicates.insert(Duplicate::of(cx, index));
            }
        }
        for node in cx.doc.nodes() {
            if node.is_item() && node.mark == Mark::None && is_in_log(cx, node.span().start) {
                traces.logged.insert(Digest::of(&cx.text[node.text()]));
            }
        }
        traces
    }

    fn hold(&self, old: &Cx<'a>, task: TaskIndex) -> bool {
        self.logged.contains(&old.position(task).title) || self.duplicates.contains(&Duplicate::of(old, task))
    }
}

fn is_in_log(cx: &Cx, offset: usize) -> bool {
    let groups = &cx.plan.groups;
    let following = groups.partition_point(|group| group.span.start <= offset);
    let Some(group) = groups[..following].last() else { return false };
    let name = folded(&cx.text[group.name]);
    LOG_NAMES.iter().any(|start| name.starts_with(start))
}
