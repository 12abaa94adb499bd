//! The blank lines between two lines, which depend on both of them.

use rustc_hash::FxHashMap;

use super::row::{Row, Shape};
use super::units::{UnitIndex, Units};
use super::{Side, Sides};
use crate::text::ListIndex;

/// Lines of the same look are spaced alike.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Look {
    shape: Shape,
    indent: usize,
}

impl Look {
    fn of(row: &Row) -> Self {
        Self { shape: row.shape, indent: row.indent().len() }
    }
}

pub struct Spacing<'a> {
    units: &'a Units<'a>,
    /// What the file first puts between lines of two looks.
    habits: FxHashMap<[Look; 2], &'a str>,
}

impl<'a> Spacing<'a> {
    pub fn of(units: &'a Units<'a>) -> Self {
        let mut habits = FxHashMap::default();
        for side in [Side::Base, Side::Ours, Side::Theirs] {
            for pair in units.versions[side].rows.raw.windows(2) {
                habits.entry([Look::of(&pair[0]), Look::of(&pair[1])]).or_insert(pair[1].blank_above);
            }
        }
        Self { units, habits }
    }

    /// What sets a paragraph or a fence apart from the lines above it.
    fn blank_above_block(&self, last_line: UnitIndex) -> &'a str {
        let row = self.units.any_row(last_line);
        let parent = &self.units.versions[self.units.first_side(last_line)].rows[row.parent];
        if parent.shape == Shape::Block { parent.blank_above } else { row.blank_above }
    }

    pub fn between(&self, upper: UnitIndex, lower: UnitIndex) -> &'a str {
        let units = self.units;
        let (above, below) = (units.any_row(upper), units.any_row(lower));
        let written = Sides::from_fn(|side| {
            let are_neighbours = units.all[upper].rows[side]?.plus(1) == units.all[lower].rows[side]?;
            if are_neighbours { Some(units.row(lower, side)?.blank_above) } else { None }
        });
        match (written.ours, written.theirs) {
            (Some(_), Some(theirs)) if written.ours == written.base => return theirs,
            (Some(blank), _) | (None, Some(blank)) => return blank,
            (None, None) => {}
        }
        // Right below text, a ruler would turn that text into a heading.
        if below.is_ruler() && above.shape == Shape::Text && below.blank_above.is_empty() {
            return units.versions[units.first_side(lower)].line_end(below);
        }
        for side in Side::ALL {
            if let Some(row) = units.all[lower].rows[side]
                && let Some(previous) = row.previous()
                && Look::of(&units.versions[side].rows[previous]) == Look::of(above)
            {
                return units.versions[side].rows[row].blank_above;
            }
        }
        // A paragraph that stood apart must not run into the text above it.
        if below.shape == Shape::Text && !below.blank_above.is_empty() {
            return below.blank_above;
        }
        match self.habits.get(&[Look::of(above), Look::of(below)]) {
            Some(blank) => blank,
            None if above.shape == Shape::Item && below.shape == Shape::Item => "",
            None if below.blank_above.is_empty() && above.shape != Shape::Item => {
                self.blank_above_block(upper)
            }
            None => below.blank_above,
        }
    }
}
