//! Numbers that count tasks are not merged but counted anew.

use rustc_hash::FxHashSet;

use super::references::Blanks;
use super::row::RowIndex;
use super::units::{UnitIndex, Units};
use super::version::Version;
use super::{Side, Sides};
use crate::model::{Counts, Cx, State};
use crate::text::words::pattern;
use crate::text::{Edit, ListIndex, apply_within, line_at};

const HUNDRED_PERCENT: usize = 100;
/// Bounds the search for the section that a row of a summary is about.
const MOST_SECTIONS: usize = 50;

/// A number that the dialect does not know as a counter, but that was this count in all three versions.
#[derive(Clone, Copy)]
pub struct Tally {
    pub section: UnitIndex,
    quantity: Quantity,
}

#[derive(Clone, Copy)]
enum Quantity {
    Done,
    Total,
    Left,
    Percent,
    PercentRoundedDown,
}

impl Quantity {
    const COUNTS: [Self; 3] = [Self::Done, Self::Total, Self::Left];
    const SHARES: [Self; 2] = [Self::Percent, Self::PercentRoundedDown];

    fn of(self, counts: Counts) -> usize {
        let (done, total) = (counts.of(State::Done), counts.total());
        match self {
            Self::Done => done,
            Self::Total => total,
            Self::Left => counts.in_scope() - done,
            Self::Percent => (HUNDRED_PERCENT * done + total / 2) / total.max(1),
            Self::PercentRoundedDown => HUNDRED_PERCENT * done / total.max(1),
        }
    }
}

impl Tally {
    /// `section` is the row of [`Self::section`] in `version`.
    pub fn count(self, version: &Version, section: RowIndex) -> usize {
        self.quantity.of(version.rows[section].counts)
    }
}

/// The edits that make the dialect's own counters true in the merged plan.
pub fn corrections(units: &Units, merged: &Cx) -> Vec<Edit> {
    let left_alone = drifted_lines(units);
    let is_unsure = !merged.plan.hidden.is_empty() || units.has_folded_conflicts;
    let mut edits = Vec::new();
    for (position, counter) in merged.plan.counters.iter().enumerate() {
        let after = counter.counts(merged.plan);
        // With tasks out of sight the numbers in the file may be truer than ours.
        if is_unsure || after.of(State::Unknown) > 0 {
            continue;
        }
        if left_alone.contains(line_at(merged.text, counter.digits.start).text) {
            continue;
        }
        // The version that the number comes from shows whether it leaves out skipped tasks.
        let mut before = after;
        for side in Side::BRANCHES {
            let cx = &units.versions[side].cx;
            if let Some(same) = cx.plan.counters.get(position)
                && cx.text[same.digits] == merged.text[counter.digits]
            {
                before = same.counts(cx.plan);
            }
        }
        edits.extend(counter.correction(merged.text, before, after));
    }
    edits
}

/// Whether [`corrections`] will set each number of a line that the branches changed in different ways.
pub fn are_all_counted_anew(units: &Units, unit: UnitIndex) -> bool {
    let mut other_numbers = Sides::<String>::default();
    for side in Side::ALL {
        let Some(row) = units.row(unit, side) else { continue };
        let cx = &units.versions[side].cx;
        if !row.has_counter
            || !cx.plan.hidden.is_empty()
            || units.has_folded_conflicts
            || cx.plan.counts.of(State::Unknown) > 0
        {
            return false;
        }
        let in_line =
            cx.plan.counters.iter().filter(|counter| row.line.span().contains(counter.digits.start));
        let deletions = in_line.map(|counter| Edit::delete(counter.digits)).collect();
        other_numbers[side] =
            apply_within(cx.text, row.line.span(), deletions).replace(|c: char| !c.is_numeric(), "");
    }
    other_numbers.agreed().is_some()
}

/// The lines with a counter that was wrong before, and that neither branch touched. A merge leaves those alone.
fn drifted_lines<'a>(units: &Units<'a>) -> FxHashSet<&'a str> {
    let base = &units.versions.base;
    let mut lines = FxHashSet::default();
    for counter in &base.cx.plan.counters {
        let counts = counter.counts(base.cx.plan);
        let row = base.row_at(counter.digits.start);
        let text = base.rows[row].line.text;
        let keeps_it =
            |&side: &Side| units.row(units.of_row.base[row], side).is_some_and(|row| row.line.text == text);
        if counter.correction(base.cx.text, counts, counts).is_some() && Side::BRANCHES.iter().all(keeps_it) {
            lines.insert(text);
        }
    }
    lines
}

/// Puts a blank for each number that tallies tasks, in three versions of a line such as `Progress: 3/10`.
pub fn blank_tallies(units: &Units, unit: UnitIndex, texts: &mut Sides<String>, blanks: &mut Blanks) {
    let speaks_of_counts = pattern!(
        r"(?i)task|item|done|complete|progress|total|remain|open|left|[0-9]%|[0-9] ?/ ?[0-9]|^\s*\|"
    );
    let number = pattern!(&format!(r"{}|\b[0-9]+(?:\.[0-9]+)?\b%?", super::dates::DATE));
    let found = texts.map(|text| number.find_iter(text).map(|found| found.range()).collect::<Vec<_>>());
    let has_same_numbers = found.ours.len() == found.base.len() && found.theirs.len() == found.base.len();
    if !has_same_numbers || found.base.is_empty() || !speaks_of_counts.is_match(&texts.base) {
        return;
    }
    let sections = sections_meant(units, unit);
    for position in (0..found.base.len()).rev() {
        let written = Sides::from_fn(|side| &texts[side][found[side][position].clone()]);
        let sign = if written.base.ends_with('%') { "%" } else { "" };
        let Some(tally) = fitting_tally(units, &sections, written) else { continue };
        let Some(blank) = blanks.add_count(tally) else { continue };
        for side in Side::ALL {
            texts[side].replace_range(found[side][position].clone(), &format!("{blank}{sign}"));
        }
    }
}

/// The sections that the line names in its first cell or field, then those that it stands in.
fn sections_meant(units: &Units, unit: UnitIndex) -> Vec<UnitIndex> {
    let base = &units.versions.base;
    let mut sections = Vec::new();
    let label = format!("{} ", units.any_row(unit).label);
    if !units.any_row(unit).is_heading() && base.cx.plan.groups.len() <= MOST_SECTIONS {
        for group in &base.cx.plan.groups {
            let heading = base.row_at(group.span.start);
            let row = &base.rows[heading];
            let is_named = label.starts_with(&format!("{} ", row.label))
                || format!(" {} ", row.name).contains(&format!(" {label}"));
            if is_named {
                sections.push(units.of_row.base[heading]);
            }
        }
    }
    let mut section = unit;
    while section != UnitIndex::first() {
        sections.push(section);
        section = units.parent(section, Side::Base).unwrap_or(UnitIndex::first());
    }
    sections.push(UnitIndex::first());
    sections
}

fn fitting_tally(units: &Units, sections: &[UnitIndex], written: Sides<&str>) -> Option<Tally> {
    if written.ours == written.base && written.theirs == written.base {
        return None;
    }
    let quantities: &[Quantity] =
        if written.base.ends_with('%') { &Quantity::SHARES } else { &Quantity::COUNTS };
    for &section in sections {
        for &quantity in quantities {
            let tally = Tally { section, quantity };
            let fits = |side: Side| {
                let Some(row) = units.all[section].rows[side] else { return false };
                written[side].trim_end_matches('%').parse() == Ok(tally.count(&units.versions[side], row))
            };
            if Side::ALL.into_iter().all(fits) {
                return Some(tally);
            }
        }
    }
    None
}
