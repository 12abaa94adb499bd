//! Dependencies are kept as ranges, so that "all prior tasks" on every task stays linear.

use std::ops::Range;

use super::TaskIndex;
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
    /// Where its targets stand in the sequence of the [`super::Graph`].
    pub(super) positions: Range<usize>,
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
        match self.target {
            Target::Id(_) | Target::Decoded(..) if !self.positions.is_empty() => {
                Some(TaskIndex::from(self.positions.start))
            }
            _ => None,
        }
    }
}
