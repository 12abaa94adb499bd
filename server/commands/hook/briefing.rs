//! What an agent is told when its session starts.

use std::path::Path;

use super::project_root;
use crate::analysis::status;
use crate::commands::TaskRow;
use crate::commands::plans::map_plans;
use crate::commands::ranking::best_first;
use crate::model::{Cx, State};
use crate::workspace::Workspace;
use crate::workspace::plan_index::PlanIndex;
use crate::workspace::snapshots::Snapshots;

#[derive(Default)]
pub struct Briefing {
    pub claimed: Vec<TaskRow>,
    pub next: Option<TaskRow>,
    /// The next task is marked as in progress, and nobody holds it.
    pub is_started: bool,
}

pub fn briefing(folder: &Path) -> Briefing {
    let root = project_root(folder);
    // The walk is made now, so that no tool call waits for it.
    let index = Snapshots::of_user().and_then(|snapshots| PlanIndex::walk(&snapshots, &root));
    if index.is_ok_and(|index| index.files.is_empty()) {
        return Briefing::default();
    }
    let workspace = Workspace::from_environment();
    let plans = map_plans(&workspace, &[root], |cx, summary| (summary, Briefing::of_plan(cx)));
    let mut briefing = Briefing::default();
    for (_, plan) in best_first(&workspace, plans.answer, |(summary, _)| summary) {
        briefing.claimed.extend(plan.claimed);
        if briefing.next.is_none() {
            briefing.next = plan.next;
            briefing.is_started = plan.is_started;
        }
    }
    briefing
}

impl Briefing {
    fn of_plan(cx: &Cx) -> Self {
        let mut briefing = Self::default();
        briefing.claimed.extend(status::own_claims(cx).map(|task| TaskRow::new(cx, task)));
        if let Some(&task) = cx.schedule().startable().first() {
            briefing.next = Some(TaskRow::new(cx, task));
            briefing.is_started = cx.task(task).state == State::Active;
        }
        briefing
    }
}
