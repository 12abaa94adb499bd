//! Every plan once, in the order in which to continue them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Partial;
use super::plans::map_found;
use crate::analysis::current::{self, Activities};
use crate::analysis::status::Summary;
use crate::model::{Offered, Rank, Subject};
use crate::workspace::discover::Discovery;
use crate::workspace::{Opened, Workspace};

pub struct RankedPlan<T> {
    pub summary: Summary,
    /// False for a plan that `next` leaves out, such as a finished one or a sample.
    pub has_work: bool,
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
pub fn order(workspace: &Workspace, plans: &mut [Summary], notes: IdleNotes) -> Vec<usize> {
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

/// The plans that have work come first, best first. It runs no rule.
/// `behind` are an editor's buffers whose files have gained something.
pub fn ranking<T: Send>(
    workspace: &Workspace,
    found: Discovery,
    behind: &[Subject],
    map: impl Fn(&Opened, &Summary) -> T + Sync,
) -> Partial<Vec<RankedPlan<T>>> {
    let prepare = |opened: &mut Opened| {
        let doc = &opened.subject.viewed.doc;
        if let Some(buffer) = behind.iter().find(|buffer| Arc::ptr_eq(&buffer.viewed.doc, doc)) {
            opened.subject.incoming = buffer.incoming.clone();
        }
    };
    let mapped = map_found(workspace, found, prepare, |opened, summary| (map(opened, &summary), summary));
    let mut summaries = Vec::new();
    let mut parts: FxHashMap<_, Vec<T>> = FxHashMap::default();
    for (part, summary) in mapped.answer {
        parts.entry(summary.root.clone()).or_default().push(part);
        summaries.push(summary);
    }
    let order = order(workspace, &mut summaries, IdleNotes::Unneeded);
    let mut plans = Vec::new();
    for position in order.into_iter().chain(0..summaries.len()) {
        let summary = &summaries[position];
        if let Some(parts) = parts.remove(&summary.root) {
            plans.push(RankedPlan {
                summary: summary.clone(),
                has_work: summary.status.rank != Rank::Idle,
                parts,
            });
        }
    }
    Partial { answer: plans, errors: mapped.errors }
}
