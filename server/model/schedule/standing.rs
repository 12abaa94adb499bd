//! Where each task stands, before the order that the plan implies is looked at.

use typed_index_collections::TiVec;

use super::{Entry, taken};
use crate::model::{Cx, Role, State, TaskIndex};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Ready,
    /// It can start, though something in a later phase is done already.
    MovedPast,
    InProgress,
    /// Somebody has this task, which is itself or one that it is part of.
    Taken(TaskIndex),
    /// It has an [`Obstacle`].
    Waiting,
    /// Its sub-tasks are the work.
    Parent,
    /// A parent whose sub-tasks are all finished.
    ReadyToTick,
    UnknownMarker,
    /// Nothing is in its way, but its dialect does not offer it or it lies in a merge conflict.
    Withheld,
    /// Optional, or no unit of progress.
    NotRequired,
    Finished,
}

/// What is in a task's way. The task that is named is itself or one that it is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Parked(TaskIndex),
    /// The dialect's own marker or section says that the task is blocked or skipped.
    Stopped(TaskIndex),
    /// It is an open copy of an item that is done.
    AlreadyDone(TaskIndex),
    /// A dependency that it states is not met.
    Dependency(TaskIndex),
    /// The order that the plan implies puts other work first.
    Turn,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Subtasks {
    /// Optional ones do not count: beside them the task has work of its own.
    #[default]
    None,
    AllFinished,
    SomeOpen,
}

pub(super) fn entries(cx: &Cx) -> TiVec<TaskIndex, Entry> {
    let parents = cx.plan.parents(cx.text);
    let subtasks = subtasks(cx, parents);
    let mut entries: TiVec<TaskIndex, Entry> = TiVec::with_capacity(parents.len());
    for (task, &parent) in parents.iter_enumerated() {
        let outer = parent.map(|parent| &entries[parent]);
        let obstacle = obstacle(cx, task, outer.and_then(|outer| outer.obstacle));
        let standing = standing(cx, task, outer.map(|outer| outer.standing), subtasks[task], obstacle);
        entries.push(Entry { standing, obstacle, parent, turn: None });
    }
    entries
}

fn subtasks(cx: &Cx, parents: &TiVec<TaskIndex, Option<TaskIndex>>) -> TiVec<TaskIndex, Subtasks> {
    let mut subtasks: TiVec<TaskIndex, Subtasks> = vec![Subtasks::None; parents.len()].into();
    for (index, task) in cx.plan.tasks.iter_enumerated().rev() {
        let Some(parent) = parents[index] else { continue };
        if task.role != Role::Required {
            continue;
        }
        let has_open_part = task.state == State::Done && subtasks[index] == Subtasks::SomeOpen;
        let own =
            if task.is_settled() && !has_open_part { Subtasks::AllFinished } else { Subtasks::SomeOpen };
        subtasks[parent] = subtasks[parent].max(own);
    }
    subtasks
}

fn obstacle(cx: &Cx, task: TaskIndex, inherited: Option<Obstacle>) -> Option<Obstacle> {
    if cx.task(task).parked.is_some() {
        Some(Obstacle::Parked(task))
    } else if matches!(cx.written_state(task), State::Skipped | State::Blocked) {
        Some(Obstacle::Stopped(task))
    } else if cx.original_of(task).is_some() {
        Some(Obstacle::AlreadyDone(task))
    } else if inherited.is_none() && !cx.plan.has_dependencies_met(task) {
        Some(Obstacle::Dependency(task))
    } else {
        inherited
    }
}

fn standing(
    cx: &Cx,
    index: TaskIndex,
    of_parent: Option<Standing>,
    subtasks: Subtasks,
    obstacle: Option<Obstacle>,
) -> Standing {
    let task = cx.task(index);
    if task.state.is_finished() {
        return Standing::Finished;
    }
    if let Some(Standing::Taken(outer)) = of_parent {
        return Standing::Taken(outer);
    }
    // A claim on work that is set aside holds nothing up.
    let is_set_aside = matches!(obstacle, Some(Obstacle::Parked(_) | Obstacle::Stopped(_)));
    if !is_set_aside && taken::by(cx, index).is_some() {
        return Standing::Taken(index);
    }
    let is_required = task.role == Role::Required && of_parent != Some(Standing::NotRequired);
    if !is_required && task.state != State::Active {
        return Standing::NotRequired;
    }
    if is_set_aside {
        return Standing::Waiting;
    }
    match subtasks {
        Subtasks::SomeOpen => Standing::Parent,
        Subtasks::AllFinished => Standing::ReadyToTick,
        Subtasks::None if cx.is_in_progress(index) => Standing::InProgress,
        Subtasks::None if task.state == State::Unknown => Standing::UnknownMarker,
        Subtasks::None if obstacle.is_some() => Standing::Waiting,
        Subtasks::None => Standing::Ready,
    }
}
