use compact_str::CompactString;

use super::{GroupIndex, Parked, TaskHeading};
use crate::syntax::{Node, NodeIndex};
use crate::text::{Span, index_type};

index_type! {
    /// A task's position in its plan.
    TaskIndex
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum State {
    #[default]
    Open,
    Active,
    Done,
    Blocked,
    Skipped,
    /// A marker that the dialect does not define. It holds a plan open.
    Unknown,
}

impl State {
    const COUNT: usize = 6;

    pub fn is_finished(self) -> bool {
        matches!(self, State::Done | State::Skipped)
    }

    pub fn name(self) -> &'static str {
        match self {
            State::Open => "not started",
            State::Active => "in progress",
            State::Done => "completed",
            State::Blocked => "blocked",
            State::Skipped => "skipped",
            State::Unknown => "in an unknown state",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Required,
    /// Counted, but neither proposed as next nor holding a plan open.
    Optional,
    /// An item that is no unit of progress, such as a recurring chore.
    Uncounted,
}

#[derive(Clone, Debug, Default)]
pub struct Task {
    /// The task's index in the outline. A task in JSON has none.
    pub node: Option<NodeIndex>,
    pub span: Span,
    pub marker: Span,
    pub title: Span,
    /// Where the lines end that its first line wraps onto.
    pub wrapped_end: usize,
    /// The title of a task in JSON, without its escapes.
    pub decoded_title: Option<Box<str>>,
    /// Empty where the dialect gives this task none.
    pub id: CompactString,
    /// Where the id is written; a positional id is written nowhere.
    pub id_span: Option<Span>,
    pub state: State,
    pub role: Role,
    pub priority: Option<u8>,
    /// The task's line says that it may run beside its neighbours.
    pub is_parallel: bool,
    /// The task's title or section sets it aside. A finished task is never parked.
    pub parked: Option<Box<Parked>>,
    /// `None` for a task that is no heading.
    pub heading: Option<Box<TaskHeading>>,
    pub group: Option<GroupIndex>,
    pub parent: Option<TaskIndex>,
    /// Boxes below it that are not tasks themselves.
    pub criteria: u32,
    pub open_criteria: u32,
}

impl Task {
    pub fn at(index: NodeIndex, node: &Node, state: State) -> Self {
        Self {
            node: Some(index),
            span: node.span(),
            marker: node.marker(),
            title: node.text(),
            wrapped_end: node.wrapped_text().end,
            state,
            ..Self::default()
        }
    }

    pub fn is_heading(&self) -> bool {
        self.heading.is_some()
    }

    /// False for a heading with neither a box nor a status of its own.
    pub fn has_own_marker(&self) -> bool {
        self.heading.as_ref().is_none_or(|heading| heading.has_own_marker())
    }

    /// A heading whose state follows from its boxes alone. Ticks do not say that anybody is at work on it.
    pub fn has_only_ticks(&self) -> bool {
        self.heading.as_ref().is_some_and(|heading| !heading.has_own_marker() && !heading.is_logged)
    }

    /// Whether the file has a place for its state.
    pub fn records_state(&self) -> bool {
        self.criteria > 0 || !self.marker.is_empty()
    }

    pub fn holds_open(&self) -> bool {
        self.role == Role::Required && !self.state.is_finished()
    }

    /// Finished or given up, so that nothing waits for it.
    pub fn is_settled(&self) -> bool {
        self.state.is_finished() || self.parked.as_ref().is_some_and(|parked| parked.kind.is_dropped())
    }

    /// Required, and neither finished nor given up.
    pub fn is_work_left(&self) -> bool {
        self.holds_open() && !self.is_settled()
    }

    /// The narrowest span that names the task.
    pub fn name_span(&self) -> Span {
        match self.id_span {
            Some(id) => id,
            None if self.title.is_empty() => self.marker,
            None => self.title,
        }
    }
}

/// How many tasks are in each state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts([usize; State::COUNT]);

impl Counts {
    pub fn of(&self, state: State) -> usize {
        self.0[state as usize]
    }

    pub fn add(&mut self, state: State) {
        self.0[state as usize] += 1;
    }

    pub fn remove(&mut self, state: State) {
        self.0[state as usize] = self.of(state).saturating_sub(1);
    }

    pub fn moved(mut self, from: State, to: State) -> Self {
        self.remove(from);
        self.add(to);
        self
    }

    /// These counts after the change that led from `before` to `after`.
    pub fn changed_like(self, before: Self, after: Self) -> Self {
        Self(std::array::from_fn(|state| (self.0[state] + after.0[state]).saturating_sub(before.0[state])))
    }

    /// Leaves out tasks with an unknown marker.
    pub fn total(&self) -> usize {
        self.0.iter().sum::<usize>() - self.of(State::Unknown)
    }

    pub fn in_scope(&self) -> usize {
        self.total() - self.of(State::Skipped)
    }

    pub fn completion(&self) -> Option<f64> {
        if self.in_scope() == 0 {
            return None;
        }
        Some(self.of(State::Done) as f64 / self.in_scope() as f64)
    }

    /// All work, as people are shown it: an unknown marker is work left.
    pub fn all_work(&self) -> usize {
        self.in_scope() + self.of(State::Unknown)
    }

    /// The completed tasks, and [`Self::all_work`].
    pub fn progress(&self) -> (usize, usize) {
        (self.of(State::Done), self.all_work())
    }
}
