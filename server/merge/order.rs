//! The order of each unit's children.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::decision::{Decisions, Fate};
use super::interleave::{Habits, Slot, interleave};
use super::placers::Placer;
use super::row::{Row, Shape};
use super::units::{UnitIndex, Units};
use super::{Side, Sides};

/// The children of `parent` in the merged plan. Those that are removed count only if `with_removed`.
pub fn children(units: &Units, decisions: &Decisions, parent: UnitIndex, with_removed: bool) -> Vec<Slot> {
    let is_shown = |unit: UnitIndex| with_removed || decisions[unit].fate != Fate::Removed;
    // What each branch put behind a child of the base, or before them all.
    let mut runs: FxHashMap<Option<UnitIndex>, Sides<Vec<Slot>>> = FxHashMap::default();
    for side in Side::BRANCHES {
        let mut anchor = None;
        for unit in units.children(parent, side) {
            let decision = &decisions[unit];
            // A line that both added keeps the lines around it in their order on both sides.
            let is_shared =
                units.all[unit].rows.base.is_none() && units.parent(unit, side.opposite()) == Some(parent);
            let is_placed_here = decision.placer != Placer::Branch(side.opposite()) || is_shared;
            if decision.placer == Placer::Base {
                anchor = Some(unit);
            } else if is_placed_here && is_shown(unit) && !decision.is_attached {
                let run = &mut runs.entry(anchor).or_default()[side];
                run.push(Slot { unit, side });
                for &follower in decision.followers.iter().filter(|&&follower| is_shown(follower)) {
                    run.push(Slot { unit: follower, side: side.opposite() });
                }
            }
        }
    }
    let habits = if runs.is_empty() { Habits::default() } else { Habits::of(units, parent) };
    let mut slots = Vec::new();
    let mut waiting = runs.remove(&None).unwrap_or_default();
    for unit in units.children(parent, Side::Base) {
        if decisions[unit].placer == Placer::Base && is_shown(unit) {
            place(units, decisions, std::mem::take(&mut waiting), habits, &mut slots);
            slots.push(Slot { unit, side: units.first_side(unit) });
        }
        if let Some(mut run) = runs.remove(&Some(unit)) {
            waiting.ours.append(&mut run.ours);
            waiting.theirs.append(&mut run.theirs);
        }
    }
    place(units, decisions, waiting, habits, &mut slots);
    drop_stale_placeholder(units, &mut slots);
    // Anything behind a heading would become part of its section.
    slots.sort_by_key(|slot| match slot.row(units).shape {
        Shape::Heading(level) => Some(Reverse(level)),
        _ => None,
    });
    slots
}

/// Adds what both branches put at one place to `slots`, and a line that both runs have only once.
fn place(
    units: &Units,
    decisions: &Decisions,
    runs: Sides<Vec<Slot>>,
    habits: Habits,
    slots: &mut Vec<Slot>,
) {
    let own = |run: &[Slot]| -> Vec<Slot> {
        let is_own = |slot: &&Slot| decisions[slot.unit].placer != Placer::Branch(slot.side.opposite());
        run.iter().filter(is_own).copied().collect()
    };
    let in_theirs: FxHashMap<UnitIndex, usize> =
        runs.theirs.iter().enumerate().map(|(position, slot)| (slot.unit, position)).collect();
    let (mut our_start, mut their_start) = (0, 0);
    for (our_end, slot) in runs.ours.iter().enumerate() {
        if let Some(&their_end) = in_theirs.get(&slot.unit)
            && their_end >= their_start
        {
            let before = [&runs.ours[our_start..our_end], &runs.theirs[their_start..their_end]];
            interleave(units, before.map(own), habits, slots);
            slots.extend(own(&[*slot, runs.theirs[their_end]]));
            (our_start, their_start) = (our_end + 1, their_end + 1);
        }
    }
    interleave(units, [&runs.ours[our_start..], &runs.theirs[their_start..]].map(own), habits, slots);
}

/// One branch emptied a section and wrote `(none)`, while the other added a task to it.
fn drop_stale_placeholder(units: &Units, slots: &mut Vec<Slot>) {
    let is_stale = |slot: &Slot| {
        let (version, row) = (&units.versions[slot.side], slot.row(units));
        let siblings = &version.rows[row.parent].children;
        is_placeholder(row) && siblings.iter().all(|&sibling| version.rows[sibling].task.is_none())
    };
    if slots.iter().any(|slot| slot.row(units).task.is_some()) {
        slots.retain(|slot| !is_stale(slot));
    }
}

pub fn is_placeholder(row: &Row) -> bool {
    row.name == "none" && row.task.is_none() && row.children.is_empty()
}
