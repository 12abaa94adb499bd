//! Moving an unfinished item to another section.

use rustc_hash::FxHashMap;

use super::relocation::{Destination, move_item};
use crate::dialects::tracker::section::{self, MAIN_LEVEL, Purpose};
use crate::dialects::tracker::{TrackerCx, item};
use crate::model::{Action, GroupIndex, Outcome, TaskIndex, Verb};
use crate::text::words::excerpt;

/// More sections than this would make the menu a table of contents.
const MOST_USUAL_SECTIONS: usize = 6;
/// Each move is worked out for the list.
const MOST_SECTIONS: usize = 200;

/// A section that an item can go to.
struct MoveTarget {
    group: GroupIndex,
    /// No other section has this label.
    label: String,
}

/// Without a section the item goes to Hold, which is made where there is none.
pub fn apply(cx: &TrackerCx, task: TaskIndex, section: Option<GroupIndex>) -> Outcome {
    require_movable(cx, task)?;
    let destination = match section {
        Some(group) => Destination::Section(group),
        None => Destination::Purpose(Purpose::Hold),
    };
    move_item(cx, task, Vec::new(), destination)
}

/// The moves to every section for unfinished work, and to Hold even where there is none yet.
pub fn all(cx: &TrackerCx, task: TaskIndex) -> Vec<Action> {
    let mut actions = Vec::new();
    for target in targets(cx, task) {
        actions.push(action(task, &target.label, Some(target.group)));
    }
    actions.extend(to_new_hold(cx, task));
    actions
}

/// The moves to the first main sections whose headings say what they are for, and to Hold.
pub fn usual(cx: &TrackerCx, task: TaskIndex) -> Vec<Action> {
    let mut actions = Vec::new();
    if require_movable(cx, task).is_err() {
        return actions;
    }
    // For an open item, Set priority already names the ranked sections.
    let ranks_are_offered = !cx.data.schema && item::of(cx, task).blocked.is_none();
    for MoveTarget { group, label } in targets(cx, task) {
        let section = section::all(cx)[group];
        let is_telling = cx.data.schema || section.names_rank || section.names_purpose;
        let is_offered = ranks_are_offered && section.names_rank;
        let has_room = actions.len() < MOST_USUAL_SECTIONS || section.purpose == Purpose::Hold;
        if section.level == MAIN_LEVEL && is_telling && !is_offered && has_room {
            actions.push(action(task, &label, Some(group)));
        }
    }
    if cx.data.schema {
        actions.extend(to_new_hold(cx, task));
    }
    actions
}

fn require_movable(cx: &TrackerCx, task: TaskIndex) -> Result<(), String> {
    let state = cx.task(task).state;
    let obstacle = if item::of(cx, task).is_repeat {
        "is a recurring item, so it can't be moved".to_owned()
    } else if state.is_finished() {
        format!("is {}; reopen it first", state.name())
    } else if cx.node(task).depth > 0 {
        "is a sub-item, so it moves only with its parent".to_owned()
    } else if item::is_draft(cx, task) {
        "is only a draft; first make it a normal item with `planls reopen`".to_owned()
    } else if !section::of(cx, task).purpose.holds_unfinished_work() {
        "is not in a section for open work".to_owned()
    } else {
        return Ok(());
    };
    Err(format!("{} {obstacle}", cx.name(task)))
}

/// Sections of one name are told apart by the heading above, or else by a number.
fn targets(cx: &TrackerCx, task: TaskIndex) -> Vec<MoveTarget> {
    let mut groups = Vec::new();
    let mut namesakes: FxHashMap<&str, usize> = FxHashMap::default();
    for (group, section) in section::all(cx).iter_enumerated() {
        let name = section::name(cx, group);
        let takes_items = !name.is_empty() && !section.is_title() && section.purpose.holds_unfinished_work();
        if takes_items && groups.len() < MOST_SECTIONS {
            groups.push(group);
            *namesakes.entry(name).or_default() += 1;
        }
    }
    let mut targets = Vec::new();
    let mut uses: FxHashMap<String, usize> = FxHashMap::default();
    for group in groups {
        let mut label = excerpt(section::name(cx, group));
        if namesakes[section::name(cx, group)] > 1
            && let Some(above) = heading_above(cx, group)
        {
            label += &format!(" ({})", excerpt(section::name(cx, above)));
        }
        let count = uses.entry(label.clone()).or_default();
        *count += 1;
        if *count > 1 {
            label += &format!(" ({count})");
        }
        if cx.task(task).group != Some(group) {
            targets.push(MoveTarget { group, label });
        }
    }
    targets
}

fn heading_above(cx: &TrackerCx, group: GroupIndex) -> Option<GroupIndex> {
    let sections = section::all(cx);
    if sections[group].level <= MAIN_LEVEL {
        return None;
    }
    sections[..group].rposition(|above| above.level < sections[group].level)
}

fn to_new_hold(cx: &TrackerCx, task: TaskIndex) -> Option<Action> {
    let lacks_hold = section::find(cx, Purpose::Hold).is_none();
    if lacks_hold { Some(action(task, Purpose::Hold.heading(), None)) } else { None }
}

fn action(task: TaskIndex, label: &str, section: Option<GroupIndex>) -> Action {
    Action::of_verb(format!("Move to {label}"), task, Verb::Move(section)).with_argument(label)
}
