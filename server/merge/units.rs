//! The rows of all three versions, gathered into units: the same line wherever it stands.

use typed_index_collections::{TiVec, ti_vec};

use super::version::{Row, RowIndex, Version};
use super::{Side, Sides, additions, align};
use crate::identity::Likeness;
use crate::text::{ListIndex, index_type};

index_type! {
    /// The first unit is the root, and a unit of the base has its row's position.
    UnitIndex
}

#[derive(Default)]
pub struct Unit {
    pub rows: Sides<Option<RowIndex>>,
    /// It was added, but only repeats what the other branch made of an older line.
    pub is_echo: bool,
    /// Whether a branch may have replaced this task by another.
    pub is_unsure: Sides<bool>,
}

pub struct Units<'a> {
    pub versions: Sides<Version<'a>>,
    pub all: TiVec<UnitIndex, Unit>,
    pub of_row: Sides<TiVec<RowIndex, UnitIndex>>,
}

impl<'a> Units<'a> {
    pub fn of(versions: Sides<Version<'a>>) -> Self {
        let of_row = versions.map(|version| ti_vec![UnitIndex::first(); version.rows.len()]);
        let mut units = Self { versions, all: TiVec::new(), of_row };
        for row in units.versions.base.rows.keys() {
            units.add(Side::Base, row);
        }
        let mut added = Sides::<Vec<RowIndex>>::default();
        for side in Side::BRANCHES {
            let (base, branch) = (&units.versions.base, &units.versions[side]);
            let tasks = base.cx.pair_with(&branch.cx);
            let origins = align::origins(base, branch, &tasks);
            for (task, &likeness) in tasks.likeness.iter_enumerated() {
                let unit = units.of_row.base[base.row_of_task[task]];
                units.all[unit].is_unsure[side] = likeness == Likeness::Unsure;
            }
            for (row, &origin) in origins.iter_enumerated() {
                match origin {
                    Some(origin) => units.join(units.of_row.base[origin], side, row),
                    None => added[side].push(row),
                }
            }
        }
        additions::gather(&mut units, &added);
        units
    }

    pub fn add(&mut self, side: Side, row: RowIndex) -> UnitIndex {
        let unit = self.all.push_and_get_key(Unit::default());
        self.join(unit, side, row);
        unit
    }

    pub fn join(&mut self, unit: UnitIndex, side: Side, row: RowIndex) {
        self.all[unit].rows[side] = Some(row);
        self.of_row[side][row] = unit;
    }

    pub fn row(&self, unit: UnitIndex, side: Side) -> Option<&Row<'a>> {
        Some(&self.versions[side].rows[self.all[unit].rows[side]?])
    }

    /// Ours if it has the line, else theirs, else the base.
    pub fn first_side(&self, unit: UnitIndex) -> Side {
        let has_it = |&side: &Side| self.all[unit].rows[side].is_some();
        Side::ALL.into_iter().find(has_it).expect("a unit has a row")
    }

    pub fn any_row(&self, unit: UnitIndex) -> &Row<'a> {
        self.row(unit, self.first_side(unit)).expect("the side has the row")
    }

    pub fn parent(&self, unit: UnitIndex, side: Side) -> Option<UnitIndex> {
        Some(self.of_row[side][self.row(unit, side)?.parent])
    }

    pub fn children(&self, unit: UnitIndex, side: Side) -> Vec<UnitIndex> {
        match self.row(unit, side) {
            Some(row) => row.children.iter().map(|&child| self.of_row[side][child]).collect(),
            None => Vec::new(),
        }
    }
}
