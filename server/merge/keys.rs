//! Lines that give a key its one value: in front matter, in a table, or as a field.

use rustc_hash::FxHashMap;

use super::additions::{Runs, Twins};
use super::row::{Content, Row, RowIndex, Shape};
use super::units::{UnitIndex, Units};
use super::{Side, dates};
use crate::syntax;
use crate::text::words::has_listed_word;

/// A longer value is a remark, of which there may be several.
const MOST_WORDS_OF_A_VALUE: usize = 4;
const NAMES_OF_REMARKS: &str = "note notes comment remark see todo update log result evidence example";

#[derive(PartialEq, Eq, Hash)]
struct Key<'a> {
    /// The first row of its table.
    table: Option<UnitIndex>,
    name: &'a str,
}

/// The rows with which both branches added one key. `places` are all under one parent.
pub fn set_twice(units: &Units, places: &[Runs]) -> Vec<Twins> {
    if Side::BRANCHES.into_iter().any(|side| places.iter().all(|runs| runs[side].is_empty())) {
        return Vec::new();
    }
    let [ours, theirs] = Side::BRANCHES.map(|side| added_keys(units, places, side));
    let mut twins = Vec::new();
    for (key, &our_row) in &ours {
        twins.extend(theirs.get(key).map(|&their_row| (our_row, their_row)));
    }
    twins
}

fn added_keys<'a>(units: &'a Units, places: &[Runs], side: Side) -> FxHashMap<Key<'a>, RowIndex> {
    let rows = &units.versions[side].rows;
    let mut candidates = Vec::new();
    for runs in places {
        // Behind a new paragraph or label, a field belongs to that.
        let own = runs[side].iter().filter(|&&row| units.is_added_only_by(units.of_row[side][row], side));
        let mut is_behind_text = false;
        for &row in own {
            if rows[row].shape == Shape::TableRow || !is_behind_text {
                candidates.push(row);
            }
            is_behind_text |= rows[row].content == Content::Markdown
                && rows[row].shape == Shape::Text
                && rows[row].label.is_empty();
        }
    }
    let Some(&first) = candidates.first() else { return FxHashMap::default() };
    candidates.sort_unstable();

    // A name that one branch repeats is no key.
    let mut keys: FxHashMap<Key, Option<RowIndex>> = FxHashMap::default();
    let mut table = None;
    for &index in &rows[rows[first].parent].children {
        let row = &rows[index];
        if row.shape != Shape::TableRow {
            table = None;
        } else if table.is_none() || !row.blank_above.is_empty() {
            table = Some(units.of_row[side][index]);
        }
        if has_key(row) {
            let added = if candidates.binary_search(&index).is_ok() { Some(index) } else { None };
            keys.entry(Key { table, name: &row.label }).and_modify(|row| *row = None).or_insert(added);
        }
    }
    keys.into_iter().filter_map(|(key, row)| Some((key, row?))).collect()
}

fn has_key(row: &Row) -> bool {
    if row.label.is_empty() || row.content == Content::Code || !row.marker.is_empty() || row.task.is_some() {
        return false;
    }
    match row.shape {
        _ if row.content == Content::FrontMatter => true,
        // A table that starts its rows with a date is a log.
        Shape::TableRow => syntax::inline::cells(row.line.text).next().and_then(dates::first_in).is_none(),
        Shape::Item | Shape::Text => {
            let value = syntax::field(syntax::without_bullet(row.line.text.trim_start()));
            let words = value.map_or(0, |(_, value)| value.split_whitespace().count());
            (1..=MOST_WORDS_OF_A_VALUE).contains(&words) && !has_listed_word(&row.label, NAMES_OF_REMARKS)
        }
        Shape::Heading(_) | Shape::Block => false,
    }
}
