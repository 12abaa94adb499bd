//! A dependency as its task words it, and what that means among the plan's phases.

use std::ops::Range;

use crate::dialects::lifecycle::phases::Phases;
use crate::model::{Dependency, Target, TaskIndex};
use crate::syntax::{Node, RelativeSpan};
use crate::text::{ListIndex, Span};

#[derive(Clone, Copy)]
pub struct WrittenDependency {
    pub(super) span: RelativeSpan,
    pub(super) named: Named,
}

#[derive(Clone, Copy)]
pub(super) enum Named {
    Id(RelativeSpan),
    /// Every id from the first to the second.
    Ids(RelativeSpan, RelativeSpan),
    /// Every phase from the first number to the second.
    Phases(RelativeSpan, RelativeSpan),
    AllPrior,
    AllPriorInPhase,
    /// Words in which another plan may be named.
    Prose,
}

impl WrittenDependency {
    pub fn prose(&self, node: &Node) -> Option<Span> {
        if matches!(self.named, Named::Prose) { Some(node.locate(self.span)) } else { None }
    }

    /// `node` is that of `task`. `None` where no task is in a phase that it names.
    pub fn resolve(&self, text: &str, task: TaskIndex, node: &Node, phases: &Phases) -> Option<Dependency> {
        let all_prior = TaskIndex::first()..task;
        let target = match self.named {
            Named::Id(id) => Target::Id(node.locate(id)),
            Named::Ids(first, last) => Target::Between(node.locate(first), node.locate(last)),
            Named::Phases(first, last) => {
                let from = phases.tasks_of(&text[node.locate(first)])?;
                let to = phases.tasks_of(&text[node.locate(last)])?;
                run(task, from.start..to.end.max(from.end))
            }
            Named::Prose => return None,
            Named::AllPrior => run(task, all_prior),
            Named::AllPriorInPhase => run(task, phases.around(task).unwrap_or(all_prior)),
        };
        Some(Dependency::new(task, node.locate(self.span), target))
    }
}

fn run(task: TaskIndex, mut tasks: Range<TaskIndex>) -> Target {
    // Within its own phase a task can only mean those above it.
    if tasks.contains(&task) {
        tasks.end = task;
    }
    Target::Tasks(tasks)
}
