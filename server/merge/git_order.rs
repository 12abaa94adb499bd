//! Where git merges cleanly, its order of the lines holds, unless it loses or doubles an item.

use typed_index_collections::{TiVec, ti_vec};

use super::Side;
use super::decision::{Decisions, Fate, Wording};
use super::git_lines::{self, Origins};
use super::interleave::Slot;
use super::units::{UnitIndex, Units};
use crate::text::ListIndex;

pub struct GitOrder {
    pub lines: Vec<GitLine>,
    pub blank_at_end: String,
}

pub struct GitLine {
    pub slot: Slot,
    pub blank_above: String,
}

pub fn of(units: &Units, decisions: &Decisions) -> Option<GitOrder> {
    if units.all.keys().any(|unit| needs_more_than_git(units, decisions, unit)) {
        return None;
    }
    let texts = units.versions.map(|version| version.cx.text);
    let mut order = GitOrder { lines: Vec::new(), blank_at_end: String::new() };
    let mut times: TiVec<UnitIndex, usize> = ti_vec![0; units.all.len()];
    for origins in git_lines::clean_lines(texts)? {
        let side = if origins.ours.is_some() { Side::Ours } else { Side::Theirs };
        let line = origins[side]?;
        if line.is_blank() {
            order.blank_at_end += &texts[side][line.whole()];
            continue;
        }
        let slot = slot_of(units, origins, side);
        if !follows_its_line(units, slot, order.lines.last()) {
            return None;
        }
        times[slot.unit] += 1;
        order.lines.push(GitLine { slot, blank_above: std::mem::take(&mut order.blank_at_end) });
    }
    for (unit, &times) in times.iter_enumerated().skip(1) {
        if !is_right(units, decisions, unit, times) {
            return None;
        }
    }
    Some(order)
}

/// Whether the branches disagree about a line, or git could not put their changes to it together.
fn needs_more_than_git(units: &Units, decisions: &Decisions, unit: UnitIndex) -> bool {
    let texts = units.lines(unit);
    let is_in_all = Side::ALL.into_iter().all(|side| texts[side].is_some());
    let is_disputed_task =
        matches!(decisions[unit].fate, Fate::KeptOnlyBy(_)) && units.any_row(unit).task.is_some();
    is_disputed_task
        || !matches!(decisions[unit].wording, Wording::Agreed(_))
        || (is_in_all && texts.agreed().is_none())
}

/// Git may take a new line for an old one with the same text. The branch that knows better names it.
fn slot_of(units: &Units, origins: Origins, first_side: Side) -> Slot {
    let unit_on = |side: Side| Some(units.of_row[side][units.versions[side].row_at(origins[side]?.start)]);
    let is_theirs =
        first_side == Side::Theirs || (origins.base.is_some() && unit_on(Side::Ours) == unit_on(Side::Base));
    let side = if is_theirs { Side::Theirs } else { Side::Ours };
    Slot { unit: unit_on(side).expect("the side has the line"), side }
}

/// Git may take one `Write tests` for another, and put a new detail below the wrong one.
fn follows_its_line(units: &Units, slot: Slot, above: Option<&GitLine>) -> bool {
    let (Some(above), Some(row)) = (above, units.all[slot.unit].rows[slot.side]) else { return true };
    let version = &units.versions[slot.side];
    let is_new_detail =
        units.is_added_only_by(slot.unit, slot.side) && version.rows[slot.row(units).parent].is_item();
    let own_above = row.previous().filter(|&above| !version.rows[above].name.is_empty());
    !is_new_detail || own_above.is_none_or(|own| units.of_row[slot.side][own] == above.slot.unit)
}

fn is_right(units: &Units, decisions: &Decisions, unit: UnitIndex, times: usize) -> bool {
    let row = units.any_row(unit);
    let is_new = units.all[unit].rows.base.is_none();
    // Rulers and fences can't be told apart, and each branch may add a heading of one name.
    if row.name.is_empty() || (is_new && row.is_section()) {
        return true;
    }
    match decisions[unit].fate {
        Fate::Kept => times == 1 || (times == 0 && !is_new && is_gone(units, unit)),
        Fate::Removed => times == 0,
        Fate::KeptOnlyBy(_) => times <= 1,
    }
}

/// A heading is kept for new lines below it even where a branch removed it.
fn is_gone(units: &Units, unit: UnitIndex) -> bool {
    Side::BRANCHES.into_iter().any(|side| units.row(unit, side).is_none())
}
