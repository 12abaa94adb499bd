//! Sorting each section's blocked items into triage order. Other items keep their places.

use crate::dialects::tracker::edits::relocation::{Destination, Relocation, block};
use crate::dialects::tracker::section::{self, Purpose};
use crate::dialects::tracker::{TrackerCx, triage};
use crate::model::{Outcome, State};
use crate::syntax::Kind;

/// Prose between two items, such as `After the release:`, says where each belongs.
fn share_a_list(cx: &TrackerCx, a: usize, b: usize) -> bool {
    let between = &cx.doc.nodes()[cx.node_index(a)..cx.node_index(b)];
    let has_label =
        cx.text[cx.task(a).span.end..cx.task(b).span.start].lines().any(|line| line.starts_with("**"));
    let is_numbered = |task| cx.text[cx.node(task).bullet()].starts_with(|c: char| c.is_ascii_digit());
    between.iter().all(|node| node.depth > 0 || matches!(node.kind, Kind::Item | Kind::Comment { .. }))
        && !has_label
        && is_numbered(a) == is_numbered(b)
        && cx.text[cx.node(a).indent()] == cx.text[cx.node(b).indent()]
}

/// The edits, and how many items they move.
pub fn sort(cx: &TrackerCx) -> (Outcome, usize) {
    let is_sorted_here = |&task: &usize| {
        cx.node(task).depth == 0
            && !matches!(section::of(cx, task).purpose, Purpose::Notes | Purpose::Completed)
    };
    let blocked: Vec<usize> = cx.plan.in_state(State::Blocked).filter(is_sorted_here).collect();
    let (mut relocation, mut moved) = (Relocation::new(cx), 0);
    for places in blocked.chunk_by(|&a, &b| share_a_list(cx, a, b)) {
        let mut sorted = places.to_vec();
        sorted.sort_by_key(|&task| triage::key(cx, task));
        for (&place, &task) in places.iter().zip(&sorted).filter(|(place, task)| place != task) {
            let lines = relocation.take_as_is(task);
            relocation.put(Destination::Offset(block(cx, place).start), lines);
            moved += 1;
        }
    }
    (relocation.finish(), moved)
}
