//! Gives each added row a unit: one for both branches where they added the same.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use typed_index_collections::TiVec;

use super::line::Parts;
use super::units::{UnitIndex, Units};
use super::version::{RowIndex, Shape, Version};
use super::{Side, Sides};

/// Two added rows are one if all of this is the same.
#[derive(PartialEq, Eq, Hash)]
struct Identity {
    parent: Option<UnitIndex>,
    /// The line that gives it its meaning: `- tests pass` says something else below another label.
    context: Option<UnitIndex>,
    text: String,
}

pub fn gather(units: &mut Units, added: &Sides<Vec<RowIndex>>) {
    let mut ours: FxHashMap<Identity, VecDeque<UnitIndex>> = FxHashMap::default();
    let contexts = units.versions.map(contexts);
    for &row in &added.ours {
        let identity = identity(units, Side::Ours, row, contexts.ours[row]);
        ours.entry(identity).or_default().push_back(units.add(Side::Ours, row));
    }
    for &row in &added.theirs {
        let identity = identity(units, Side::Theirs, row, contexts.theirs[row]);
        match ours.get_mut(&identity).and_then(VecDeque::pop_front) {
            Some(unit) => units.join(unit, Side::Theirs, row),
            None => _ = units.add(Side::Theirs, row),
        }
    }
    for side in Side::BRANCHES {
        mark_echoes(units, side, &added[side]);
    }
}

/// For an entry of a list or table, the line above that list; for other text, the line above it.
fn contexts(version: &Version) -> TiVec<RowIndex, Option<RowIndex>> {
    let mut contexts: TiVec<RowIndex, Option<RowIndex>> = TiVec::new();
    for (index, row) in version.rows.iter_enumerated() {
        let is_entry = matches!(row.shape, Shape::Item | Shape::TableRow) && !row.name.is_empty();
        contexts.push(match version.sibling_above(index) {
            Some(above) if is_entry && version.rows[above].shape == row.shape => contexts[above],
            above => above,
        });
    }
    contexts
}

fn identity(units: &Units, side: Side, index: RowIndex, context: Option<RowIndex>) -> Identity {
    let version = &units.versions[side];
    let row = &version.rows[index];
    let mut identity = Identity {
        parent: Some(units.of_row[side][row.parent]),
        context: context.map(|context| units.of_row[side][context]),
        text: row.line.text.trim_end().to_owned(),
    };
    if row.is_heading() || row.date().is_some() {
        identity.context = None;
    }
    if row.has_counter {
        identity.text = format!("{} {:?}", row.name, row.shape);
    } else if row.shape == Shape::Block {
        identity.text = version.whole_text(index).to_owned();
    } else if row.shape == Shape::Item && row.state.is_some() {
        identity.text = Parts::of(version, row, |span| version.cx.text[span].to_owned()).words;
    }
    let tasks_move_when_finished = !version.cx.behaviour.shows_group_progress();
    if version.is_top_task(index) && tasks_move_when_finished && row.shape == Shape::Item {
        identity.parent = None;
        identity.context = None;
    }
    identity
}

/// One branch may move a task to Completed, where the other puts a copy of it.
fn mark_echoes(units: &mut Units, side: Side, added: &[RowIndex]) {
    let other = &units.versions[side.opposite()];
    let mut moved = FxHashSet::default();
    for &row in &other.row_of_task {
        let unit = units.of_row[side.opposite()][row];
        let parent = units.parent(unit, side.opposite());
        if units.all[unit].rows.base.is_some() && parent != units.parent(unit, side) {
            moved.insert((parent, other.whole_text(row)));
        }
    }
    for &row in added {
        let unit = units.of_row[side][row];
        let Some(parent) = units.parent(unit, side) else { continue };
        let is_copy = units.all[unit].rows[side.opposite()].is_none()
            && units.parent(unit, Side::Base).is_none()
            && moved.contains(&(Some(parent), units.versions[side].whole_text(row)));
        units.all[unit].is_echo = is_copy || units.all[parent].is_echo;
    }
}
