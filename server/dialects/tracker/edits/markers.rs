//! Rewriting the box and the tags in front of a title.

use crate::dialects::tracker::TrackerCx;
use crate::dialects::tracker::item::{self, Claim};
use crate::model::{TaskIndex, edits};
use crate::text::{Edit, Span};

/// Puts `marker` in place of an item's box, blocked tag and claim. An empty one takes its space with it.
pub fn mark(cx: &TrackerCx, task: TaskIndex, marker: &str) -> Vec<Edit> {
    rewrite(cx, task, marker, &item::of(cx, task).claims)
}

pub fn mark_keeping_claim(cx: &TrackerCx, task: TaskIndex, marker: &str) -> Vec<Edit> {
    rewrite(cx, task, marker, &[])
}

fn rewrite(cx: &TrackerCx, task: TaskIndex, marker: &str, dropped_claims: &[Claim]) -> Vec<Edit> {
    let old_marker = cx.task(task).marker;
    let blocked = item::of(cx, task).blocked;
    let mut edits = Vec::new();
    if cx.text[old_marker] != *marker {
        edits.push(replace_marker(cx, task, marker));
    }
    if let Some(tag) = blocked
        && tag.span != old_marker
    {
        push_removal(cx, tag.span, &mut edits);
    }
    for claim in dropped_claims {
        push_removal(cx, claim.span, &mut edits);
    }
    if let Some(edit) = keep_remark(cx, task) {
        edits.push(edit);
    }
    if let Some(remark) = blocked.and_then(|tag| tag.remark(cx.text)) {
        edits.push(edits::append_remark(cx.task(task), &remark));
    }
    edits
}

fn replace_marker(cx: &TrackerCx, task: TaskIndex, marker: &str) -> Edit {
    let old_marker = cx.task(task).marker;
    if marker.is_empty() {
        Edit::delete(with_space_behind(cx, old_marker))
    } else if cx.text[cx.node(task).bullet()].ends_with(char::is_whitespace) {
        edits::replace_marker(cx.text, old_marker, marker)
    } else {
        edits::replace_marker(cx.text, old_marker, &format!(" {marker}"))
    }
}

fn push_removal(cx: &TrackerCx, tag: Span, edits: &mut Vec<Edit>) {
    let mut removal = remove_tag(cx, tag);
    // An earlier edit already took the space in front, so take the one behind.
    if edits.iter().any(|edit| edit.span.overlaps(removal.span)) {
        removal.span = with_space_behind(cx, tag);
    }
    edits.push(removal);
}

/// Keeps the words of a marker such as `[WIP: ask first]`. A claim in place of a box has none.
pub fn keep_remark(cx: &TrackerCx, task: TaskIndex) -> Option<Edit> {
    if Claim::read(cx.text, cx.task(task).marker).is_some() {
        return None;
    }
    edits::keep_remark(cx.text, cx.task(task))
}

/// Removes a tag with the space before it, unless that would glue the title to the marker.
pub fn remove_tag(cx: &TrackerCx, tag: Span) -> Edit {
    let would_glue =
        cx.text[..tag.start].ends_with("] ") && cx.text[tag.end..].starts_with(|c: char| !c.is_whitespace());
    Edit::delete(if would_glue { tag } else { with_space_before(cx, tag) })
}

pub fn with_space_before(cx: &TrackerCx, tag: Span) -> Span {
    if cx.text[..tag.start].ends_with(' ') { Span::new(tag.start - 1, tag.end) } else { tag }
}

fn with_space_behind(cx: &TrackerCx, tag: Span) -> Span {
    if cx.text[tag.end..].starts_with(' ') { Span::new(tag.start, tag.end + 1) } else { tag }
}
