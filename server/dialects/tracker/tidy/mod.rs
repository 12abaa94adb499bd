//! The steps of `planls tidy`, each as the edits that it makes to one version of the text.

pub mod archive;
pub mod issue_drafts;
pub mod recency;
pub mod sort;
pub mod sync;

pub use super::edits::completion::{move_to_completed, pending};
use super::{flowchart, repeat};
use crate::dialects::tracker::TrackerCx;
use crate::text::Edit;

/// The edits that mend the flow chart, and the ids of the nodes that they mend.
pub fn mend_flowchart(cx: &TrackerCx) -> (Vec<Edit>, Vec<String>) {
    let nodes = flowchart::nodes(cx);
    let drifted =
        nodes.iter().filter(|node| flowchart::drift(cx, node).is_some()).map(|node| node.id.to_owned());
    (flowchart::mend(cx, |_| true), drifted.collect())
}

pub fn uncharted(cx: &TrackerCx) -> Vec<usize> {
    flowchart::uncharted(cx)
}

/// The recurring items that are overdue by at least `seconds`.
pub fn repeats_due(cx: &TrackerCx, seconds: i64) -> Vec<usize> {
    (0..cx.plan.tasks.len())
        .filter(|&task| repeat::overdue(cx, task).is_some_and(|late| late >= seconds))
        .collect()
}
