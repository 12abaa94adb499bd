//! Where each task stands, before the order that the plan implies is looked at.

use typed_index_collections::TiVec;

use super::{Entry, Merged, minor, taken};
use crate::model::{Cx, Role, State, TaskIndex};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Standing {
    #[default]
    Ready,
    /// The task can start, though most of the work around and after it is done already.
    MovedPast,
    InProgress,
    /// Somebody has this task, which is itself or one that it is part of.
    Taken(TaskIndex),
    /// The task has an [`Obstacle`].
    Waiting,
    /// The task's sub-tasks are the work.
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
    /// The task is an open copy of an item that is done.
    AlreadyDone(TaskIndex),
    /// A dependency that it states is not met.
    Dependency(TaskIndex),
    /// The task waits for another plan. With `None`, the whole plan waits.
    OtherPlan(Option<TaskIndex>),
    /// The order that the plan implies puts other work first.
    Turn,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Subtasks {
    /// Optional sub-tasks do not count, since a task with only those has work of its own.
    #[default]
    None,
    AllFinished,
    SomeOpen,
}

pub(super) fn entries(cx: &Cx, merged: Merged) -> TiVec<TaskIndex, Entry> {
    let parents = cx.plan.parents(cx.text);
    let subtasks = subtasks(cx, parents, merged);
    let minor = minor::find(cx);
    let of_plan =
        if cx.unmet_links(None, merged).is_empty() { None } else { Some(Obstacle::OtherPlan(None)) };
    let mut entries: TiVec<TaskIndex, Entry> = TiVec::with_capacity(parents.len());
    for (task, &parent) in parents.iter_enumerated() {
        let outer = parent.map(|parent| &entries[parent]);
        let obstacle = obstacle(cx, task, outer.and_then(|outer| outer.obstacle).or(of_plan), merged);
        let standing = if merged.has(cx, task) {
            Standing::Finished
        } else {
            standing(cx, task, outer.map(|outer| outer.standing), subtasks[task], obstacle)
        };
        entries.push(Entry { standing, obstacle, parent, minor: minor[task], ..Entry::default() });
    }
    entries
}

fn subtasks(
    cx: &Cx,
    parents: &TiVec<TaskIndex, Option<TaskIndex>>,
    merged: Merged,
) -> TiVec<TaskIndex, Subtasks> {
    let mut subtasks: TiVec<TaskIndex, Subtasks> = vec![Subtasks::None; parents.len()].into();
    for (index, task) in cx.plan.tasks.iter_enumerated().rev() {
        let Some(parent) = parents[index] else { continue };
        if task.role != Role::Required {
            continue;
        }
        let has_open_part = task.state == State::Done && subtasks[index] == Subtasks::SomeOpen;
        let is_settled = task.is_settled() || merged.has(cx, index);
        let own = if is_settled && !has_open_part { Subtasks::AllFinished } else { Subtasks::SomeOpen };
        subtasks[parent] = subtasks[parent].max(own);
    }
    subtasks
}

fn obstacle(cx: &Cx, task: TaskIndex, inherited: Option<Obstacle>, merged: Merged) -> Option<Obstacle> {
    let is_missing = |awaited| !merged.has(cx, awaited);
    if cx.task(task).parked.is_some() {
        Some(Obstacle::Parked(task))
    } else if matches!(cx.written_state(task), State::Skipped | State::Blocked) {
        Some(Obstacle::Stopped(task))
    } else if cx.original_of(task).is_some() {
        Some(Obstacle::AlreadyDone(task))
    } else if inherited.is_some() {
        inherited
    } else if cx.plan.dependencies_of(task).iter().any(|on| cx.plan.graph.unfinished(on).any(is_missing)) {
        Some(Obstacle::Dependency(task))
    } else if !cx.unmet_links(Some(task), merged).is_empty() {
        Some(Obstacle::OtherPlan(Some(task)))
    } else {
        None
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
