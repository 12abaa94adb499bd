//! The rows of all three versions, gathered into units: the same line wherever it stands.

use typed_index_collections::{TiVec, ti_vec};

use super::additions::{self, Twins};
use super::references::FENCE;
use super::row::{Row, RowIndex};
use super::version::Version;
use super::{Base, Side, Sides, align};
use crate::identity::Likeness;
use crate::text::{ListIndex, index_type};

index_type! {
    /// The first unit is the root, and a unit of the base has its row's position.
    UnitIndex
}

#[derive(Default)]
pub struct Unit {
    pub rows: Sides<Option<RowIndex>>,
    /// The line was added, but only repeats what the other branch made of an older line.
    pub is_echo: bool,
    /// The line was added, and only a person can tell whether it goes with what the other branch has there.
    pub is_contested: bool,
    /// Whether a branch may have replaced this task by another.
    pub is_unsure: Sides<bool>,
}

pub struct Units<'a> {
    pub versions: Sides<Version<'a>>,
    pub all: TiVec<UnitIndex, Unit>,
    pub of_row: Sides<TiVec<RowIndex, UnitIndex>>,
    /// An earlier conflict stands as one item, and hides its tasks from any count.
    pub has_folded_conflicts: bool,
}

impl<'a> Units<'a> {
    pub fn of(versions: Sides<Version<'a>>, base: Base) -> Self {
        let of_row = versions.map(|version| ti_vec![UnitIndex::first(); version.rows.len()]);
        let has_folded_conflicts = Side::ALL.into_iter().any(|side| versions[side].cx.text.contains(FENCE));
        let mut units = Self { versions, all: TiVec::new(), of_row, has_folded_conflicts };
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
        match base {
            Base::Known => additions::gather(&mut units, &added),
            Base::Presumed => {
                for side in Side::BRANCHES {
                    for &row in &added[side] {
                        let unit = units.add(side, row);
                        units.all[unit].is_contested = true;
                    }
                }
            }
        }
        units
    }

    pub fn add(&mut self, side: Side, row: RowIndex) -> UnitIndex {
        let unit = self.all.push_and_get_key(Unit::default());
        self.join(unit, side, row);
        unit
    }

    fn join(&mut self, unit: UnitIndex, side: Side, row: RowIndex) {
        self.all[unit].rows[side] = Some(row);
        self.of_row[side][row] = unit;
    }

    /// Makes one unit of each two added rows. The unit that theirs had is left without a row.
    pub fn join_twins(&mut self, twins: Vec<Twins>) {
        for (ours, theirs) in twins {
            self.all[self.of_row.theirs[theirs]].rows.theirs = None;
            self.join(self.of_row.ours[ours], Side::Theirs, theirs);
        }
    }

    /// Renumbers the units so that each has a row.
    pub fn drop_empty(&mut self) {
        self.all.retain(|unit| Side::ALL.into_iter().any(|side| unit.rows[side].is_some()));
        for (index, unit) in self.all.iter_enumerated() {
            for side in Side::ALL {
                if let Some(row) = unit.rows[side] {
                    self.of_row[side][row] = index;
                }
            }
        }
    }

    pub fn is_added_only_by(&self, unit: UnitIndex, side: Side) -> bool {
        let rows = &self.all[unit].rows;
        rows[side].is_some() && rows.base.is_none() && rows[side.opposite()].is_none()
    }

    /// The new heading that a new ruler was put above.
    pub fn heading_below_ruler(&self, ruler: UnitIndex, side: Side) -> Option<UnitIndex> {
        let row = self.all[ruler].rows[side]?;
        let heading = *self.of_row[side].get(row.plus(1))?;
        let are_new = self.all[ruler].rows.base.is_none() && self.all[heading].rows.base.is_none();
        let is_above = self.versions[side].ruler_above(row.plus(1)) == Some(row);
        if are_new && is_above { Some(heading) } else { None }
    }

    pub fn row(&self, unit: UnitIndex, side: Side) -> Option<&Row<'a>> {
        Some(&self.versions[side].rows[self.all[unit].rows[side]?])
    }

    /// The unit's line as each version writes it.
    pub fn lines(&self, unit: UnitIndex) -> Sides<Option<&'a str>> {
        Sides::from_fn(|side| self.row(unit, side).map(|row| row.line.text))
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
