//! Lines that give a key its one value: in front matter, in a table, or as a field.

use rustc_hash::FxHashMap;

use super::additions::{Runs, Twins};
use super::row::{Content, Row, RowIndex, Shape};
use super::units::{UnitIndex, Units};
use super::{Side, dates};
use crate::syntax;
use crate::text::words::{folded, has_listed_word, pattern};

/// Outside a task, a longer value is a remark, of which there may be several.
const MOST_WORDS_OF_A_VALUE: usize = 4;
const NAMES_OF_REMARKS: &str = "note notes comment remark see todo update log result evidence example";

#[derive(PartialEq, Eq, Hash)]
struct Key {
    /// The first row of its table.
    table: Option<UnitIndex>,
    name: String,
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

fn added_keys(units: &Units, places: &[Runs], side: Side) -> FxHashMap<Key, RowIndex> {
    let rows = &units.versions[side].rows;
    let mut candidates = Vec::new();
    for runs in places {
        // Behind a new paragraph or label, a field belongs to that.
        let own = runs[side].iter().filter(|&&row| units.is_added_only_by(units.of_row[side][row], side));
        let mut is_behind_text = false;
        for &row in own {
            if rows[row].shape == Shape::TableRow || rows[row].line.text.starts_with('[') || !is_behind_text {
                candidates.push(row);
            }
            let (row, parent) = (&rows[row], &rows[rows[row].parent]);
            is_behind_text |=
                parent.is_section() && row.shape == Shape::Text && key_of(row, parent).is_none();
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
        if let Some(name) = key_of(row, &rows[row.parent]) {
            let added = if candidates.binary_search(&index).is_ok() { Some(index) } else { None };
            keys.entry(Key { table, name }).and_modify(|row| *row = None).or_insert(added);
        }
    }
    keys.into_iter().filter_map(|(key, row)| Some((key, row?))).collect()
}

fn key_of(row: &Row, parent: &Row) -> Option<String> {
    if row.content == Content::Code || !row.marker.is_empty() || row.task.is_some() {
        return None;
    }
    let name = match row.shape {
        _ if row.content == Content::FrontMatter => row.label.clone(),
        // A table that starts its rows with a date is a log.
        Shape::TableRow
            if syntax::inline::cells(row.line.text).next().and_then(dates::first_in).is_none() =>
        {
            row.label.clone()
        }
        Shape::Item | Shape::Text => field_name(row, parent)?,
        _ => return None,
    };
    if name.is_empty() { None } else { Some(name) }
}

/// The name of a field, or of a link's or a footnote's definition.
fn field_name(row: &Row, parent: &Row) -> Option<String> {
    let text = syntax::without_bullet(row.line.text.trim_start());
    if let Some(definition) = pattern!(r"^\[[^\]]+\]:").find(text) {
        return Some(definition.as_str().to_lowercase());
    }
    let (name, value) = syntax::field(text).or_else(|| text.split_once('：'))?;
    let words = value.split_whitespace().count();
    let is_value = words > 0 && (words <= MOST_WORDS_OF_A_VALUE || parent.task.is_some());
    if is_value && !has_listed_word(name, NAMES_OF_REMARKS) { Some(folded(name)) } else { None }
}
