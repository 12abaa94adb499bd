//! Where one branch's work on a task may land on another task, or on words that it never saw.

use rustc_hash::FxHashMap;

use super::line::Parts;
use super::row::Row;
use super::units::{UnitIndex, Units};
use super::version::Version;
use super::{Side, Sides};
use crate::identity::{self, Digest};
use crate::model::{Parked, State, TaskIndex};
use crate::text::words::pattern;
use crate::text::{ListIndex, Span};

/// Whether a person must choose between the branches' versions of a line that all three have.
pub fn is_doubtful(units: &Units, unit: UnitIndex) -> bool {
    let rows = units.all[unit].rows;
    let (Some(base), Some(_), Some(_)) = (rows.base, rows.ours, rows.theirs) else { return false };
    let before = &units.versions.base.rows[base];
    if before.task.is_none() && before.marker.is_empty() {
        return false;
    }
    has_two_outcomes(units, unit)
        || Side::BRANCHES.into_iter().any(|side| is_misled_by(units, unit, side).unwrap_or(false))
}

/// Whether each branch gave it another of done, skipped and blocked, with a marker or in words.
fn has_two_outcomes(units: &Units, unit: UnitIndex) -> bool {
    let lines = units.lines(unit);
    let outcomes = Sides::from_fn(|side| outcome(&units.versions[side], units.row(unit, side)?));
    lines.ours != lines.theirs
        && outcomes.ours.is_some()
        && outcomes.theirs.is_some()
        && outcomes.agreed().is_none()
}

fn outcome(version: &Version, row: &Row) -> Option<State> {
    let cx = &version.cx;
    // A task that is a heading may have its state on a line below.
    let is_marker_of = |&task: &TaskIndex| !row.marker.is_empty() && cx.task(task).marker == row.marker;
    let state = match row.task.or(version.rows[row.parent].task.filter(is_marker_of)) {
        Some(task) if cx.task(task).parked.as_ref().is_some_and(|parked| parked.is_by_section) => row.state?,
        Some(task) => cx.written_state(task),
        None => match Parked::in_line(cx.text, Span::new(row.marker.end, row.line.end()), row.marker.end) {
            Some(_) if row.is_finished() => row.state?,
            Some(parked) if parked.kind.is_dropped() => State::Skipped,
            Some(_) => State::Blocked,
            None => row.state?,
        },
    };
    if matches!(state, State::Done | State::Skipped | State::Blocked) { Some(state) } else { None }
}

/// Whether the other branch worked on something that `side` may have made into something else.
fn is_misled_by(units: &Units, unit: UnitIndex, side: Side) -> Option<bool> {
    let other = side.opposite();
    let [base, own, others] = [Side::Base, side, other].map(|side| units.row(unit, side));
    let (base, own, others) = (base?, own?, others?);
    let is_unsure = units.all[unit].is_unsure[side] && !is_untouched(units, unit, side);
    let is_ticked = others.is_finished() && !base.is_finished();
    if is_ticked && !own.is_finished() && gives_up_in_words(units, unit, side) {
        return Some(true);
    }
    let have_same_change = own.line.text == others.line.text && own.line.text != base.line.text;
    if have_same_change || !(is_unsure || is_ticked) {
        return Some(false);
    }
    let [old_words, own_words, other_words] = [(Side::Base, base), (side, own), (other, others)]
        .map(|(side, row)| words(&units.versions[side], row));
    if own_words != old_words && own_words == other_words {
        return Some(false);
    }
    if is_unsure {
        return Some(
            is_ticked || work_on(&units.versions[other], others) != work_on(&units.versions.base, base),
        );
    }
    // An entry in Completed tells what was done, in words of its own.
    let is_logged = units.versions[side].is_filed_away(units.all[unit].rows[side]?);
    Some(!is_logged && !identity::keeps_every_word(&old_words, &own_words))
}

/// Whether a branch's new words on an item, or its new details, say that the work was not done.
fn gives_up_in_words(units: &Units, unit: UnitIndex, side: Side) -> bool {
    let giving_up = pattern!(
        r"(?x) ❌ | \b (SKIP | SKIPPED | BLOCKED | FAILED | WONTFIX) \b
          | (?i: [(\[:—–*-] \s* (skipped | blocked | abandoned | obsolete | cancell?ed | deferred | dropped | failed
                               | won'?t\ (do | fix) | not\ needed | n/a) [*\s]* ([)\]:—–.-] | $) )"
    );
    let count = |side: Side| {
        let lines =
            [unit].into_iter().chain(units.children(unit, side)).filter_map(|line| units.row(line, side));
        let own_lines = lines.enumerate().filter(|(position, row)| *position == 0 || row.marker.is_empty());
        own_lines.filter(|(_, row)| giving_up.is_match(row.line.text)).count()
    };
    count(side) > count(Side::Base)
}

/// Whether a branch left a line as it was. One that its parent has twice is known by the line above it, as in git.
fn is_untouched(units: &Units, unit: UnitIndex, side: Side) -> bool {
    let line = |side: Side| Some((units.row(unit, side)?.line.text, units.parent(unit, side)));
    let line_above = |side: Side| {
        let (rows, index) = (&units.versions[side].rows, units.all[unit].rows[side]?);
        if rows[index].blank_above.is_empty() { Some(rows[index.previous()?].line.text) } else { None }
    };
    let is_alone = |side: Side| {
        let Some(row) = units.row(unit, side) else { return false };
        let rows = &units.versions[side].rows;
        let namesakes = rows[row.parent].children.iter().filter(|&&sibling| rows[sibling].name == row.name);
        !row.has_namesake || namesakes.take(2).count() == 1
    };
    let parents_line = |side: Side| Some(units.row(units.parent(unit, side)?, side)?.line.text);
    let is_known =
        || is_alone(side) && is_alone(Side::Base) && parents_line(side) == parents_line(Side::Base);
    line(side) == line(Side::Base) && (line_above(side) == line_above(Side::Base) || is_known())
}

/// A task's title, or a criterion's line without its box.
fn words(version: &Version, row: &Row) -> String {
    match row.task {
        Some(task) => {
            let profile = version.cx.profile(task);
            let is_id = profile.code.is_some_and(|code| code.is_set_off);
            if is_id { profile.words() } else { profile.title }.to_owned()
        }
        None => Parts::of(version, row, |span| version.cx.text[span].to_owned()).words,
    }
}

/// A task's first two lines, and how many boxes below it are ticked. Git merges any other change with a new title.
fn work_on(version: &Version, row: &Row) -> (String, usize) {
    let following = version.rows[version.row_at(row.line.start)..].iter().skip(1);
    let mut below = following.take_while(|other| other.line.start < row.end).peekable();
    let end = match below.peek() {
        Some(second) => second.line.end(),
        None => row.line.end(),
    };
    let ticks = below.filter(|other| !other.marker.is_empty() && other.is_finished()).count();
    (version.without_id(row, &version.cx.text[row.line.start..end]), ticks)
}

/// A branch's finished tasks by their titles.
pub struct Finished(FxHashMap<Digest, TaskIndex>);

impl Finished {
    pub fn of(version: &Version) -> Self {
        let cx = &version.cx;
        let tasks = cx.plan.tasks.keys().filter(|&task| cx.task(task).state.is_finished());
        Self(tasks.map(|task| (cx.position(task).title, task)).collect())
    }

    /// Whether `side` removed a task only because it has that same task finished.
    pub fn has_original(&self, units: &Units, side: Side, removed: TaskIndex) -> bool {
        let base = &units.versions.base.cx;
        let Some(&finished) = self.0.get(&base.position(removed).title) else { return false };
        identity::is_copy(base.profile(removed), units.versions[side].cx.profile(finished))
    }
}
