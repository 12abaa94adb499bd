//! Sorting each section's blocked items into triage order. Other items keep their places.

use crate::dialects::tracker::edits::relocation::{Destination, Relocation, block};
use crate::dialects::tracker::section::{self, Purpose};
use crate::dialects::tracker::triage;
use crate::model::{Cx, Outcome, State};

/// The edits, and how many items they move.
pub fn sort(cx: &Cx) -> (Outcome, usize) {
    let is_sorted_here = |&task: &usize| {
        cx.node(task).depth == 0
            && !matches!(section::of(cx, task).purpose, Purpose::Notes | Purpose::Completed)
    };
    let blocked: Vec<usize> = cx.plan.in_state(State::Blocked).filter(is_sorted_here).collect();
    let (mut relocation, mut moved) = (Relocation::new(cx), 0);
    for places in blocked.chunk_by(|&a, &b| {
        cx.task(a).group == cx.task(b).group && cx.text[cx.node(a).indent()] == cx.text[cx.node(b).indent()]
    }) {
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
