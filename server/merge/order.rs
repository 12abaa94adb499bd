//! The order of each unit's children.

use std::cmp::Reverse;
use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::decision::{Decisions, Fate};
use super::placers::Placer;
use super::units::{UnitIndex, Units};
use super::version::{Row, Shape};
use super::{Side, Sides};

/// A unit among its siblings.
#[derive(Clone, Copy)]
pub struct Slot {
    pub unit: UnitIndex,
    /// The version that it has this place in.
    pub side: Side,
}

/// The children of `parent` in the merged plan. Those that are removed count only if `with_removed`.
pub fn children(units: &Units, decisions: &Decisions, parent: UnitIndex, with_removed: bool) -> Vec<Slot> {
    let is_shown = |unit: UnitIndex| with_removed || decisions[unit].fate != Fate::Removed;
    let base = units.children(parent, Side::Base);
    // What each branch put behind a child of the base, or before them all.
    let mut runs: FxHashMap<Option<UnitIndex>, Sides<VecDeque<Slot>>> = FxHashMap::default();
    for side in Side::BRANCHES {
        let mut anchor = None;
        for unit in units.children(parent, side) {
            let placer = decisions[unit].placer;
            if placer == Placer::Base {
                anchor = Some(unit);
            } else if placer != Placer::Branch(side.opposite())
                && is_shown(unit)
                && !decisions[unit].is_follower
            {
                let run = &mut runs.entry(anchor).or_default()[side];
                run.push_back(Slot { unit, side });
                for &follower in decisions[unit].followers.iter().filter(|&&follower| is_shown(follower)) {
                    run.push_back(Slot { unit: follower, side: side.opposite() });
                }
            }
        }
    }
    let is_newest_first = !runs.is_empty() && is_newest_first(units, parent);
    let mut slots = Vec::new();
    let mut waiting = runs.remove(&None).unwrap_or_default();
    for unit in base {
        if decisions[unit].placer == Placer::Base && is_shown(unit) {
            interleave(units, &mut waiting, is_newest_first, &mut slots);
            slots.push(Slot { unit, side: units.first_side(unit) });
        }
        if let Some(mut run) = runs.remove(&Some(unit)) {
            waiting.ours.append(&mut run.ours);
            waiting.theirs.append(&mut run.theirs);
        }
    }
    interleave(units, &mut waiting, is_newest_first, &mut slots);
    drop_stale_placeholder(units, &mut slots);
    // Anything behind a heading would become part of its section.
    slots.sort_by_key(|slot| match row(units, slot).shape {
        Shape::Heading(level) => Some(Reverse(level)),
        _ => None,
    });
    slots
}

fn row<'a>(units: &'a Units, slot: &Slot) -> &'a Row<'a> {
    units.row(slot.unit, slot.side).expect("the side has the row")
}

pub fn is_newest_first(units: &Units, parent: UnitIndex) -> bool {
    for side in Side::ALL {
        let Some(parent) = units.row(parent, side) else { continue };
        let mut dates = parent.children.iter().filter_map(|&child| units.versions[side].rows[child].date());
        if let (Some(first), Some(last)) = (dates.next(), dates.next_back())
            && first != last
        {
            return first > last;
        }
    }
    false
}

/// Empties what both branches put at one place into `slots`: ours first, but dated entries by date.
fn interleave(units: &Units, runs: &mut Sides<VecDeque<Slot>>, is_newest_first: bool, slots: &mut Vec<Slot>) {
    // What goes on with the list or paragraph above comes before anything that starts a new one.
    let mut heads = Sides::<VecDeque<Slot>>::default();
    for side in Side::BRANCHES {
        let count = runs[side].iter().take_while(|slot| continues(units, slot)).count();
        heads[side] = runs[side].drain(..count).collect();
    }
    for runs in [&mut heads, runs] {
        while let (Some(ours), Some(theirs)) = (runs.ours.front(), runs.theirs.front()) {
            let side = match (row(units, ours).date(), row(units, theirs).date()) {
                (Some(ours), Some(theirs)) if ours != theirs && (theirs > ours) == is_newest_first => {
                    Side::Theirs
                }
                _ => Side::Ours,
            };
            let undated = runs[side].iter().skip(1).take_while(|slot| !starts_entry(units, slot)).count();
            slots.extend(runs[side].drain(..=undated));
        }
        slots.extend(runs.ours.drain(..));
        slots.extend(runs.theirs.drain(..));
    }
}

/// A date inside a paragraph starts none, unless the line begins with it.
fn starts_entry(units: &Units, slot: &Slot) -> bool {
    let row = row(units, slot);
    let Some(date) = row.date() else { return false };
    let words = row.line.text.trim_start_matches(|c: char| !c.is_alphanumeric());
    row.shape != Shape::Text || !row.blank_above.is_empty() || words.starts_with(date)
}

fn continues(units: &Units, slot: &Slot) -> bool {
    let version = &units.versions[slot.side];
    let row = row(units, slot);
    let above = row.place.checked_sub(1).map(|place| &version.rows[version.rows[row.parent].children[place]]);
    match row.shape {
        Shape::Text => row.blank_above.is_empty(),
        Shape::Item => above.is_none_or(|above| above.shape == Shape::Item),
        Shape::TableRow => row.blank_above.is_empty(),
        Shape::Heading(_) | Shape::Block => false,
    }
}

/// One branch emptied a section and wrote `(none)`, while the other added a task to it.
fn drop_stale_placeholder(units: &Units, slots: &mut Vec<Slot>) {
    let is_stale = |slot: &Slot| {
        let (version, row) = (&units.versions[slot.side], row(units, slot));
        let siblings = &version.rows[row.parent].children;
        is_placeholder(row) && siblings.iter().all(|&sibling| version.rows[sibling].task.is_none())
    };
    if slots.iter().any(|slot| row(units, slot).task.is_some()) {
        slots.retain(|slot| !is_stale(slot));
    }
}

pub fn is_placeholder(row: &Row) -> bool {
    row.name == "none" && row.task.is_none() && row.children.is_empty()
}
