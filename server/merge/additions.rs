//! Gives each added row a unit: one for both branches where they added the same thing.
//!
//! Equal words are not enough for that. `Run the tests` means something else behind each piece of work.

use rustc_hash::{FxHashMap, FxHashSet};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::line::Parts;
use super::row::{Content, RowIndex, Shape};
use super::units::{UnitIndex, Units};
use super::version::Version;
use super::{Side, Sides, rivals};

/// So many long lines in common show that two runs are copies of one text, however they start.
const LINES_OF_A_COPY: usize = 3;
const LONG_LINE_BYTES: usize = 24;

/// A row that ours added, and the row of theirs that says the same or gives the same key a value.
pub type Twins = (RowIndex, RowIndex);

/// `added` are the rows of each branch that have no row in the base.
pub fn gather(units: &mut Units, added: &Sides<Vec<RowIndex>>) {
    for side in Side::BRANCHES {
        for &row in &added[side] {
            units.add(side, row);
        }
    }
    if added.ours.is_empty() || added.theirs.is_empty() {
        return mark_echoes(units, added);
    }
    join_tasks_filed_away(units, added);
    // A parent comes before its children, so it is known by then whether both branches have it.
    for row in units.versions.theirs.rows.keys() {
        let parent = units.of_row.theirs[row];
        if !units.versions.theirs.rows[row].children.is_empty() && units.all[parent].rows.ours.is_some() {
            join_children(units, parent);
        }
    }
    for &row in &added.ours {
        join_rulers_above(units, units.of_row.ours[row]);
    }
    units.drop_empty();
    mark_echoes(units, added);
}

/// What two added rows must share to be one.
pub fn wording(version: &Version, index: RowIndex) -> String {
    let row = &version.rows[index];
    if row.has_counter {
        format!("{} {:?}", row.name, row.shape)
    } else if row.shape == Shape::Block && row.content != Content::FrontMatter {
        version.whole_text(index).to_owned()
    } else if row.is_item() {
        Parts::of(version, row, |span| version.cx.text[span].to_owned()).words
    } else {
        row.line.text.trim_end().to_owned()
    }
}

/// Both branches may have a new task from one commit, and one of them may since have moved it to Completed.
fn join_tasks_filed_away(units: &mut Units, added: &Sides<Vec<RowIndex>>) {
    let versions = &units.versions;
    let can_move = |side: Side, row: RowIndex| {
        let version = &versions[side];
        version.is_top_task(row) && version.is_telling(row)
    };
    let mut ours = FxHashMap::default();
    for &row in added.ours.iter().filter(|&&row| can_move(Side::Ours, row)) {
        ours.insert(wording(&versions.ours, row), row);
    }
    let mut twins = Vec::new();
    for &row in added.theirs.iter().filter(|&&row| can_move(Side::Theirs, row)) {
        if let Some(&our_row) = ours.get(&wording(&versions.theirs, row))
            && (versions.ours.is_filed_away(our_row) || versions.theirs.is_filed_away(row))
        {
            twins.push((our_row, row));
        }
    }
    units.join_twins(twins);
}

/// What both branches added at one place among a parent's children.
pub type Runs = Sides<Vec<RowIndex>>;

fn join_children(units: &mut Units, parent: UnitIndex) {
    let places = places(units, parent);
    for runs in &places {
        units.join_twins(common_lines(&units.versions, runs));
    }
    units.join_twins(common_headings(units, &places));
    rivals::contest(units, &places);
}

fn places(units: &Units, parent: UnitIndex) -> Vec<Runs> {
    let mut places: Vec<Runs> = Vec::new();
    let mut positions = FxHashMap::default();
    for side in Side::BRANCHES {
        let mut anchor = None;
        for &row in units.row(parent, side).map_or(&[][..], |parent| &parent.children) {
            let unit = units.of_row[side][row];
            if units.parent(unit, side.opposite()) == Some(parent) {
                anchor = Some(unit);
            } else if units.is_added_only_by(unit, side) && units.heading_below_ruler(unit, side).is_none() {
                let position = *positions.entry(anchor).or_insert(places.len());
                if position == places.len() {
                    places.push(Runs::default());
                }
                places[position][side].push(row);
            }
        }
    }
    places
}

/// The lines that two runs share because they come from one text, as after a cherry-pick or a squash.
fn common_lines(versions: &Sides<Version>, runs: &Runs) -> Vec<Twins> {
    if runs.ours.is_empty() || runs.theirs.is_empty() {
        return Vec::new();
    }
    let [ours, theirs] = Side::BRANCHES
        .map(|side| runs[side].iter().map(|&row| wording(&versions[side], row)).collect::<Vec<String>>());
    let mut equal = Vec::new();
    for step in capture_diff_slices(Algorithm::Myers, &ours, &theirs) {
        if step.tag() == DiffTag::Equal {
            equal.extend(step.old_range().zip(step.new_range()));
        }
    }
    let row = |position: usize| &versions.ours.rows[runs.ours[position]];
    let is_telling = |position: usize| versions.ours.is_telling(runs.ours[position]);
    let is_long =
        |&&(position, _): &&(usize, usize)| ours[position].len() >= LONG_LINE_BYTES && is_telling(position);
    let are_copies = ours.iter().zip(&theirs).all(|(ours, theirs)| ours == theirs)
        || (ours[0] == theirs[0] && (is_telling(0) || row(0).content == Content::FrontMatter))
        || (equal.len() == ours.len().min(theirs.len())
            && equal.iter().any(|&(position, _)| is_telling(position)))
        || equal.iter().filter(is_long).count() >= LINES_OF_A_COPY;

    let mut twins = Vec::new();
    let mut next = (0, 0);
    for &(our_position, their_position) in &equal {
        let pair = (runs.ours[our_position], runs.theirs[their_position]);
        let goes_on = (our_position, their_position) == next && !have_other_parts(versions, pair);
        let ends_front_matter =
            row(our_position).content == Content::FrontMatter && ours[our_position] == "---";
        let is_same = ends_front_matter || (are_copies && (goes_on || is_telling(our_position)));
        let is_one_finished = row(our_position).is_finished() != versions.theirs.rows[pair.1].is_finished();
        let are_two_tasks = is_one_finished && have_other_parts(versions, pair);
        if is_same && !are_two_tasks && !are_two_entries(versions, pair) {
            twins.push(pair);
            next = (our_position + 1, their_position + 1);
        }
    }
    twins
}

/// Whether both rows have children, and those start differently.
fn have_other_parts(versions: &Sides<Version>, (ours, theirs): Twins) -> bool {
    match (versions.ours.rows[ours].children.first(), versions.theirs.rows[theirs].children.first()) {
        (Some(&ours), Some(&theirs)) => wording(&versions.ours, ours) != wording(&versions.theirs, theirs),
        _ => false,
    }
}

/// A ruler, a heading and some text are an entry of a log, whatever the heading says.
fn are_two_entries(versions: &Sides<Version>, pair: Twins) -> bool {
    let is_entry = |version: &Version, row: RowIndex| {
        let heading = &version.rows[row];
        heading.is_heading() && heading.counts.total() == 0 && version.ruler_above(row).is_some()
    };
    is_entry(&versions.ours, pair.0) && is_entry(&versions.theirs, pair.1) && have_other_parts(versions, pair)
}

/// A section such as Notes or Completed is needed once. One with new work in it belongs to the lines before it.
fn common_headings(units: &Units, places: &[Runs]) -> Vec<Twins> {
    let can_be_shared = |side: Side, row: RowIndex| {
        let version = &units.versions[side];
        let is_new_work = |&child: &RowIndex| {
            let is_new = units.all[units.of_row[side][child]].rows.base.is_none();
            is_new && version.rows[child].task.is_some() && !version.is_filed_away(child)
        };
        units.is_added_only_by(units.of_row[side][row], side)
            && version.rows[row].is_section()
            && !version.rows[row].children.iter().any(is_new_work)
    };
    let mut ours = FxHashMap::default();
    for &row in places.iter().flat_map(|runs| &runs.ours).filter(|&&row| can_be_shared(Side::Ours, row)) {
        ours.entry(wording(&units.versions.ours, row)).or_insert(row);
    }
    let mut twins = Vec::new();
    for &row in places.iter().flat_map(|runs| &runs.theirs).filter(|&&row| can_be_shared(Side::Theirs, row)) {
        if let Some(our_row) = ours.remove(&wording(&units.versions.theirs, row))
            && !are_two_entries(&units.versions, (our_row, row))
        {
            twins.push((our_row, row));
        }
    }
    twins
}

/// A heading that is added once needs only one of the rulers above it.
fn join_rulers_above(units: &mut Units, heading: UnitIndex) {
    let rulers = Side::BRANCHES.map(|side| {
        let ruler = units.versions[side].ruler_above(units.all[heading].rows[side]?)?;
        if units.is_added_only_by(units.of_row[side][ruler], side) { Some(ruler) } else { None }
    });
    if let [Some(ours), Some(theirs)] = rulers {
        units.join_twins(vec![(ours, theirs)]);
    }
}

/// One branch may move a task to Completed, where the other puts a copy of it.
fn mark_echoes(units: &mut Units, added: &Sides<Vec<RowIndex>>) {
    for side in Side::BRANCHES {
        let other = &units.versions[side.opposite()];
        let mut moved = FxHashSet::default();
        for &row in &other.row_of_task {
            let unit = units.of_row[side.opposite()][row];
            let parent = units.parent(unit, side.opposite());
            if units.all[unit].rows.base.is_some()
                && parent != units.parent(unit, side)
                && other.is_telling(row)
            {
                moved.insert((parent, other.whole_text(row)));
            }
        }
        for &row in &added[side] {
            let unit = units.of_row[side][row];
            let Some(parent) = units.parent(unit, side) else { continue };
            let is_copy = units.is_added_only_by(unit, side)
                && moved.contains(&(Some(parent), units.versions[side].whole_text(row)));
            units.all[unit].is_echo = is_copy || units.all[parent].is_echo;
        }
    }
}
