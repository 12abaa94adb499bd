//! The order of the lines that both branches put at one place. Each must still follow what it speaks of.

use super::Side;
use super::row::{Content, Row, Shape};
use super::units::{UnitIndex, Units};

/// A unit among its siblings.
#[derive(Clone, Copy)]
pub struct Slot {
    pub unit: UnitIndex,
    /// The version that it has this place in.
    pub side: Side,
}

impl Slot {
    pub fn row<'a>(self, units: &'a Units) -> &'a Row<'a> {
        units.row(self.unit, self.side).expect("the side has the row")
    }

    fn sibling<'a>(self, units: &'a Units, distance: isize) -> Option<&'a Row<'a>> {
        let (rows, row) = (&units.versions[self.side].rows, self.row(units));
        Some(&rows[*rows[row.parent].children.get(row.place.checked_add_signed(distance)?)?])
    }
}

/// How the lines under one parent are written.
#[derive(Clone, Copy, Default)]
pub struct Habits {
    pub is_newest_first: bool,
    /// Paragraphs stand between the items, so each is about the item above it.
    describes_items: bool,
}

impl Habits {
    pub fn of(units: &Units, parent: UnitIndex) -> Self {
        let mut is_newest_first = None;
        let mut describes_items = false;
        for side in Side::ALL {
            let Some(parent) = units.row(parent, side) else { continue };
            let children = parent.children.iter().map(|&child| &units.versions[side].rows[child]);
            let mut dates = children.clone().filter_map(Row::date);
            if let (Some(first), Some(last)) = (dates.next(), dates.next_back())
                && first != last
            {
                is_newest_first.get_or_insert(first > last);
            }
            let is_item = |row: &&Row| row.shape == Shape::Item;
            let mut behind_list = children.skip_while(|row| !is_item(row)).skip_while(is_item);
            describes_items |= behind_list.any(|row| is_item(&row));
        }
        Self { is_newest_first: is_newest_first.unwrap_or(false), describes_items }
    }
}

/// What a run holds before it starts something new. The earlier kind stands first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    /// The run starts with text about the line above.
    Description,
    Items,
    ItemsWithText,
}

/// Adds our run and theirs to `slots`.
pub fn interleave(units: &Units, runs: [Vec<Slot>; 2], habits: Habits, slots: &mut Vec<Slot>) {
    if runs.iter().any(Vec::is_empty) {
        return slots.extend(runs.concat());
    }
    let mut rest = [&runs[0][..], &runs[1][..]];
    let glued = take_while(&mut rest, |slot| goes_on_with_block(slot.row(units)));
    by_date(units, glued, habits, slots);

    let [ours, theirs] = take_while(&mut rest, |slot| !starts_something_new(units, slot));
    let kinds = [ours, theirs].map(|run| kind(units, run));
    let is_note_on_list = |run: &[Slot]| {
        let is_code = run.first().is_some_and(|slot| slot.row(units).shape == Shape::Block);
        let is_below_item = run.first().and_then(|slot| slot.sibling(units, -1)).is_some_and(Row::is_item);
        is_below_item && !is_code && !habits.describes_items
    };
    match kinds {
        [Kind::Description, Kind::Items] if is_note_on_list(ours) => slots.extend([theirs, ours].concat()),
        [Kind::Items, Kind::Description] if is_note_on_list(theirs) => slots.extend([ours, theirs].concat()),
        [Kind::Description, Kind::Items | Kind::ItemsWithText] => slots.extend([ours, theirs].concat()),
        [Kind::Items | Kind::ItemsWithText, Kind::Description] => slots.extend([theirs, ours].concat()),
        [Kind::ItemsWithText, Kind::Items] => by_date(units, [theirs, ours], habits, slots),
        _ => by_date(units, [ours, theirs], habits, slots),
    }
    by_date(units, rest, habits, slots);
}

/// Takes the first slots of both runs.
fn take_while<'a>(runs: &mut [&'a [Slot]; 2], belongs: impl Fn(Slot) -> bool) -> [&'a [Slot]; 2] {
    runs.each_mut().map(|run| {
        let (first, rest) = run.split_at(run.iter().take_while(|&&slot| belongs(slot)).count());
        *run = rest;
        first
    })
}

fn goes_on_with_block(row: &Row) -> bool {
    let is_closer = row.content == Content::FrontMatter && row.line.text.trim_end() == "---";
    matches!(row.shape, Shape::Text | Shape::TableRow) && row.blank_above.is_empty() && !is_closer
}

/// A heading, a ruler, or a label such as `**Later**` above tasks.
fn starts_something_new(units: &Units, slot: Slot) -> bool {
    let row = slot.row(units);
    let is_label = row.shape == Shape::Text && row.line.text.trim_end().ends_with([':', '*', '：']);
    let is_above_task = || slot.sibling(units, 1).is_some_and(|next| next.is_item() && next.task.is_some());
    row.is_heading() || row.is_ruler() || (is_label && is_above_task())
}

fn kind(units: &Units, run: &[Slot]) -> Kind {
    match run.iter().position(|slot| !slot.row(units).is_item()) {
        Some(0) => Kind::Description,
        Some(_) => Kind::ItemsWithText,
        None => Kind::Items,
    }
}

/// The first run goes first, but dated entries go by date.
fn by_date(units: &Units, mut runs: [&[Slot]; 2], habits: Habits, slots: &mut Vec<Slot>) {
    while let [[first, ..], [second, ..]] = runs {
        let is_second_next = match (first.row(units).date(), second.row(units).date()) {
            (Some(first), Some(second)) => first != second && (second > first) == habits.is_newest_first,
            _ => false,
        };
        let run = &mut runs[usize::from(is_second_next)];
        let undated = run[1..].iter().take_while(|slot| !starts_entry(slot.row(units), run[0].row(units)));
        let (entry, rest) = run.split_at(1 + undated.count());
        slots.extend(entry);
        *run = rest;
    }
    slots.extend(runs.concat());
}

/// An entry looks like the one before it. A date inside a paragraph starts none, unless the line begins with it.
fn starts_entry(row: &Row, previous_entry: &Row) -> bool {
    let Some(date) = row.date() else { return false };
    let words = row.line.text.trim_start_matches(|c: char| !c.is_alphanumeric());
    let is_line_of_its_own =
        row.shape != Shape::Text || !row.blank_above.is_empty() || words.starts_with(date);
    is_line_of_its_own && (row.shape == previous_entry.shape || row.is_heading())
}
