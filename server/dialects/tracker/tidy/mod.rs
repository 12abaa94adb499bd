//! The steps of `planls tidy`, each as the edits that it makes to one version of the text.

pub mod archive;
mod citations;
pub mod issue_drafts;
pub mod recency;
pub mod sort;
pub mod sync;

pub use super::edits::completion::{move_to_completed, pending};
pub use super::flowchart::{ChartFix, drifted_node_ids, uncharted};
use super::{TrackerCx, flowchart, repeat};
use crate::model::TaskIndex;

pub fn mend_flowchart(cx: &TrackerCx) -> ChartFix {
    flowchart::fix(cx, |_| true)
}

/// The recurring items that are overdue by at least `seconds`.
pub fn repeats_due(cx: &TrackerCx, seconds: i64) -> Vec<TaskIndex> {
    let mut due = Vec::new();
    for task in cx.plan.tasks.keys() {
        if repeat::overdue(cx, task).is_some_and(|late| late >= seconds) {
            due.push(task);
        }
    }
    due
}
