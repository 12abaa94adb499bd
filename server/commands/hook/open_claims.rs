//! The claims that one agent's own calls took, so that it can be reminded of them once when it stops.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::project_root;
use crate::commands::TaskRow;
use crate::commands::plans::map_plans;
use crate::model::{Cx, State};
use crate::workspace::Workspace;
use crate::workspace::snapshots::{Digest, Shelf, Snapshots};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct HeldTask {
    /// The top of the worktree that holds it.
    root: PathBuf,
    plan: PathBuf,
    handle: String,
    owner: Option<String>,
}

impl HeldTask {
    fn new(root: &Path, row: &TaskRow) -> Self {
        let (root, plan) = (root.to_owned(), row.path.clone());
        Self { root, plan, handle: row.handle.to_string(), owner: row.owner.clone() }
    }
}

/// What anybody holds in the worktree around `folder`. A call may claim under any name.
pub fn held_in(folder: &Path) -> Vec<HeldTask> {
    let root = project_root(folder);
    rows_in(&root).iter().map(|row| HeldTask::new(&root, row)).collect()
}

/// Notes for `agent` what is held now and was not `before` its call.
pub fn remember(snapshots: &Snapshots, agent: Digest, folder: &Path, before: &[HeldTask]) -> Result<()> {
    let mut taken: Vec<HeldTask> = snapshots.read(Shelf::CLAIMS, agent).unwrap_or_default();
    for held in held_in(folder) {
        if !before.contains(&held) && !taken.contains(&held) {
            taken.push(held);
        }
    }
    snapshots.write(Shelf::CLAIMS, agent, &taken)
}

/// The tasks that `agent` took and still holds. They are forgotten with this answer.
pub fn left_open(agent: Digest) -> Result<Vec<TaskRow>> {
    let taken: Vec<HeldTask> = Snapshots::of_user()?.take(Shelf::CLAIMS, agent).unwrap_or_default();
    let mut roots = Vec::from_iter(taken.iter().map(|held| &held.root));
    roots.sort();
    roots.dedup();
    let mut open = Vec::new();
    for root in roots {
        open.extend(rows_in(root).into_iter().filter(|row| taken.contains(&HeldTask::new(root, row))));
    }
    Ok(open)
}

fn rows_in(root: &Path) -> Vec<TaskRow> {
    let plans = map_plans(&Workspace::from_environment(), &[root.to_owned()], |cx, _| held_here(cx));
    plans.answer.into_iter().flatten().collect()
}

fn held_here(cx: &Cx) -> Vec<TaskRow> {
    let mut rows = Vec::new();
    for (index, task) in cx.plan.tasks.iter_enumerated() {
        let is_under_way = !task.state.is_finished() && cx.state(index) != State::Blocked;
        if is_under_way && cx.holder(index).is_some_and(|holder| !holder.is_elsewhere) {
            rows.push(TaskRow::new(cx, index));
        }
    }
    rows
}
