//! Searches through the dependencies: for cycles, for all that depends on a task, and for what others imply.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::ops::Range;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex as Vertex};
use petgraph::visit::Bfs;
use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;

use super::{Dependency, Plan, TaskIndex};
use crate::text::ListIndex;

impl Plan {
    /// One shortest cycle for each strongly connected component, starting at its first task.
    pub fn cycles(&self) -> &[Vec<TaskIndex>] {
        self.cycles.get_or_init(|| {
            let all_point_up = self.dependencies.iter().all(|on| on.positions.end <= on.task.position() + 1);
            if all_point_up { Vec::new() } else { RangeGraph::new(self).cycles() }
        })
    }

    /// Which tasks depend on `task`, however indirectly. `task` itself is among them.
    pub fn dependents(&self, task: TaskIndex) -> TiVec<TaskIndex, bool> {
        RangeGraph::new(self).dependents(task)
    }

    /// The targets without the runs that a later one of them depends on itself: of a phase in which each task
    /// waits for all before it, only the last. `None` for more than `limit`.
    pub fn direct_targets(&self, on: &Dependency, limit: usize) -> Option<Vec<TaskIndex>> {
        let mut targets = Vec::new();
        // The search goes from the last target upward.
        let mut position = on.positions.end;
        while position > on.positions.start {
            position -= 1;
            let task = self.graph.sequence[position];
            if task == on.task {
                continue;
            }
            if targets.len() == limit {
                return None;
            }
            targets.push(task);
            let runs = self.dependencies_of(task).iter().map(|implied| &implied.positions);
            let runs_just_above = runs.filter(|run| run.len() > 1 && run.end == position);
            if let Some(start) = runs_just_above.map(|run| run.start).min() {
                position = start;
            }
        }
        targets.reverse();
        Some(targets)
    }
}

/// The dependencies as edges, where a range of n tasks costs about log n of them.
///
/// The first vertices are the tasks. The others are the branches of a segment tree, whose leaves are the
/// tasks of the sequence. Its slots are numbered as in a heap: the children of `n` are `2n` and `2n + 1`.
struct RangeGraph<'a> {
    edges: DiGraph<(), ()>,
    task_count: usize,
    leaves: &'a [TaskIndex],
}

const ROOT_SLOT: usize = 1;

impl<'a> RangeGraph<'a> {
    fn new(Plan { graph, tasks, dependencies, .. }: &'a Plan) -> Self {
        let task_count = tasks.len();
        let leaves = &graph.sequence;
        let vertex_count = task_count + leaves.len();
        let slot_count = 2 * leaves.len();
        let edges = DiGraph::with_capacity(vertex_count, slot_count + dependencies.len());
        let mut ranges = Self { edges, task_count, leaves };
        for _ in 0..vertex_count {
            ranges.edges.add_node(());
        }
        for child in ROOT_SLOT + 1..slot_count {
            ranges.link(ranges.vertex_of_slot(child / 2), child);
        }
        for on in dependencies {
            let Range { start, end } = on.positions;
            let is_in_id_order = start >= task_count;
            let own = if is_in_id_order { graph.last_position[on.task] } else { on.task.position() };
            // A range may span its own task, which is left out.
            ranges.link_to_range(on.task, start..end.min(own));
            ranges.link_to_range(on.task, start.max(own + 1)..end);
        }
        ranges
    }

    fn cycles(&self) -> Vec<Vec<TaskIndex>> {
        let components = kosaraju_scc(&self.edges);
        let mut component_of = vec![0; self.edges.node_count()];
        for (number, component) in components.iter().enumerate() {
            for vertex in component {
                component_of[vertex.index()] = number;
            }
        }
        let mut cycles = Vec::new();
        for component in &components {
            if component.len() > 1
                && let Some(&first) = component.iter().min()
            {
                cycles.push(self.shortest_cycle(first, &component_of));
            }
        }
        cycles.sort();
        cycles
    }

    fn dependents(mut self, task: TaskIndex) -> TiVec<TaskIndex, bool> {
        self.edges.reverse();
        let mut is_reached: TiVec<TaskIndex, bool> = vec![false; self.task_count].into();
        let mut search = Bfs::new(&self.edges, vertex_of(task));
        while let Some(vertex) = search.next(&self.edges) {
            if let Some(dependent) = self.task_of(vertex) {
                is_reached[dependent] = true;
            }
        }
        is_reached
    }

    /// Links `task` to the few slots whose leaves are exactly `positions`, climbing from both ends.
    fn link_to_range(&mut self, task: TaskIndex, positions: Range<usize>) {
        let first_leaf = self.leaves.len();
        let mut start = first_leaf + positions.start;
        let mut end = first_leaf + positions.end;
        while start < end {
            // A slot whose sibling lies outside the range can't be left to its parent.
            if is_right_child(start) {
                self.link(vertex_of(task), start);
                start += 1;
            }
            if is_right_child(end) {
                end -= 1;
                self.link(vertex_of(task), end);
            }
            start /= 2;
            end /= 2;
        }
    }

    fn link(&mut self, from: Vertex, slot: usize) {
        self.edges.add_edge(from, self.vertex_of_slot(slot), ());
    }

    fn vertex_of_slot(&self, slot: usize) -> Vertex {
        match slot.checked_sub(self.leaves.len()) {
            Some(leaf) => vertex_of(self.leaves[leaf]),
            None => Vertex::new(self.task_count + slot),
        }
    }

    /// `None` for a branch.
    fn task_of(&self, vertex: Vertex) -> Option<TaskIndex> {
        if vertex.index() < self.task_count { Some(TaskIndex::from(vertex.index())) } else { None }
    }

    /// Searches breadth first within the component of `first`, until it is back there.
    fn shortest_cycle(&self, first: Vertex, component_of: &[usize]) -> Vec<TaskIndex> {
        let component = component_of[first.index()];
        let mut came_from = FxHashMap::default();
        let mut queue = VecDeque::from([first]);
        while !came_from.contains_key(&first)
            && let Some(vertex) = queue.pop_front()
        {
            for next in self.edges.neighbors(vertex) {
                if component_of[next.index()] == component
                    && let Entry::Vacant(unseen) = came_from.entry(next)
                {
                    unseen.insert(vertex);
                    queue.push_back(next);
                }
            }
        }
        let mut backwards = Vec::new();
        let mut vertex = came_from[&first];
        while vertex != first {
            backwards.push(vertex);
            vertex = came_from[&vertex];
        }
        backwards.push(first);
        backwards.into_iter().rev().filter_map(|vertex| self.task_of(vertex)).collect()
    }
}

fn vertex_of(task: TaskIndex) -> Vertex {
    Vertex::new(task.position())
}

fn is_right_child(slot: usize) -> bool {
    !slot.is_multiple_of(2)
}
