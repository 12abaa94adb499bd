//! Whether each unit stays, and with what text.

use typed_index_collections::TiVec;

use super::dates::Stamp;
use super::doubts::{self, Finished};
use super::line::{self, Parts};
use super::placers::{self, Placer};
use super::references::Blanks;
use super::row::{Content, Row, RowIndex, Shape};
use super::units::{UnitIndex, Units};
use super::words::{self, Ties};
use super::{Side, Sides, counters, dates};
use crate::model::State;
use crate::text::{ListIndex, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Kept,
    Removed,
    /// This branch changed it, or something in it, and the other removed it. Or it is a contested addition.
    KeptOnlyBy(Side),
}

pub enum Wording {
    Agreed(String),
    /// Each branch made a dated line of its own from it; the later is first.
    Both([String; 2]),
    Disputed(Sides<String>),
}

pub struct Decision {
    pub fate: Fate,
    pub wording: Wording,
    pub placer: Placer,
    /// The units that stand behind this one, wherever it goes.
    pub followers: Vec<UnitIndex>,
    /// The new ruler that stands above this new heading, wherever it goes.
    pub ruler: Option<UnitIndex>,
    /// The unit is another unit's follower or ruler.
    pub is_attached: bool,
}

pub type Decisions = TiVec<UnitIndex, Decision>;

pub fn decide(units: &Units, blanks: &mut Blanks) -> Decisions {
    let finished = units.versions.map(Finished::of);
    let mut decisions = Decisions::new();
    let placers = placers::placers(units);
    for (unit, &placer) in placers.iter_enumerated() {
        let texts = Sides::from_fn(|side| match units.row(unit, side) {
            Some(row) => blanks.text_of(units, side, Span::new(row.line.start, row.line.end())),
            None => String::new(),
        });
        let mut fate = fate(units, unit, &texts, &finished);
        if blanks.is_named_in_vain(unit) {
            fate = Fate::KeptOnlyBy(units.first_side(unit));
        }
        let wording = wording(units, unit, texts, blanks);
        decisions.push(Decision {
            fate,
            wording,
            placer,
            followers: Vec::new(),
            ruler: None,
            is_attached: false,
        });
    }
    for unit in units.all.keys() {
        if let Some(heading) = units.heading_below_ruler(unit, units.first_side(unit))
            && decisions[heading].ruler.is_none()
            && decisions[heading].fate != Fate::Removed
        {
            decisions[heading].ruler = Some(unit);
            decisions[unit].is_attached = true;
        } else if let Some(leader) = placers::leader(units, &placers, unit)
            && decisions[leader].fate == Fate::Kept
        {
            decisions[leader].followers.push(unit);
            decisions[unit].is_attached = true;
        }
    }
    for unit in units.all.keys() {
        if !(decisions[unit].is_attached && units.any_row(unit).is_ruler()) {
            keep_ancestors(units, unit, &mut decisions);
        }
    }
    decisions
}

fn fate(units: &Units, unit: UnitIndex, texts: &Sides<String>, finished: &Sides<Finished>) -> Fate {
    if units.all[unit].is_echo {
        return Fate::Removed;
    }
    let Some(base) = units.row(unit, Side::Base) else {
        let side = units.first_side(unit);
        let is_disputed = units.all[unit].is_contested && units.is_added_only_by(unit, side);
        return if is_disputed { Fate::KeptOnlyBy(side) } else { Fate::Kept };
    };
    let (side, row) = match (units.row(unit, Side::Ours), units.row(unit, Side::Theirs)) {
        (Some(_), Some(_)) => return Fate::Kept,
        (None, None) => return Fate::Removed,
        (Some(row), None) => (Side::Ours, row),
        (None, Some(row)) => (Side::Theirs, row),
    };
    // A heading that comes or goes above a task changes its parent without moving it.
    let (parent, old_parent) = (units.parent(unit, side), units.parent(unit, Side::Base));
    let is_lasting =
        |parent: &UnitIndex| units.row(*parent, side).and(units.row(*parent, Side::Base)).is_some();
    let is_moved_task =
        row.task.is_some() && parent != old_parent && parent.iter().chain(&old_parent).all(is_lasting);
    let words = |side: Side, row: &Row| units.versions[side].without_id(row, &texts[side]);
    if (row.line.text == base.line.text || words(side, row) == words(Side::Base, base)) && !is_moved_task {
        return Fate::Removed;
    }
    let is_reopened = base.is_finished() && !row.is_finished();
    let is_only_marked = row.name == base.name && row.state != Some(State::Blocked) && !is_reopened;
    let remover = side.opposite();
    let is_finished_elsewhere =
        base.task.is_some_and(|task| finished[remover].has_original(units, remover, task));
    // A finished item may fold its parts away. One that still has boxes has lost this part on purpose.
    let has_box = |&child: &RowIndex| !units.versions[remover].rows[child].marker.is_empty();
    let removers_parent = old_parent.and_then(|parent| units.row(parent, remover));
    let is_part_of_finished =
        removers_parent.is_some_and(|parent| parent.is_finished() && !parent.children.iter().any(has_box));
    if is_only_marked && (is_finished_elsewhere || is_part_of_finished || row.has_counter) {
        return Fate::Removed;
    }
    Fate::KeptOnlyBy(side)
}

fn wording(units: &Units, unit: UnitIndex, mut texts: Sides<String>, blanks: &mut Blanks) -> Wording {
    let rows = units.all[unit].rows;
    let row = units.any_row(unit);
    if rows.ours.is_none() || rows.theirs.is_none() {
        return Wording::Agreed(std::mem::take(&mut texts[units.first_side(unit)]));
    }
    if units.all[unit].is_contested {
        return wording_of_key(texts);
    }
    if doubts::is_doubtful(units, unit) {
        return Wording::Disputed(texts);
    }
    let have_both_changed = texts.ours != texts.base && texts.theirs != texts.base;
    let may_tally = have_both_changed && rows.base.is_some() && row.task.is_none() && !row.has_counter;
    if may_tally && row.marker.is_empty() && row.content == Content::Markdown {
        let mut blanked = texts.clone();
        counters::blank_tallies(units, unit, &mut blanked, blanks);
        if blanked.base != texts.base
            && let Some(text) = words::merge(blanked.map(String::as_str), Ties::of_text())
        {
            return Wording::Agreed(text);
        }
    }
    if let Some(text) = texts.map(String::as_str).agreed() {
        return Wording::Agreed(text.to_owned());
    }
    // A branch that removed a task may no longer read a mention of it as one.
    let lines = units.lines(unit);
    match (lines.ours == lines.base, lines.theirs == lines.base) {
        (true, true) => return Wording::Agreed(texts.base),
        (true, false) => return Wording::Agreed(texts.theirs),
        (false, true) => return Wording::Agreed(texts.ours),
        (false, false) => {}
    }
    if row.content != Content::Markdown {
        // Words put together would be no valid command or value.
        let is_stamp = row.content == Content::FrontMatter;
        return match Stamp::Updated.choose("", &texts.ours, &texts.theirs) {
            Some(later) if is_stamp => Wording::Agreed(later.to_owned()),
            _ => Wording::Disputed(texts),
        };
    }
    let mut parts = Sides::from_fn(|side| match units.row(unit, side) {
        Some(row) => Parts::of(&units.versions[side], row, |span| blanks.text_of(units, side, span)),
        None => Parts::default(),
    });
    if rows.base.is_none() {
        // Both added it, in the same words but for counters and shifted ids.
        parts.base.lead = parts.theirs.lead.clone();
        parts.base.words = parts.theirs.words.clone();
        parts.base.marker = "[ ] ".into();
    }
    match line::merge(&parts, row, counters::are_all_counted_anew(units, unit)) {
        Some(text) => Wording::Agreed(text),
        None if row.state.is_none() && matches!(row.shape, Shape::Text | Shape::Item) => {
            both_if_redated(texts)
        }
        None => Wording::Disputed(texts),
    }
}

/// Both branches added the key, each with its own value.
fn wording_of_key(texts: Sides<String>) -> Wording {
    for stamp in [Stamp::Updated, Stamp::Finished] {
        if let Some(true_one) = stamp.choose("", &texts.ours, &texts.theirs) {
            return Wording::Agreed(true_one.to_owned());
        }
    }
    Wording::Disputed(texts)
}

/// `Last updated: 2026-03-02 (added the index)` is a log of one line, and each branch wrote an entry.
fn both_if_redated(texts: Sides<String>) -> Wording {
    let dates = texts.map(|text| dates::first_in(text));
    let is_redated =
        Stamp::Updated.is_in(&texts.base) && dates.ours > dates.base && dates.theirs > dates.base;
    if !is_redated {
        Wording::Disputed(texts)
    } else if dates.ours >= dates.theirs {
        Wording::Both([texts.ours, texts.theirs])
    } else {
        Wording::Both([texts.theirs, texts.ours])
    }
}

/// What stays needs its parents. A removed section's heading comes back; a removed item is in dispute.
fn keep_ancestors(units: &Units, mut unit: UnitIndex, decisions: &mut Decisions) {
    while unit != UnitIndex::first() && decisions[unit].fate != Fate::Removed {
        let side = match decisions[unit].placer {
            Placer::Branch(side) => side,
            Placer::Base | Placer::Disputed => units.first_side(unit),
        };
        let Some(parent) = units.parent(unit, side) else { return };
        if decisions[parent].fate != Fate::Removed {
            return;
        }
        decisions[parent].fate =
            if units.any_row(parent).is_section() { Fate::Kept } else { Fate::KeptOnlyBy(side) };
        unit = parent;
    }
}
