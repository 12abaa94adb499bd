//! Where moved and new items go.

use typed_index_collections::{TiSlice, TiVec};

use super::block::place_behind;
use crate::dialects::tracker::TrackerCx;
use crate::dialects::tracker::item::DEFAULT_PRIORITY;
use crate::dialects::tracker::section::{self, MAIN_LEVEL, Purpose, Section};
use crate::model::{GroupIndex, edits};
use crate::syntax::{Kind, Node};
use crate::text::words::{has_listed_word, is_word};

#[derive(Clone, Copy, Debug)]
pub enum Destination {
    /// Behind the last item of this section.
    Section(GroupIndex),
    /// The section with this purpose, which is created if missing.
    Purpose(Purpose),
    /// The start of a line, or the end of the text.
    Offset(usize),
}

/// Where new and reopened work goes. A `ralph` file gets no Progress heading, which would change its style.
pub fn work_section(cx: &TrackerCx) -> Destination {
    let open = open_sections(cx);
    let existing = priority_tasks(cx)
        .or_else(|| section::find(cx, Purpose::Progress))
        .or_else(|| section_nearest_default_rank(cx, &open))
        .or_else(|| last_section_in_use(cx, &open));
    if let Some(group) = existing {
        return Destination::Section(group);
    }
    if cx.data.schema {
        return Destination::Purpose(Purpose::Progress);
    }
    if let Some(last) = cx.plan.tasks.rposition(|task| task.group.is_none() && task.parent.is_none()) {
        return Destination::Offset(place_behind(cx, last));
    }
    // The title comes last, since an empty section such as `## To do` is the better place.
    let first_section = open
        .keys()
        .find(|&group| open[group] && !section::all(cx)[group].is_title() && is_for_tasks(cx, group));
    if let Some(group) = first_section.or(open.position(|&is_open| is_open)) {
        return Destination::Section(group);
    }
    match cx.plan.groups.first() {
        Some(first) => Destination::Offset(first.span.start),
        None => Destination::Offset(cx.text.len()),
    }
}

/// The schema's own script adds to this section.
fn priority_tasks(cx: &TrackerCx) -> Option<GroupIndex> {
    let is_it = |group: GroupIndex| {
        section::all(cx)[group].level == MAIN_LEVEL && is_word(section::name(cx, group), "priority tasks")
    };
    section::all(cx).keys().find(|&group| cx.data.schema && is_it(group))
}

/// Whether each section takes new work.
fn open_sections(cx: &TrackerCx) -> TiVec<GroupIndex, bool> {
    let closed = edits::starts_of_closed_sections(cx);
    let groups = cx.plan.groups.iter().zip(section::all(cx));
    groups
        .map(|(group, section)| {
            section.purpose == Purpose::Work && closed.binary_search(&group.span.start).is_err()
        })
        .collect()
}

fn section_nearest_default_rank(cx: &TrackerCx, open: &TiSlice<GroupIndex, bool>) -> Option<GroupIndex> {
    let sections = section::all(cx).iter_enumerated();
    let ranked = sections.filter(|&(group, section)| section.names_rank && open[group]);
    let distance = |section: &Section| section.rank.unwrap_or(DEFAULT_PRIORITY).abs_diff(DEFAULT_PRIORITY);
    let (group, _) = ranked.min_by_key(|(_, section)| distance(section))?;
    Some(group)
}

fn is_for_tasks(cx: &TrackerCx, group: GroupIndex) -> bool {
    has_listed_word(section::name(cx, group), "todo do tasks backlog open next current remaining")
}

/// The last work section with an unfinished item, or else the last with any item.
fn last_section_in_use(cx: &TrackerCx, open: &TiSlice<GroupIndex, bool>) -> Option<GroupIndex> {
    let mut last_with_an_item = None;
    for task in cx.plan.tasks.iter().rev() {
        let Some(group) = task.group else { continue };
        if !open[group] || task.parked.as_ref().is_some_and(|parked| parked.is_by_section) {
            continue;
        }
        if task.holds_open() {
            return Some(group);
        }
        last_with_an_item = last_with_an_item.or(Some(group));
    }
    last_with_an_item
}

/// Where a section's own text ends. What stands behind a ruler is a footer.
pub fn end_of_content(cx: &TrackerCx, group: GroupIndex) -> usize {
    let mut end = 0;
    for node in section::nodes(cx, group).iter().filter(|node| node.depth == 0) {
        if is_ruler(cx, node) {
            break;
        }
        end = end.max(node.span().end);
    }
    end
}

fn is_ruler(cx: &TrackerCx, node: &Node) -> bool {
    node.kind == Kind::Prose && !cx.text[node.span()].contains(char::is_alphanumeric)
}

/// Progress goes at the top, the others above REPEAT, and all but Completed above Completed too.
pub fn start_of_new_section(cx: &TrackerCx, purpose: Purpose) -> usize {
    let belongs_below = |other: &Section| match purpose {
        Purpose::Progress => !other.is_title(),
        Purpose::Completed => other.purpose == Purpose::Repeat,
        _ => matches!(other.purpose, Purpose::Repeat | Purpose::Completed),
    };
    match section::all(cx).position(belongs_below) {
        Some(group) => cx.plan.groups[group].span.start,
        None => cx.text.len(),
    }
}
