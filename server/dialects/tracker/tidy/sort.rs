//! Sorting each section's blocked items into triage order. Other items keep their places.

use crate::dialects::tracker::edits::relocation::{Destination, Relocation, block};
use crate::dialects::tracker::section::{self, Purpose};
use crate::dialects::tracker::{TrackerCx, triage};
use crate::model::{Outcome, State, TaskIndex};
use crate::syntax::Kind;

pub struct Misplaced {
    task: TaskIndex,
    /// The item that stands where it belongs.
    place: TaskIndex,
}

/// The edits, and how many items they move.
pub fn sort(cx: &TrackerCx) -> (Outcome, usize) {
    let misplaced = misplaced(cx);
    let mut relocation = Relocation::new(cx);
    for item in &misplaced {
        let lines = relocation.take_as_is(item.task);
        relocation.put(Destination::Offset(block(cx, item.place).start), lines);
    }
    (relocation.finish(), misplaced.len())
}

pub fn misplaced(cx: &TrackerCx) -> Vec<Misplaced> {
    let blocked: Vec<TaskIndex> =
        cx.plan.in_state(State::Blocked).filter(|&task| is_sortable(cx, task)).collect();
    let mut misplaced = Vec::new();
    for list in blocked.chunk_by(|&upper, &lower| share_a_list(cx, upper, lower)) {
        let mut sorted = list.to_vec();
        sorted.sort_by_key(|&task| triage::key(cx, task));
        for (&place, task) in list.iter().zip(sorted) {
            if place != task {
                misplaced.push(Misplaced { task, place });
            }
        }
    }
    misplaced
}

fn is_sortable(cx: &TrackerCx, task: TaskIndex) -> bool {
    cx.node(task).depth == 0 && !matches!(section::of(cx, task).purpose, Purpose::Notes | Purpose::Completed)
}

/// Prose between two items, such as `After the release:`, says where each belongs.
fn share_a_list(cx: &TrackerCx, upper: TaskIndex, lower: TaskIndex) -> bool {
    let nodes = &cx.doc.nodes()[cx.node_index(upper)..cx.node_index(lower)];
    let has_only_items =
        nodes.iter().all(|node| node.depth > 0 || matches!(node.kind, Kind::Item | Kind::Comment { .. }));
    let between = &cx.text[cx.task(upper).span.end..cx.task(lower).span.start];
    let has_label = between.lines().any(|line| line.starts_with("**"));
    has_only_items
        && !has_label
        && is_numbered(cx, upper) == is_numbered(cx, lower)
        && cx.text[cx.node(upper).indent()] == cx.text[cx.node(lower).indent()]
}

fn is_numbered(cx: &TrackerCx, task: TaskIndex) -> bool {
    cx.text[cx.node(task).bullet()].starts_with(|c: char| c.is_ascii_digit())
}
