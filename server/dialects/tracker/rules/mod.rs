mod archive_due;
mod duplicate_item;
mod duplicate_section;
mod empty_progress;
mod flowchart_drift;
mod hybrid_marker;
mod incomplete_blocked_tag;
mod invalid_blocked_tag;
mod invalid_claim;
mod invalid_completed_entry;
mod invalid_draft;
mod invisible_to_loop;
mod item_too_long;
mod loop_exits_early;
mod missing_field;
mod missing_path;
mod pending_move;
mod repeat_due;
mod stale_claim;
mod unknown_commit;
mod wrong_section;

use super::item::Item;
use super::section::{self, Purpose};
use super::{Tracker, TrackerCx};
use crate::model::{DialectRule, ExampleFile, Placement, TaskIndex, Verb, WaitsOn};

pub static ANY_STYLE: &[&DialectRule<Tracker>] = &[
    &hybrid_marker::RULE,
    &incomplete_blocked_tag::RULE,
    &invalid_blocked_tag::RULE,
    &invalid_claim::RULE,
    &invisible_to_loop::RULE,
    &loop_exits_early::RULE,
    &stale_claim::RULE,
];

pub static SCHEMA: &[&DialectRule<Tracker>] = &[
    &archive_due::RULE,
    &duplicate_item::RULE,
    &duplicate_section::RULE,
    &empty_progress::RULE,
    &flowchart_drift::RULE,
    &invalid_completed_entry::RULE,
    &invalid_draft::RULE,
    &item_too_long::RULE,
    &missing_field::RULE,
    &missing_path::RULE,
    &pending_move::RULE,
    &repeat_due::RULE,
    &unknown_commit::RULE,
    &wrong_section::RULE,
];

const TRACKER: ExampleFile = ExampleFile::at("fix_plan.md");
const LOOP_TRACKER: ExampleFile = ExampleFile::at(".ralph/fix_plan.md");

const MOVE_TO_COMPLETED: Verb = Verb::Done { all: false, placement: Placement::Move, note: None };

/// Writes a valid blocked tag with this reason, and keeps the priority.
fn retag(reason: WaitsOn) -> Verb {
    Verb::Block { note: None, priority: None, waits_on: Some(reason) }
}

/// The items that rules judge: all but those in Notes.
fn items<'a>(cx: &'a TrackerCx<'a>) -> impl Iterator<Item = (TaskIndex, &'a Item)> {
    cx.data.items.iter_enumerated().filter(|(task, _)| section::of(cx, *task).purpose != Purpose::Notes)
}

/// The unfinished items that are no part of another.
fn open_items<'a>(cx: &'a TrackerCx<'a>) -> impl Iterator<Item = TaskIndex> {
    items(cx)
        .map(|(task, _)| task)
        .filter(|&task| cx.task(task).holds_open() && cx.task(task).parent.is_none())
}
