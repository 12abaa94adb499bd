//! Moving an unfinished item to another section.

use super::relocation::{Destination, move_item};
use crate::dialects::tracker::section::{self, MAIN_LEVEL, Purpose};
use crate::dialects::tracker::{TrackerCx, item};
use crate::model::{Action, ActionId, GroupIndex, TaskIndex};
use crate::text::words::excerpt;

/// More would make the menu a table of contents.
const MOST_USUAL_SECTIONS: usize = 6;

/// To the first main sections whose headings say what they are for, and to Hold.
pub fn usual(cx: &TrackerCx, task: TaskIndex) -> Vec<Action> {
    let mut actions = Vec::new();
    if require_movable(cx, task).is_err() {
        return actions;
    }
    // For an open item, Set priority already names the ranked sections.
    let ranks_are_offered = !cx.data.schema && item::of(cx, task).blocked.is_none();
    for group in targets(cx, task) {
        let section = section::all(cx)[group];
        let is_telling = cx.data.schema || section.names_rank || section.names_purpose;
        let is_offered = ranks_are_offered && section.names_rank;
        let has_room = actions.len() < MOST_USUAL_SECTIONS || section.purpose == Purpose::Hold;
        if section.level == MAIN_LEVEL && is_telling && !is_offered && has_room {
            actions.extend(to_section(cx, task, group).ok());
        }
    }
    if cx.data.schema && lacks_hold(cx) {
        actions.extend(to_new_hold(cx, task).ok());
    }
    actions
}

fn require_movable(cx: &TrackerCx, task: TaskIndex) -> Result<(), String> {
    let state = cx.task(task).state;
    let obstacle = if item::of(cx, task).is_repeat {
        "recurs, and stays where it is".to_owned()
    } else if state.is_finished() {
        format!("is {}; reopen it first", state.name())
    } else if cx.node(task).depth > 0 {
        "is a sub-item, and moves with its parent".to_owned()
    } else if item::is_draft(cx, task) {
        "is a draft; promote it first".to_owned()
    } else if !holds_unfinished_work(section::of(cx, task).purpose) {
        "is not among the open work".to_owned()
    } else {
        return Ok(());
    };
    Err(format!("{} {obstacle}", cx.name(task)))
}

fn holds_unfinished_work(purpose: Purpose) -> bool {
    purpose.is_active() || purpose == Purpose::Hold
}

fn targets(cx: &TrackerCx, task: TaskIndex) -> Vec<GroupIndex> {
    let mut groups = Vec::new();
    for (group, section) in section::all(cx).iter_enumerated() {
        let is_own = cx.task(task).group == Some(group);
        let has_name = !section::name(cx, group).is_empty();
        if !is_own && has_name && !section.is_title() && holds_unfinished_work(section.purpose) {
            groups.push(group);
        }
    }
    groups
}

fn lacks_hold(cx: &TrackerCx) -> bool {
    section::find(cx, Purpose::Hold).is_none()
}

fn to_new_hold(cx: &TrackerCx, task: TaskIndex) -> Result<Action, String> {
    action(cx, task, Purpose::Hold.heading().to_owned(), Destination::Purpose(Purpose::Hold))
}

/// Sections of one name are told apart by their lines.
fn to_section(cx: &TrackerCx, task: TaskIndex, group: GroupIndex) -> Result<Action, String> {
    let name = excerpt(section::name(cx, group));
    let is_namesake = |other| other != group && excerpt(section::name(cx, other)) == name;
    let label = if section::all(cx).keys().any(is_namesake) {
        format!("{name} on line {}", cx.line(cx.plan.groups[group].span.start))
    } else {
        name
    };
    action(cx, task, label, Destination::Section(group))
}

fn action(cx: &TrackerCx, task: TaskIndex, label: String, to: Destination) -> Result<Action, String> {
    let action = Action::new(format!("Move to {label}"), move_item(cx, task, Vec::new(), to)?);
    Ok(Action { task: Some(task), ..action.with_id(ActionId::Move).with_argument(label) })
}
