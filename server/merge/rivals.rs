//! Additions of the two branches that can't both stand.

use super::additions::{Runs, Twins, wording};
use super::row::{Content, RowIndex};
use super::units::{UnitIndex, Units};
use super::{Side, keys};
use crate::identity::{self, Likeness, Profile};
use crate::model::TaskIndex;
use crate::text::ListIndex;

/// `places` are all under one parent.
pub fn contest(units: &mut Units, places: &[Runs]) {
    let mut rivals = keys::set_twice(units, places);
    rivals.extend(tasks_added_twice(units, places));
    for (ours, theirs) in rivals {
        units.join_twins(vec![(ours, theirs)]);
        let lines = [&units.versions.ours.rows[ours], &units.versions.theirs.rows[theirs]];
        units.all[units.of_row.ours[ours]].is_contested = lines[0].line.text != lines[1].line.text;
    }
    for runs in places {
        contest_code(units, runs);
    }
}

/// The tasks that both added, in other words at one place, or under one id at any.
fn tasks_added_twice(units: &Units, places: &[Runs]) -> Vec<Twins> {
    let [ours, theirs] = Side::BRANCHES.map(|side| new_tasks(units, places, side));
    if ours.is_empty() || theirs.is_empty() {
        return Vec::new();
    }
    let profiles =
        [&ours, &theirs].map(|tasks| tasks.iter().map(|task| task.profile.clone()).collect::<Vec<Profile>>());
    let pairs = identity::pair::<TaskIndex>(&profiles[0], &profiles[1]).at_least(Likeness::Reworded);
    let mut twins = Vec::new();
    for (own, successor) in ours.iter().zip(pairs.successors) {
        let Some(other) = successor.map(|position| &theirs[position.position()]) else { continue };
        // Equal words at one place have been judged by the lines around them.
        let is_reworded =
            wording(&units.versions.ours, own.row) != wording(&units.versions.theirs, other.row);
        let is_twin = if own.place == other.place { is_reworded } else { own.profile.id().is_some() };
        if is_twin && own.profile.id() == other.profile.id() {
            twins.push((own.row, other.row));
        }
    }
    twins
}

struct NewTask<'a> {
    row: RowIndex,
    place: usize,
    profile: Profile<'a>,
}

fn new_tasks<'a>(units: &Units<'a>, places: &[Runs], side: Side) -> Vec<NewTask<'a>> {
    let version = &units.versions[side];
    let mut tasks = Vec::new();
    for (place, runs) in places.iter().enumerate() {
        for &row in &runs[side] {
            if let Some(task) = version.rows[row].task
                && units.is_added_only_by(units.of_row[side][row], side)
                && version.is_telling(row)
            {
                tasks.push(NewTask { row, place, profile: version.cx.profile(task) });
            }
        }
    }
    tasks
}

/// Nothing tells in which order two pieces of code belong, or whether they work together.
fn contest_code(units: &mut Units, runs: &Runs) {
    let own_code = Side::BRANCHES.map(|side| {
        let code = runs[side].iter().filter(|&&row| units.versions[side].rows[row].content == Content::Code);
        let code = code.map(|&row| units.of_row[side][row]);
        code.filter(|&unit| units.is_added_only_by(unit, side)).collect::<Vec<UnitIndex>>()
    });
    if own_code.iter().all(|code| !code.is_empty()) {
        for unit in own_code.concat() {
            units.all[unit].is_contested = true;
        }
    }
}
