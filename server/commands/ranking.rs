//! Every plan once, in the order in which to continue them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Partial;
use super::plans::map_found;
use crate::analysis::status::{self, Summary};
use crate::model::Subject;
use crate::workspace::discover::Discovery;
use crate::workspace::{Opened, Workspace};

pub struct RankedPlan<T> {
    pub summary: Summary,
    /// False for a plan that `next` leaves out, such as a finished one or a sample.
    pub has_work: bool,
    /// The plan has a part for each file of tasks.
    pub parts: Vec<T>,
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
        let own_parts = parts.entry(summary.root.clone()).or_default();
        if own_parts.is_empty() {
            summaries.push(summary);
        }
        own_parts.push(part);
    }
    let ranked = status::ranked(&summaries);
    let mut plans = Vec::new();
    for position in ranked.iter().copied().chain(0..summaries.len()) {
        let summary = &summaries[position];
        if let Some(parts) = parts.remove(&summary.root) {
            let has_work = plans.len() < ranked.len();
            plans.push(RankedPlan { summary: summary.clone(), has_work, parts });
        }
    }
    Partial { answer: plans, errors: mapped.errors }
}
