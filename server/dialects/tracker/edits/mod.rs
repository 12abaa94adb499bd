//! A tracker's edits. None of them changes the file's style.

pub mod add;
pub mod claim;
pub mod completion;
mod offers;
pub mod priority;
pub mod relocation;

pub use offers::actions;
pub use relocation::is_placeholder;

use super::item;
use super::section::{self, Purpose};
use crate::dialects::tracker::TrackerCx;
use crate::model::edits::append_children;
use crate::model::{Outcome, State, Verb};
use crate::text::{Edit, Span, SpanOf};

pub fn apply(cx: &TrackerCx, task: usize, verb: &Verb) -> Outcome {
    if cx.data.schema && section::of(cx, task).purpose == Purpose::Notes {
        return Err(format!("{} is in Notes, which planls never edits", cx.name(task)));
    }
    if item::of(cx, task).is_repeat {
        return match verb {
            Verb::Done { .. } => Ok(vec![super::repeat::stamp(cx, task)]),
            _ => Err(format!("{} recurs; `done` stamps its last run", cx.name(task))),
        };
    }
    let state = cx.task(task).state;
    match verb {
        Verb::Done { all, placement } => completion::done(cx, task, *all, *placement),
        Verb::Release => claim::release(cx, task),
        Verb::Reopen => priority::reopen(cx, task),
        Verb::Skip { .. } if state == State::Skipped => Ok(Vec::new()),
        _ if state.is_finished() => {
            Err(format!("{} is already {}; reopen it first", cx.name(task), state.name()))
        }
        Verb::Claim { take_from } => claim::claim(cx, task, take_from.as_deref()),
        Verb::Priority(priority) => priority::set(cx, task, *priority),
        Verb::Block { note, priority, waits_on } => {
            let edits = priority::block(cx, task, *priority, *waits_on)?;
            Ok(edits
                .into_iter()
                .chain(note.as_deref().and_then(|note| add_note(cx, task, "Blocked", note)))
                .collect())
        }
        Verb::Skip { note } => {
            Ok(mark(cx, task, "[-]", false).into_iter().chain(add_note(cx, task, "Skipped", note)).collect())
        }
        _ => Err(cx.unsupported(verb)),
    }
}

/// Text from an argument, made one line that opens none of a tracker's tags.
fn escape(argument: &str) -> String {
    crate::model::edits::escape_argument(argument, &["[CLAIMED", "[BLOCKED", "[REPEAT"])
}

/// Puts `marker` in place of an item's box and blocked tag. An empty one takes its space with it.
pub fn mark(cx: &TrackerCx, task: usize, marker: &str, keeps_claim: bool) -> Vec<Edit> {
    let (own, item) = (cx.task(task).marker, item::of(cx, task));
    let mut edits = Vec::new();
    if cx.text[own] != *marker {
        let bullet = cx.node(task).bullet();
        let before =
            if cx.text[bullet].ends_with(char::is_whitespace) || marker.is_empty() { "" } else { " " };
        let span = if marker.is_empty() {
            Span::new(own.start, own.end + usize::from(cx.text[own.end..].starts_with(' ')))
        } else {
            own
        };
        edits.push(crate::model::edits::replace_marker(cx.text, span, &format!("{before}{marker}")));
    }
    let second_tag = item.blocked.map(|tag| tag.span).filter(|tag| *tag != own);
    let claims = item.claims.iter().map(|claim| claim.span).filter(|_| !keeps_claim);
    for tag in second_tag.into_iter().chain(claims) {
        let mut removal = remove_tag(cx, tag);
        // The marker's edit already took the space in front, so take the one behind.
        if edits.iter().any(|edit| edit.span.end > removal.span.start && edit.span.start < removal.span.end) {
            removal.span = Span::new(tag.start, tag.end + usize::from(cx.text[tag.end..].starts_with(' ')));
        }
        edits.push(removal);
    }
    edits.extend(keep_remark(cx, task));
    let remark = item.blocked.and_then(|tag| tag.remark(cx.text));
    edits.extend(remark.map(|remark| crate::model::edits::append_remark(cx.task(task), &remark)));
    edits
}

/// A claim in place of a box has no remark.
fn keep_remark(cx: &TrackerCx, task: usize) -> Option<Edit> {
    let task = cx.task(task);
    crate::model::edits::keep_remark(cx.text, task)
        .filter(|_| item::Claim::read(cx.text, task.marker).is_none())
}

/// Removes a tag with the space before it, unless that would glue the title to the marker.
pub fn remove_tag(cx: &TrackerCx, tag: Span) -> Edit {
    let glues =
        cx.text[..tag.start].ends_with("] ") && cx.text[tag.end..].starts_with(|c: char| !c.is_whitespace());
    if glues { Edit::delete(tag) } else { undo_tag(cx, tag) }
}

/// The inverse of inserting a tag.
fn undo_tag(cx: &TrackerCx, tag: Span) -> Edit {
    Edit::delete(Span::new(tag.start - usize::from(cx.text[..tag.start].ends_with(' ')), tag.end))
}

pub fn remove_own_note(cx: &TrackerCx, task: usize) -> Option<Edit> {
    let node = cx.node(task);
    let note =
        [node.wrapped_text(), node.text()].into_iter().find_map(|line| item::own_note(&cx.text[line]))?;
    Some(Edit::delete(cx.text.span_of(note)))
}

pub fn add_note(cx: &TrackerCx, task: usize, name: &str, note: &str) -> Option<Edit> {
    let line = field(cx, name, &escape(note));
    (!note.trim().is_empty() && !cx.text[cx.task(task).span].contains(&line))
        .then(|| append_children(cx, task, &[line]))
}

/// Bold names belong to the schema.
fn field(cx: &TrackerCx, name: &str, value: &str) -> String {
    if cx.data.schema { format!("**{name}**: {value}") } else { format!("{name}: {value}") }
}
