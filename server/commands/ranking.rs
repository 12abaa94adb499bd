//! Every plan once, in the order in which to continue them.

use rustc_hash::FxHashMap;

use super::Partial;
use super::plans::map_found;
use crate::analysis::current::{self, Activities};
use crate::analysis::status::Summary;
use crate::model::{Offered, Rank};
use crate::workspace::discover::Discovery;
use crate::workspace::{Opened, Workspace};

pub struct RankedPlan<T> {
    pub summary: Summary,
    /// Its position in the order of the paths.
    pub found_at: usize,
    /// The plan has a part for each file of tasks.
    pub parts: Vec<T>,
}

/// The plans that have work left, the current one first.
pub fn best_first<T>(workspace: &Workspace, plans: Vec<T>, summary: impl Fn(&T) -> &Summary) -> Vec<T> {
    let mut summaries: Vec<Summary> = plans.iter().map(|plan| summary(plan).clone()).collect();
    let order = order(workspace, &mut summaries, IdleNotes::Unneeded);
    let mut plans: Vec<Option<T>> = plans.into_iter().map(Some).collect();
    order.into_iter().filter_map(|position| plans[position].take()).collect()
}

#[derive(PartialEq, Eq)]
pub enum IdleNotes {
    Needed,
    Unneeded,
}

/// The positions of the plans that have work left, the current one first. Every command and editor goes by this.
fn order(workspace: &Workspace, plans: &mut [Summary], notes: IdleNotes) -> Vec<usize> {
    let open: Vec<&Summary> = plans.iter().filter(|plan| plan.status.rank != Rank::Idle).collect();
    // A sole plan is the current one, whatever git says.
    let has_choice = open.iter().any(|plan| plan.root != open[0].root || plan.offered != Offered::Always);
    let activities = if has_choice || notes == IdleNotes::Needed {
        workspace.activities(&open)
    } else {
        Activities::default()
    };
    current::order(plans, &activities)
}

/// The plans that have work come first, best first.
pub fn ranking<T: Send>(
    workspace: &Workspace,
    found: Discovery,
    notes: IdleNotes,
    prepare: impl Fn(&mut Opened) + Sync,
    map: impl Fn(&Opened, &mut Summary) -> T + Sync,
) -> Partial<Vec<RankedPlan<T>>> {
    let mapped =
        map_found(workspace, found, prepare, |opened, mut summary| (map(opened, &mut summary), summary));
    let mut summaries = Vec::new();
    let mut parts: FxHashMap<_, Vec<T>> = FxHashMap::default();
    for (part, summary) in mapped.answer {
        parts.entry(summary.root.clone()).or_default().push(part);
        summaries.push(summary);
    }
    let order = order(workspace, &mut summaries, notes);
    let mut plans = Vec::new();
    for position in order.into_iter().chain(0..summaries.len()) {
        let summary = &summaries[position];
        if let Some(parts) = parts.remove(&summary.root) {
            plans.push(RankedPlan { summary: summary.clone(), found_at: position, parts });
        }
    }
    Partial { answer: plans, errors: mapped.errors }
}
