use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashSet;
use typed_index_collections::TiVec;

use super::family::Parents;
use super::links::LinkedPlans;
use super::parked::{self, ParkedSection};
use super::profiles::Positions;
use super::schedule::Turns;
use super::{
    Citation, Counter, Counts, Dependency, Graph, Hidden, Label, Leftover, PlanLink, Role, State, Task,
    TaskIndex, hidden,
};
use crate::syntax::Document;
use crate::text::{ListIndex, Span, index_type, indices};

index_type! {
    /// A group's position in its plan.
    GroupIndex
}

/// A phase, wave or section.
#[derive(Clone, Debug, Default)]
pub struct Group {
    pub name: Span,
    /// A group reaches from its heading to the next group.
    pub span: Span,
    pub counts: Counts,
}

/// One file's reading. It holds spans into that file, and is read anew after each edit.
#[derive(Default)]
pub struct Plan {
    pub groups: TiVec<GroupIndex, Group>,
    pub tasks: TiVec<TaskIndex, Task>,
    /// The dependencies are in the order of their tasks.
    pub dependencies: Vec<Dependency>,
    /// What each task says that it depends on, where that may name another plan.
    pub dependency_texts: Vec<(TaskIndex, Span)>,
    /// The links of the whole plan come first, and then those of each task in order.
    pub links: Vec<PlanLink>,
    pub citations: Vec<Citation>,
    pub counters: Vec<Counter>,
    /// A date that each change of state brings up to today.
    pub last_updated: Option<Span>,
    pub hidden: Vec<Hidden>,
    /// The merge conflicts, in file order.
    pub conflicts: Vec<Span>,
    /// What no automatic fix may touch.
    pub protected: Vec<Span>,
    pub counts: Counts,
    pub graph: Graph,
    parked_sections: Vec<ParkedSection>,
    /// Where each task's dependencies stand in their list. A schedule asks for every task.
    dependency_ranges: OnceLock<TiVec<TaskIndex, Range<usize>>>,
    /// Many rules look for the tasks in one state, and this is far less memory to go through than the tasks.
    states: OnceLock<TiVec<TaskIndex, State>>,
    cited_ranges: OnceLock<Vec<(Label, Label)>>,
    pub(super) cycles: OnceLock<Vec<Vec<TaskIndex>>>,
    pub(super) parents: OnceLock<Parents>,
    pub(super) positions: OnceLock<Positions>,
    pub(super) turns: OnceLock<Option<Turns>>,
    pub(super) linked: OnceLock<LinkedPlans>,
    pub(super) leftovers: OnceLock<Vec<Leftover>>,
}

impl Plan {
    /// A plan for a Markdown file, knowing what in it hides tasks or is in conflict.
    pub fn of(doc: &Document) -> Self {
        let (hidden, conflicts) = hidden::scan(doc);
        Self { hidden, conflicts, parked_sections: parked::sections(doc), ..Self::default() }
    }

    /// Opens a group at `start`, which ends the one before.
    pub fn open_group(&mut self, name: Span, start: usize, text: &str) {
        if let Some(last) = self.groups.last_mut() {
            last.span.end = start;
        }
        self.groups.push(Group { name, span: Span::new(start, text.len()), counts: Counts::default() });
    }

    /// Adds a task to the group that is open, and returns its index.
    pub fn push(&mut self, mut task: Task) -> TaskIndex {
        task.group = self.groups.last_key();
        if task.role != Role::Uncounted {
            self.counts.add(task.state);
            if let Some(group) = self.groups.last_mut() {
                group.counts.add(task.state);
            }
        }
        self.tasks.push_and_get_key(task)
    }

    /// The innermost task so far whose lines hold `offset`: the parent of one that starts there.
    pub fn enclosing(&self, offset: usize) -> Option<TaskIndex> {
        self.ancestry(self.tasks.last_key()).find(|&task| self.tasks[task].span.contains(offset))
    }

    /// Resolves the dependencies.
    pub fn finish(mut self, doc: &Document) -> Self {
        parked::mark(doc, &mut self.tasks.raw, &self.parked_sections);
        self.graph = Graph::resolve(doc.as_str(), &self.tasks, &mut self.dependencies);
        self
    }

    /// The innermost task at `offset`.
    pub fn task_at(&self, offset: usize, text: &str) -> Option<TaskIndex> {
        let last = self.tasks.partition_point(|task| task.span.start <= offset).previous();
        let on_last_line = offset == text.len() && !text.ends_with(['\n', '\r']);
        self.ancestry(last).find(|&task| {
            let span = self.tasks[task].span;
            span.contains(offset) || (on_last_line && span.end == offset)
        })
    }

    pub fn task_starting_at(&self, offset: usize) -> Option<TaskIndex> {
        self.tasks.binary_search_by_key(&offset, |task| task.span.start).ok()
    }

    /// A task, its parent, and so on.
    pub fn ancestry(&self, task: Option<TaskIndex>) -> impl Iterator<Item = TaskIndex> {
        std::iter::successors(task, |&task| self.tasks[task].parent)
    }

    pub fn subtasks(&self, task: TaskIndex) -> Range<TaskIndex> {
        let end = self.tasks[task].span.end;
        let first = task.plus(1);
        let count = self.tasks[first..].iter().take_while(|next| next.span.start < end).count();
        first..first.plus(count)
    }

    /// A task, the tasks that it is part of, and its parts. A claim on one of them covers the task.
    pub fn relatives(&self, task: TaskIndex) -> impl Iterator<Item = TaskIndex> {
        self.ancestry(Some(task)).chain(indices(self.subtasks(task)))
    }

    pub fn open_subtasks(&self, task: TaskIndex) -> impl Iterator<Item = TaskIndex> {
        indices(self.subtasks(task)).filter(|&subtask| self.tasks[subtask].is_work_left())
    }

    pub fn dependencies_of(&self, task: TaskIndex) -> &[Dependency] {
        let ranges = self.dependency_ranges.get_or_init(|| self.find_dependency_ranges());
        &self.dependencies[ranges[task].clone()]
    }

    fn find_dependency_ranges(&self) -> TiVec<TaskIndex, Range<usize>> {
        let mut ranges: TiVec<TaskIndex, Range<usize>> = vec![0..0; self.tasks.len()].into();
        let mut start = 0;
        for of_one_task in self.dependencies.chunk_by(|a, b| a.task == b.task) {
            ranges[of_one_task[0].task] = start..start + of_one_task.len();
            start += of_one_task.len();
        }
        ranges
    }

    /// The unfinished tasks that `task` depends on.
    pub fn waits_for(&self, task: TaskIndex) -> impl Iterator<Item = TaskIndex> {
        let mut seen = FxHashSet::default();
        let unfinished = self.dependencies_of(task).iter().flat_map(|on| self.graph.unfinished(on));
        unfinished.filter(move |&other| seen.insert(other))
    }

    pub fn has_dependencies_met(&self, task: TaskIndex) -> bool {
        self.dependencies_of(task).iter().all(|on| self.graph.unfinished(on).next().is_none())
    }

    pub fn is_in_conflict(&self, task: TaskIndex) -> bool {
        let span = self.tasks[task].span;
        let next = self.conflicts.partition_point(|conflict| conflict.end <= span.start);
        self.conflicts.get(next).is_some_and(|conflict| conflict.overlaps(span))
    }

    pub fn tasks_of_group(&self, group: GroupIndex) -> impl Iterator<Item = TaskIndex> + Clone + use<> {
        let start = self.tasks.partition_point(|task| task.group < Some(group));
        indices(start..self.tasks.partition_point(|task| task.group <= Some(group)))
    }

    pub fn in_state(&self, state: State) -> impl Iterator<Item = TaskIndex> {
        let states = self.states.get_or_init(|| self.tasks.iter().map(|task| task.state).collect());
        states.keys().filter(move |&task| states[task] == state)
    }

    /// The first and last label of each citation, without repeats. Most are cited many times.
    pub fn cited_ranges(&self) -> &[(Label, Label)] {
        self.cited_ranges.get_or_init(|| {
            let mut seen = FxHashSet::default();
            self.citations.iter().map(Citation::range).filter(|&range| seen.insert(range)).collect()
        })
    }

    /// Whether any open box stands where no task is read, such as in an unclosed fence.
    pub fn hides_open_work(&self) -> bool {
        self.hidden.iter().any(|hidden| hidden.open > 0)
    }

    /// As [`Self::is_open`], except that a task that is given up in words does not count, though its box is open.
    pub fn has_work_left(&self) -> bool {
        self.tasks.iter().any(Task::is_work_left) || self.hides_open_work()
    }

    /// Whether work is left, in sight or hidden from the reader.
    pub fn is_open(&self) -> bool {
        self.tasks.iter().any(Task::holds_open) || self.hides_open_work()
    }
}
