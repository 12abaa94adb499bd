//! Dependencies are kept as ranges, so that "all prior tasks" on every task stays linear.

use std::collections::VecDeque;
use std::ops::Range;

use compact_str::CompactString;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;

use super::{Task, TaskIndex};
use crate::text::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Id(Span),
    /// An id in JSON, with its escapes undone.
    Decoded(Span, Box<str>),
    /// Every id from the first to the second.
    Between(Span, Span),
    /// A run of tasks that is described in words.
    Tasks(Range<TaskIndex>),
}

#[derive(Clone, Debug)]
pub struct Dependency {
    pub task: TaskIndex,
    pub span: Span,
    pub target: Target,
    /// Positions in [`Graph::sequence`].
    positions: Range<usize>,
}

impl Dependency {
    pub fn new(task: TaskIndex, span: Span, target: Target) -> Self {
        Self { task, span, target, positions: 0..0 }
    }

    pub fn written_ids(&self) -> impl Iterator<Item = Span> {
        let ends = match self.target {
            Target::Id(id) | Target::Decoded(id, _) => [Some(id), None],
            Target::Between(first, last) => [Some(first), Some(last)],
            Target::Tasks(_) => [None, None],
        };
        ends.into_iter().flatten()
    }

    /// The task that a single id names.
    pub fn named(&self) -> Option<TaskIndex> {
        self.positions.clone().next().filter(|_| matches!(self.target, Target::Id(_) | Target::Decoded(..)))
    }
}

/// A key under which `1.9` sorts before `1.10`, and `2.1` before `2a.1`.
pub fn id_order(id: &str) -> u128 {
    let (mut parts, mut place) = ([0u32; 4], 0);
    for byte in id.bytes().skip_while(|byte| !byte.is_ascii_digit()) {
        match byte {
            b'0'..=b'9' => {
                parts[place] = ((parts[place] >> 8) * 10 + u32::from(byte - b'0')).min(0xff_ffff) << 8
            }
            b'.' if place + 1 < parts.len() => place += 1,
            b'.' => break,
            letter => parts[place] |= u32::from(letter),
        }
    }
    parts.iter().fold(0, |key, &part| key << 32 | u128::from(part))
}

#[derive(Default)]
pub struct Graph {
    by_id: FxHashMap<CompactString, usize>,
    /// Tasks whose id an earlier task has.
    pub duplicates: Vec<TaskIndex>,
    /// The tasks in file order; then again in id order, where that differs and a range needs it.
    sequence: Vec<usize>,
    /// Where each task last stands in the sequence.
    last_position: Vec<usize>,
    /// For each position, the first at or behind it whose task is unfinished.
    next_unfinished: Vec<usize>,
}

impl Graph {
    pub(super) fn resolve(text: &str, tasks: &[Task], dependencies: &mut [Dependency]) -> Self {
        let mut graph = Self { sequence: (0..tasks.len()).collect(), ..Self::default() };
        graph.by_id.reserve(tasks.len());
        for (index, task) in tasks.iter().enumerate().filter(|(_, task)| !task.id.is_empty()) {
            let holder = graph.by_id.entry(task.id.clone()).or_insert(index);
            if *holder != index {
                // A written id wins over a positional one.
                let wins = task.id_span.is_some() && tasks[*holder].id_span.is_none();
                graph.duplicates.push(if wins { std::mem::replace(holder, index) } else { index });
            }
        }
        let mut keys = Vec::new();
        if dependencies.iter().any(|on| matches!(on.target, Target::Between(..))) {
            keys.extend(tasks.iter().map(|task| id_order(&task.id)));
            if !keys.is_sorted() {
                graph.sequence.extend(0..tasks.len());
                graph.sequence[tasks.len()..].sort_by_key(|&task| keys[task]);
                keys.sort_unstable();
            }
        }
        let sorted_from = graph.sequence.len() - tasks.len();
        for dependency in dependencies {
            dependency.positions = match &dependency.target {
                Target::Id(id) => {
                    // Most tasks depend on the one above, and a comparison is cheaper than a look-up.
                    let above = dependency
                        .task
                        .checked_sub(1)
                        .filter(|&above| graph.duplicates.is_empty() && tasks[above].id == text[*id]);
                    above.or_else(|| graph.find(&text[*id])).map_or(0..0, |task| task..task + 1)
                }
                Target::Decoded(_, id) => graph.find(id).map_or(0..0, |task| task..task + 1),
                Target::Tasks(range) => range.clone(),
                Target::Between(first, last) => {
                    let [first, last] = [first, last].map(|id| id_order(&text[*id]));
                    let start = keys.partition_point(|&key| key < first.min(last));
                    sorted_from + start..sorted_from + keys.partition_point(|&key| key <= first.max(last))
                }
            };
        }
        graph.last_position = vec![0; tasks.len()];
        graph.sequence.iter().enumerate().for_each(|(position, &task)| graph.last_position[task] = position);
        graph.next_unfinished = vec![graph.sequence.len(); graph.sequence.len() + 1];
        for (position, &task) in graph.sequence.iter().enumerate().rev() {
            let finished = tasks[task].state.is_finished();
            graph.next_unfinished[position] =
                if finished { graph.next_unfinished[position + 1] } else { position };
        }
        graph
    }

    pub fn find(&self, id: &str) -> Option<TaskIndex> {
        self.by_id.get(id).copied()
    }

    /// A task never depends on itself, though a range may span it.
    pub fn includes(&self, on: &Dependency, task: TaskIndex) -> bool {
        task != on.task && (on.positions.contains(&task) || on.positions.contains(&self.last_position[task]))
    }

    pub fn width(&self, on: &Dependency) -> usize {
        on.positions.len()
    }

    /// The targets without the runs that a later one of them depends on itself.
    pub fn direct_targets<'a>(
        &self,
        on: &Dependency,
        of: impl Fn(TaskIndex) -> &'a [Dependency],
    ) -> Vec<TaskIndex> {
        let (mut targets, mut end) = (Vec::new(), on.positions.end);
        while end > on.positions.start {
            let task = self.sequence[end - 1];
            let implied = of(task).iter().filter(|other| {
                task != on.task && other.positions.len() > 1 && other.positions.end == end - 1
            });
            end = implied.map(|other| other.positions.start).min().unwrap_or(end - 1);
            targets.extend((task != on.task).then_some(task));
        }
        targets.reverse();
        targets
    }

    pub fn unfinished(&self, on: &Dependency) -> impl Iterator<Item = TaskIndex> {
        let first = self.next_unfinished[on.positions.start];
        std::iter::successors(Some(first), |&position| self.next_unfinished.get(position + 1).copied())
            .take_while(move |&position| position < on.positions.end)
            .map(|position| self.sequence[position])
            .filter(move |&task| task != on.task)
    }

    /// One shortest cycle for each knot of tasks, from its first task round to the last before it.
    pub fn cycles(&self, task_count: usize, dependencies: &[Dependency]) -> Vec<Vec<TaskIndex>> {
        if dependencies.iter().all(|on| on.positions.end <= on.task + 1) {
            return Vec::new();
        }
        let graph = self.expanded(task_count, dependencies);
        let mut knot_of = vec![0; graph.node_count()];
        let knots = petgraph::algo::kosaraju_scc(&graph);
        for (number, knot) in knots.iter().enumerate() {
            knot.iter().for_each(|node| knot_of[node.index()] = number);
        }
        let firsts = knots.iter().filter(|knot| knot.len() > 1).filter_map(|knot| knot.iter().min());
        let mut cycles: Vec<Vec<usize>> = firsts
            .map(|&first| shortest_cycle(&graph, first, &knot_of).filter(|&node| node < task_count).collect())
            .collect();
        cycles.sort();
        cycles
    }

    /// Which tasks depend on `task`, however indirectly. `task` itself is among them.
    pub fn dependents(
        &self,
        task: TaskIndex,
        task_count: usize,
        dependencies: &[Dependency],
    ) -> TiVec<TaskIndex, bool> {
        let mut graph = self.expanded(task_count, dependencies);
        graph.reverse();
        let mut reached = vec![false; graph.node_count()];
        let mut search = petgraph::visit::Bfs::new(&graph, NodeIndex::new(task));
        while let Some(node) = search.next(&graph) {
            reached[node.index()] = true;
        }
        reached.into()
    }

    /// The tasks as the first nodes, then a segment tree through which a range costs few edges.
    fn expanded(&self, task_count: usize, dependencies: &[Dependency]) -> DiGraph<(), ()> {
        let width = self.sequence.len();
        let node = |slot: usize| {
            NodeIndex::new(if slot >= width { self.sequence[slot - width] } else { task_count + slot })
        };
        let mut graph = DiGraph::with_capacity(task_count + width, 2 * width + dependencies.len());
        (0..task_count + width).for_each(|_| _ = graph.add_node(()));
        (2..2 * width).for_each(|slot| _ = graph.add_edge(node(slot / 2), node(slot), ()));

        for on in dependencies {
            let Range { start, end } = on.positions;
            let own = if start >= task_count { self.last_position[on.task] } else { on.task };
            for (mut low, mut high) in
                [(width + start, width + end.min(own)), (width + start.max(own + 1), width + end)]
            {
                while low < high {
                    for slot in [(low % 2 == 1).then_some(low), (high % 2 == 1).then_some(high - 1)]
                        .into_iter()
                        .flatten()
                    {
                        graph.add_edge(NodeIndex::new(on.task), node(slot), ());
                    }
                    (low, high) = (low.div_ceil(2), high / 2);
                }
            }
        }
        graph
    }
}

fn shortest_cycle(
    graph: &DiGraph<(), ()>,
    first: NodeIndex,
    knot_of: &[usize],
) -> impl Iterator<Item = usize> + use<> {
    let mut came_from = FxHashMap::default();
    let mut queue = VecDeque::from([first]);
    while let Some(node) = queue.pop_front().filter(|_| !came_from.contains_key(&first)) {
        for next in graph.neighbors(node).filter(|next| knot_of[next.index()] == knot_of[first.index()]) {
            came_from.entry(next).or_insert_with(|| {
                queue.push_back(next);
                node
            });
        }
    }
    let back =
        std::iter::successors(Some(came_from[&first]), |node| (*node != first).then(|| came_from[node]));
    back.map(NodeIndex::index).collect::<Vec<_>>().into_iter().rev()
}
