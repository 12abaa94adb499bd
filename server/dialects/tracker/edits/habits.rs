//! What a file's own text shows about the way its writers finish an item.

use crate::dialects::shared::locate::is_named;
use crate::dialects::tracker::section::{self, Purpose};
use crate::dialects::tracker::{NAMES, TrackerCx};
use crate::model::State;

/// The schema always moves them. A `ralph` file does if it has a Completed section and most of its
/// finished work is there; templates ship with one entry, so a tie says that it ticks in place.
pub fn moves_finished_items(cx: &TrackerCx) -> bool {
    if cx.data.schema {
        return true;
    }
    if section::find(cx, Purpose::Completed).is_none() {
        return false;
    }
    let in_place = count_ticked_in_place(cx);
    // In any other Markdown, a heading such as "Done" with no entries shows no habit.
    let has_tracker_name = NAMES.iter().any(|name| is_named(&cx.place.main, name));
    (has_tracker_name && in_place == 0) || count_in_completed(cx) > in_place
}

fn count_ticked_in_place(cx: &TrackerCx) -> usize {
    let ticked = cx.plan.in_state(State::Done);
    ticked.filter(|&task| cx.node(task).depth == 0 && section::of(cx, task).purpose.is_active()).count()
}

/// Bullets count with or without a box.
fn count_in_completed(cx: &TrackerCx) -> usize {
    let mut count = 0;
    for (group, section) in section::all(cx).iter_enumerated() {
        if section.purpose == Purpose::Completed {
            count +=
                section::nodes(cx, group).iter().filter(|node| node.is_item() && node.depth == 0).count();
        }
    }
    count
}
