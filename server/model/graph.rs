//! Which task an id names, and which tasks a dependency covers.
//!
//! The tasks are laid out in one sequence, in which the targets of any dependency stand side by side.

use std::ops::Range;

use compact_str::CompactString;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use typed_index_collections::{TiSlice, TiVec};

use super::id::IdOrder;
use super::{Dependency, Target, Task, TaskIndex, id_order};
use crate::text::ListIndex;

type Tasks = TiSlice<TaskIndex, Task>;

#[derive(Default)]
pub struct Graph {
    /// This map writes its entries in a row, and only a small table at random, which suits the processor's cache.
    by_id: IndexMap<CompactString, TaskIndex, FxBuildHasher>,
    /// Tasks whose id an earlier task has.
    pub duplicates: Vec<TaskIndex>,
    /// The tasks in file order; then again in id order, where that differs and a range needs it.
    pub(super) sequence: Vec<TaskIndex>,
    /// Where each task last stands in the sequence.
    pub(super) last_position: TiVec<TaskIndex, usize>,
    /// For each position, the first at or behind it whose task is unfinished.
    next_unfinished: Vec<usize>,
}

/// The targets of a dependency, as a key.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Targets {
    positions: Range<usize>,
    left_out: Option<TaskIndex>,
}

impl Targets {
    pub fn task_count(&self) -> usize {
        self.positions.len() - usize::from(self.left_out.is_some())
    }
}

impl Graph {
    /// Builds the graph, and tells each dependency where its targets stand.
    pub(super) fn resolve(text: &str, tasks: &Tasks, dependencies: &mut [Dependency]) -> Self {
        let mut graph = Self { sequence: tasks.keys().collect(), ..Self::default() };
        graph.index_ids(tasks);
        let mut sorted_ids = Vec::new();
        if dependencies.iter().any(|on| matches!(on.target, Target::Between(..))) {
            sorted_ids = graph.add_id_order(tasks);
        }
        for on in dependencies {
            on.positions = match &on.target {
                Target::Id(id) => positions_of(graph.find_from(on.task, &text[*id], tasks)),
                Target::Decoded(_, id) => positions_of(graph.find(id)),
                Target::Tasks(run) => run.start.position()..run.end.position(),
                Target::Between(first, last) => graph.between(&text[*first], &text[*last], &sorted_ids),
            };
        }
        graph.index_positions(tasks);
        graph
    }

    pub fn find(&self, id: &str) -> Option<TaskIndex> {
        self.by_id.get(id).copied()
    }

    /// A task never depends on itself, though a range may span it.
    pub fn includes(&self, on: &Dependency, task: TaskIndex) -> bool {
        task != on.task && self.spans(on, task)
    }

    /// How many tasks a dependency spans.
    pub fn width(&self, on: &Dependency) -> usize {
        on.positions.len()
    }

    pub fn targets(&self, on: &Dependency) -> impl DoubleEndedIterator<Item = TaskIndex> {
        self.sequence[on.positions.clone()].iter().copied().filter(|&task| task != on.task)
    }

    /// Equal for two dependencies that have the same targets, however they are written.
    pub fn coverage(&self, on: &Dependency) -> Targets {
        let spans_own_task = self.spans(on, on.task);
        Targets {
            positions: on.positions.clone(),
            left_out: if spans_own_task { Some(on.task) } else { None },
        }
    }

    pub fn unfinished(&self, on: &Dependency) -> impl Iterator<Item = TaskIndex> {
        let first = self.next_unfinished[on.positions.start];
        std::iter::successors(Some(first), |&position| self.next_unfinished.get(position + 1).copied())
            .take_while(move |&position| position < on.positions.end)
            .map(|position| self.sequence[position])
            .filter(move |&task| task != on.task)
    }

    fn spans(&self, on: &Dependency, task: TaskIndex) -> bool {
        on.positions.contains(&task.position()) || on.positions.contains(&self.last_position[task])
    }

    fn index_ids(&mut self, tasks: &Tasks) {
        self.by_id.reserve(tasks.len());
        for (index, task) in tasks.iter_enumerated() {
            if task.id.is_empty() {
                continue;
            }
            let holder = self.by_id.entry(task.id.clone()).or_insert(index);
            if *holder == index {
                continue;
            }
            // A written id wins over a positional one.
            if task.id_span.is_some() && tasks[*holder].id_span.is_none() {
                self.duplicates.push(*holder);
                *holder = index;
            } else {
                self.duplicates.push(index);
            }
        }
    }

    /// Makes the sequence end with the tasks in id order, and returns the keys of that order.
    fn add_id_order(&mut self, tasks: &Tasks) -> Vec<IdOrder> {
        let mut keys: TiVec<TaskIndex, IdOrder> = tasks.iter().map(|task| id_order(&task.id)).collect();
        if !keys.raw.is_sorted() {
            let mut sorted: Vec<TaskIndex> = tasks.keys().collect();
            sorted.sort_by_key(|&task| keys[task]);
            self.sequence.append(&mut sorted);
            keys.sort_unstable();
        }
        keys.raw
    }

    /// Most tasks depend on the one above, and a comparison is cheaper than a look-up.
    fn find_from(&self, from: TaskIndex, id: &str, tasks: &Tasks) -> Option<TaskIndex> {
        match from.previous() {
            Some(above) if self.duplicates.is_empty() && tasks[above].id == id => Some(above),
            _ => self.find(id),
        }
    }

    /// The positions of the ids from `first` to `last`, which may be written in either order.
    fn between(&self, first: &str, last: &str, sorted_ids: &[IdOrder]) -> Range<usize> {
        let lowest = id_order(first).min(id_order(last));
        let highest = id_order(first).max(id_order(last));
        let sorted_from = self.sequence.len() - sorted_ids.len();
        let start = sorted_ids.partition_point(|&id| id < lowest);
        let end = sorted_ids.partition_point(|&id| id <= highest);
        sorted_from + start..sorted_from + end
    }

    fn index_positions(&mut self, tasks: &Tasks) {
        self.last_position = vec![0; tasks.len()].into();
        for (position, &task) in self.sequence.iter().enumerate() {
            self.last_position[task] = position;
        }
        let end = self.sequence.len();
        self.next_unfinished = vec![end; end + 1];
        let mut unfinished = end;
        for (position, &task) in self.sequence.iter().enumerate().rev() {
            if !tasks[task].is_settled() {
                unfinished = position;
            }
            self.next_unfinished[position] = unfinished;
        }
    }
}

fn positions_of(task: Option<TaskIndex>) -> Range<usize> {
    match task {
        Some(task) => task.position()..task.position() + 1,
        None => 0..0,
    }
}
