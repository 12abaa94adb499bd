//! Which task of a plan each task of an earlier version became.

mod rewording;

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use typed_index_collections::{TiVec, ti_vec};

use crate::model::{Cx, TaskIndex};
use crate::text::words::folded;

/// Fewer bytes of details than this may be boilerplate that many tasks share.
const TELLING_DETAILS: usize = 80;

/// What tells a task from the others, in either version. `None` where it has no such thing.
type Key = fn(&Cx, TaskIndex) -> Option<String>;

/// Pairs of an old and a new task. No task is in two pairs.
pub struct Matching {
    /// For each old task, the new one that it became.
    pub successors: TiVec<TaskIndex, Option<TaskIndex>>,
    /// For each new task, the old one that it was.
    pub predecessors: TiVec<TaskIndex, Option<TaskIndex>>,
}

impl Matching {
    pub fn between(old: &Cx, new: &Cx) -> Self {
        let mut matching = Self::by_title(old, new);
        matching.pair_changed(old, new, &ti_vec![false; old.plan.tasks.len()]);
        matching
    }

    /// The first half of [`Self::between`]: only the tasks that kept their titles.
    pub fn by_title(old: &Cx, new: &Cx) -> Self {
        let mut matching = Self {
            successors: ti_vec![None; old.plan.tasks.len()],
            predecessors: ti_vec![None; new.plan.tasks.len()],
        };
        matching.pair_by(old, new, title_in_place);
        matching.pair_by(old, new, title);
        matching
    }

    /// The second half: the tasks whose titles changed. One that has `moved_away` was not reworded.
    pub fn pair_changed(&mut self, old: &Cx, new: &Cx, moved_away: &TiVec<TaskIndex, bool>) {
        rewording::pair(self, old, new, moved_away);
        self.pair_by(old, new, written_id);
        self.pair_by(old, new, details);
    }

    /// Does nothing if either task is in a pair already.
    fn pair(&mut self, old: TaskIndex, new: TaskIndex) {
        if self.successors[old].is_none() && self.predecessors[new].is_none() {
            self.successors[old] = Some(new);
            self.predecessors[new] = Some(old);
        }
    }

    /// Pairs the free tasks that have the same key, in the order of the file.
    fn pair_by(&mut self, old: &Cx, new: &Cx, key_of: Key) {
        let mut free: FxHashMap<String, VecDeque<TaskIndex>> = FxHashMap::default();
        for task in new.plan.tasks.keys() {
            if self.predecessors[task].is_none()
                && let Some(key) = key_of(new, task)
            {
                free.entry(key).or_default().push_back(task);
            }
        }
        for task in old.plan.tasks.keys() {
            if self.successors[task].is_none()
                && let Some(key) = key_of(old, task)
                && let Some(candidates) = free.get_mut(&key)
                && let Some(successor) = candidates.pop_front()
            {
                self.pair(task, successor);
            }
        }
    }
}

fn title(cx: &Cx, task: TaskIndex) -> Option<String> {
    Some(folded(cx.raw_title(task)))
}

/// The title with those of its group and its parent.
fn title_in_place(cx: &Cx, task: TaskIndex) -> Option<String> {
    let mut group_name = "";
    if let Some(group) = cx.task(task).group {
        // What follows the name is a counter or a remark, and changes with the work.
        let heading = &cx.text[cx.plan.groups[group].name];
        group_name = heading.split(['(', '—']).next().unwrap_or_default();
    }
    let parent_title = match cx.task(task).parent {
        Some(parent) => cx.raw_title(parent),
        None => "",
    };
    Some([group_name, parent_title, cx.raw_title(task)].map(folded).join("\n"))
}

/// A new title under an old id is a rewording, unless it is ticked as well: that is other work.
fn written_id(cx: &Cx, task: TaskIndex) -> Option<String> {
    let task = cx.task(task);
    task.id_span?;
    Some(format!("{} {}", task.id, task.state.is_finished()))
}

fn details(cx: &Cx, task: TaskIndex) -> Option<String> {
    let task = cx.task(task);
    let details = folded(&cx.text[task.title.end..task.span.end]);
    if details.len() > TELLING_DETAILS { Some(details) } else { None }
}
