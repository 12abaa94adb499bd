//! Which version gives each unit its place.

use typed_index_collections::{TiVec, ti_vec};

use super::interleave::Habits;
use super::row::{Row, Shape};
use super::units::{UnitIndex, Units};
use super::{Side, Sides};
use crate::text::{ListIndex, indices};

/// How many added lines are looked past for the old ones around them.
const LONGEST_RUN: usize = 100;

/// The version that gives a unit its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placer {
    Base,
    /// This branch added or moved it.
    Branch(Side),
    /// The branches moved it to different parents, so it stands in a conflict under each.
    Disputed,
}

pub fn placers(units: &Units) -> TiVec<UnitIndex, Placer> {
    let ours = moved_or_added(units, Side::Ours);
    let theirs = moved_or_added(units, Side::Theirs);
    let placer = |unit| match (ours[unit], theirs[unit]) {
        (false, false) => Placer::Base,
        (true, false) => Placer::Branch(Side::Ours),
        (false, true) => Placer::Branch(Side::Theirs),
        (true, true) => placer_of_twice_moved(units, unit),
    };
    units.all.keys().map(placer).collect()
}

fn moved_or_added(units: &Units, side: Side) -> TiVec<UnitIndex, bool> {
    let mut is_moved = ti_vec![false; units.all.len()];
    for parent in units.all.keys() {
        let mut children = units.children(parent, side);
        for &child in &children {
            is_moved[child] = true;
        }
        children.retain(|&child| units.parent(child, Side::Base) == Some(parent));
        for child in longest_ascending(&children) {
            is_moved[child] = false;
        }
    }
    is_moved
}

/// The most units that are still in the order of the base.
fn longest_ascending(units: &[UnitIndex]) -> Vec<UnitIndex> {
    let mut ends_by_length: Vec<usize> = Vec::new();
    let mut predecessors = Vec::new();
    for (position, unit) in units.iter().enumerate() {
        let length = ends_by_length.partition_point(|&end| units[end] < *unit);
        predecessors.push(ends_by_length[..length].last().copied());
        match ends_by_length.get_mut(length) {
            Some(end) => *end = position,
            None => ends_by_length.push(position),
        }
    }
    let positions = std::iter::successors(ends_by_length.last().copied(), |&position| predecessors[position]);
    positions.map(|position| units[position]).collect()
}

fn placer_of_twice_moved(units: &Units, unit: UnitIndex) -> Placer {
    let parents = Sides::from_fn(|side| units.parent(unit, side));
    let (Some(ours), Some(theirs)) = (units.row(unit, Side::Ours), units.row(unit, Side::Theirs)) else {
        return Placer::Base;
    };
    let is_filed_away = Sides::from_fn(|side| {
        units.all[unit].rows[side].is_some_and(|row| units.versions[side].is_filed_away(row))
    });
    let theirs_wins = if parents.ours == parents.theirs {
        theirs.date().is_some() && theirs.date() < ours.date()
    } else if let Some(parent) = parents.agreed() {
        parent == parents.theirs
    } else if let (Some(ours), Some(theirs)) =
        (new_section(units, unit, Side::Ours), new_section(units, unit, Side::Theirs))
    {
        // Each branch put a section above it, so it ends up in the lower one.
        match (ours.date, theirs.date) {
            _ if ours.follows != theirs.follows => theirs.follows > ours.follows,
            _ if ours.depth != theirs.depth => theirs.depth < ours.depth,
            (Some(one), Some(other)) if one != other => {
                (other < one) == Habits::of(units, ours.parent).is_newest_first
            }
            _ => true,
        }
    } else if is_filed_away.ours != is_filed_away.theirs {
        is_filed_away.theirs
    } else if is_filed_away.ours || parents.base.is_none() {
        theirs.date().is_some() && (ours.date().is_none() || theirs.date() < ours.date())
    } else {
        return Placer::Disputed;
    };
    Placer::Branch(if theirs_wins { Side::Theirs } else { Side::Ours })
}

/// A section that one branch added.
struct NewSection<'a> {
    /// The nearest line above it that the base has.
    follows: UnitIndex,
    /// A deeper section stands above one of a higher rank.
    depth: u8,
    parent: UnitIndex,
    date: Option<&'a str>,
}

/// The section that `unit` is in on this side, if it is new and `unit` is no task.
fn new_section<'a>(units: &Units<'a>, unit: UnitIndex, side: Side) -> Option<NewSection<'a>> {
    let row = units.row(unit, side)?;
    let heading = &units.versions[side].rows[row.parent];
    let is_old = |unit: &UnitIndex| units.all[*unit].rows.base.is_some();
    let Shape::Heading(depth) = heading.shape else { return None };
    if row.task.is_some() || !heading.is_section() || is_old(&units.of_row[side][row.parent]) {
        return None;
    }
    let follows = units.of_row[side][..row.parent].iter().copied().rfind(is_old)?;
    Some(NewSection { follows, depth, parent: units.of_row[side][heading.parent], date: heading.date() })
}

/// The unit that an added one must stay behind, where the other branch put a heading above both its
/// neighbours, or above the last lines of its section.
pub fn leader(units: &Units, placers: &TiVec<UnitIndex, Placer>, unit: UnitIndex) -> Option<UnitIndex> {
    let Placer::Branch(side) = placers[unit] else { return None };
    let other = side.opposite();
    let row = units.row(unit, side)?;
    if row.is_heading() || units.row(unit, other).is_some() {
        return None;
    }
    let siblings = &units.versions[side].rows[row.parent].children;
    let is_old = |&sibling: &UnitIndex| {
        placers[sibling] != Placer::Branch(side) && units.row(sibling, other).is_some()
    };
    let unit_of = |&row| units.of_row[side][row];
    let above = siblings[..row.place].iter().rev().take(LONGEST_RUN).map(unit_of).find(is_old)?;
    let section = units.parent(above, other)?;
    let neighbour = match siblings[row.place..].iter().take(LONGEST_RUN).map(unit_of).find(is_old) {
        Some(below) => below,
        None if is_inserted_heading(units, section, other) => above,
        None => return None,
    };
    let is_carried = |neighbour: UnitIndex| {
        let is_old_line = units.row(neighbour, Side::Base).is_some();
        let is_in_section = units.parent(neighbour, other) == Some(section);
        is_old_line && is_in_section && placers[neighbour] == Placer::Branch(other)
    };
    let are_finished =
        |side| [above, neighbour].iter().all(|&unit| units.row(unit, side).is_some_and(Row::is_finished));
    let are_filed_away = are_finished(other) && !are_finished(Side::Base);
    let is_new_section = units.all[section].rows.base.is_none() && units.any_row(section).is_section();
    let follows = is_new_section && is_carried(above) && is_carried(neighbour) && !are_filed_away;
    if follows { Some(above) } else { None }
}

/// Whether a branch put a heading between two old lines, as against moving lines to it.
fn is_inserted_heading(units: &Units, section: UnitIndex, side: Side) -> bool {
    let Some(heading) = units.all[section].rows[side] else { return false };
    let is_old = |unit: &&UnitIndex| units.all[**unit].rows.base.is_some();
    let above = units.of_row[side][..heading].iter().rev().take(LONGEST_RUN).find(is_old);
    let below = units.of_row[side][heading..].iter().take(LONGEST_RUN).find(is_old);
    let (Some(&above), Some(&below)) = (above, below) else { return false };
    above < below && indices(above.plus(1)..below).all(|between| units.row(between, side).is_none())
}
