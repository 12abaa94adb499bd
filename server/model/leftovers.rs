//! Open copies of finished items, as a merge leaves them behind.

use rustc_hash::{FxHashMap, FxHashSet};
use typed_index_collections::TiVec;

use super::{Cx, Role, State, Task, TaskIndex, title_digests};
use crate::identity::{self, Code};

/// A title or a code that this many tasks have is a recurring step or a label.
const LEAST_USES_OF_HABIT: usize = 4;

#[derive(Clone, Copy)]
pub struct Leftover {
    pub open: TaskIndex,
    pub done: TaskIndex,
}

impl Leftover {
    /// The rule that reports one. Where it is turned off, a leftover is ordinary work.
    pub const RULE: &str = "already-done";
}

impl<'a> Cx<'a> {
    /// In file order.
    pub fn leftovers(&self) -> &'a [Leftover] {
        let is_listed = self.rules.iter().any(|rule| rule.info.name == Leftover::RULE);
        if !is_listed || self.facts.settings.is_off(Leftover::RULE) {
            return &[];
        }
        self.plan.leftovers.get_or_init(|| find(self))
    }

    /// The finished item that `task` is an open copy of.
    pub fn original_of(&self, task: TaskIndex) -> Option<TaskIndex> {
        let leftovers = self.leftovers();
        let position = leftovers.binary_search_by_key(&task, |leftover| leftover.open).ok()?;
        Some(leftovers[position].done)
    }
}

fn find(cx: &Cx) -> Vec<Leftover> {
    let plan = cx.plan;
    let has_both = plan.tasks.iter().any(is_done) && plan.tasks.iter().any(is_open);
    if !has_both || !plan.conflicts.is_empty() {
        return Vec::new();
    }
    let mut groups = namesakes(cx);
    groups.append(&mut bearers_of_one_id(cx));
    if groups.is_empty() {
        return Vec::new();
    }
    let mut originals: TiVec<TaskIndex, Option<TaskIndex>> = vec![None; plan.tasks.len()].into();
    for group in &groups {
        for &open in group.iter().filter(|&&task| is_open(cx.task(task))) {
            if originals[open].is_none() {
                originals[open] = group.iter().copied().find(|&done| {
                    is_done(cx.task(done)) && identity::is_copy(cx.profile(open), cx.profile(done))
                });
            }
        }
    }
    without_new_parts(cx, originals)
}

fn is_done(task: &Task) -> bool {
    task.state == State::Done && task.node.is_some()
}

fn is_open(task: &Task) -> bool {
    matches!(task.state, State::Open | State::Active) && task.role != Role::Uncounted && task.parked.is_none()
}

/// The small groups of tasks that have one key, where one task is open and one done.
fn mixed_groups<Key: Eq + std::hash::Hash>(
    cx: &Cx,
    key_of: impl Fn(TaskIndex) -> Option<Key>,
) -> Vec<Vec<TaskIndex>> {
    let tasks = &cx.plan.tasks;
    let finished: FxHashSet<Key> = cx.plan.in_state(State::Done).filter_map(&key_of).collect();
    let mut groups: FxHashMap<Key, Vec<TaskIndex>> = FxHashMap::default();
    for key in tasks.keys().filter(|&task| is_open(&tasks[task])).filter_map(&key_of) {
        if finished.contains(&key) {
            groups.insert(key, Vec::new());
        }
    }
    if groups.is_empty() {
        return Vec::new();
    }
    for task in tasks.keys() {
        if let Some(key) = key_of(task)
            && let Some(group) = groups.get_mut(&key)
        {
            group.push(task);
        }
    }
    groups.into_values().filter(|group| group.len() < LEAST_USES_OF_HABIT).collect()
}

fn namesakes(cx: &Cx) -> Vec<Vec<TaskIndex>> {
    let titles = title_digests::of(cx);
    mixed_groups(cx, |task| if cx.task(task).title.is_empty() { None } else { Some(titles[task]) })
}

fn bearers_of_one_id(cx: &Cx) -> Vec<Vec<TaskIndex>> {
    let code_of = |task: &Task| Code::of(task.id_span.map(|id| &cx.text[id]), &cx.text[task.title]);
    let mut groups = mixed_groups(cx, |task| Some(code_of(cx.task(task))?.id));
    if groups.is_empty() {
        return groups;
    }
    // `S3 upload` starts with no id, unless other tasks are numbered alike.
    let mut series: FxHashMap<&str, FxHashSet<&str>> = FxHashMap::default();
    for code in cx.plan.tasks.iter().filter_map(code_of) {
        series.entry(code.letters).or_default().insert(code.id);
    }
    let is_id = |code: Code| code.is_set_off || series[code.letters].len() > 1;
    groups.retain(|group| code_of(cx.task(group[0])).is_some_and(is_id));
    groups
}

/// A task with an open part of its own is new work under an old name.
fn without_new_parts(cx: &Cx, mut originals: TiVec<TaskIndex, Option<TaskIndex>>) -> Vec<Leftover> {
    let parents = cx.plan.parents(cx.text);
    let mut has_new_part: TiVec<TaskIndex, bool> = vec![false; originals.len()].into();
    for (index, task) in cx.plan.tasks.iter_enumerated().rev() {
        if has_new_part[index] {
            originals[index] = None;
        }
        if let Some(parent) = parents[index]
            && originals[index].is_none()
            && (is_open(task) || has_new_part[index])
        {
            has_new_part[parent] = true;
        }
    }
    let mut leftovers = Vec::new();
    for (open, &original) in originals.iter_enumerated() {
        if let Some(done) = original {
            leftovers.push(Leftover { open, done });
        }
    }
    leftovers
}
