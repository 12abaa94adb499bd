//! Conflict markers show an item once for each side, and it counts once.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Plan, TaskIndex};
use crate::text::lines_in;
use crate::text::words::{folded, shared_percent};

/// How many of the other side's tasks a reworded one is compared with.
const REACH: usize = 8;
const LEAST_SHARED_PERCENT: usize = 50;
/// Under one id, less shows that it is one task and not two new ones.
const LEAST_SHARED_PERCENT_UNDER_ONE_ID: usize = 25;

/// The tasks of one conflict.
#[derive(Default)]
struct Halves {
    ours: Vec<TaskIndex>,
    base: Vec<TaskIndex>,
    theirs: Vec<TaskIndex>,
}

/// The tasks that only repeat another. Of two, a finished one counts, and else ours.
pub(super) fn repeats(plan: &Plan, text: &str) -> FxHashSet<TaskIndex> {
    let mut twins = Twins { plan, text, paired: FxHashSet::default(), repeats: FxHashSet::default() };
    let conflicts = halves(plan, text);
    let mut ours = Vec::new();
    let mut theirs = Vec::new();
    for conflict in &conflicts {
        twins.repeats.extend(&conflict.base);
        twins.pair_by_title(&conflict.ours, &conflict.theirs);
        ours.extend(&conflict.ours);
        theirs.extend(&conflict.theirs);
    }
    twins.pair_by_title(&ours, &theirs);
    for conflict in &conflicts {
        twins.pair_reworded(&conflict.ours, &conflict.theirs);
    }
    twins.pair_with_finished(&[ours, theirs].concat());
    twins.repeats
}

fn halves(plan: &Plan, text: &str) -> Vec<Halves> {
    let mut conflicts = Vec::new();
    for &conflict in &plan.conflicts {
        let mut halves = Halves::default();
        let mut half = &mut halves.ours;
        for line in lines_in(text, conflict) {
            if line.text.starts_with("|||||||") {
                half = &mut halves.base;
            } else if line.text.starts_with("=======") {
                half = &mut halves.theirs;
            } else if let Some(task) = plan.task_at(line.start, text)
                && plan.tasks[task].span.start == line.start
            {
                half.push(task);
            }
        }
        conflicts.push(halves);
    }
    conflicts
}

struct Twins<'a> {
    plan: &'a Plan,
    text: &'a str,
    paired: FxHashSet<TaskIndex>,
    repeats: FxHashSet<TaskIndex>,
}

impl Twins<'_> {
    fn title(&self, task: TaskIndex) -> String {
        folded(&self.text[self.plan.tasks[task].title])
    }

    /// Its written id, or a code such as `R12` that its title starts with.
    fn id(&self, task: TaskIndex) -> Option<String> {
        if let Some(id) = self.plan.tasks[task].id_span {
            return Some(self.text[id].to_owned());
        }
        let word = self.text[self.plan.tasks[task].title].split_whitespace().next()?;
        if word.contains(|c: char| c.is_ascii_digit()) { Some(folded(word)) } else { None }
    }

    fn free(&self, tasks: &[TaskIndex]) -> Vec<TaskIndex> {
        tasks.iter().copied().filter(|task| !self.paired.contains(task)).collect()
    }

    fn pair(&mut self, first: TaskIndex, second: TaskIndex) {
        self.paired.extend([first, second]);
        let is_finished = |task: TaskIndex| self.plan.tasks[task].state.is_finished();
        self.repeats.insert(if is_finished(second) && !is_finished(first) { first } else { second });
    }

    fn pair_by_title(&mut self, ours: &[TaskIndex], theirs: &[TaskIndex]) {
        let mut by_title: FxHashMap<String, VecDeque<TaskIndex>> = FxHashMap::default();
        for task in self.free(ours) {
            by_title.entry(self.title(task)).or_default().push_back(task);
        }
        for task in self.free(theirs) {
            if let Some(twin) = by_title.get_mut(&self.title(task)).and_then(VecDeque::pop_front) {
                self.pair(twin, task);
            }
        }
    }

    fn pair_reworded(&mut self, ours: &[TaskIndex], theirs: &[TaskIndex]) {
        let theirs = self.free(theirs);
        let mut next = 0;
        for task in self.free(ours) {
            if let Some(skipped) =
                theirs[next..].iter().take(REACH).position(|&other| self.are_alike(task, other))
            {
                self.pair(task, theirs[next + skipped]);
                next += skipped + 1;
            }
        }
    }

    /// One side moved an item to Completed, outside the conflict that still shows the other's.
    fn pair_with_finished(&mut self, in_conflict: &[TaskIndex]) {
        let mut finished = FxHashMap::default();
        for (index, task) in self.plan.tasks.iter_enumerated() {
            if task.state.is_finished() && task.parent.is_none() && !self.repeats.contains(&index) {
                finished.insert(self.id(index).unwrap_or_else(|| self.title(index)), index);
            }
        }
        for task in self.free(in_conflict) {
            let key = self.id(task).unwrap_or_else(|| self.title(task));
            if let Some(&twin) = finished.get(&key)
                && self.plan.tasks[task].parent.is_none()
                && self.plan.tasks[twin].group != self.plan.tasks[task].group
                && !self.repeats.contains(&twin)
                && self.are_alike(twin, task)
            {
                self.pair(twin, task);
            }
        }
    }

    fn are_alike(&self, one: TaskIndex, other: TaskIndex) -> bool {
        let enough = match (self.id(one), self.id(other)) {
            (Some(one), Some(other)) if one == other => LEAST_SHARED_PERCENT_UNDER_ONE_ID,
            (Some(_), Some(_)) => return false,
            _ => LEAST_SHARED_PERCENT,
        };
        shared_percent(&self.title(one), &self.title(other)) >= enough
    }
}
