//! Rewriting the box and the tags in front of a title.

use super::notes::{append_remark, retire_reasons};
use crate::dialects::tracker::TrackerCx;
use crate::dialects::tracker::item::{self, Claim};
use crate::model::{State, TaskIndex, edits};
use crate::syntax;
use crate::text::{Edit, Span};

/// Puts the marker of another state in place of an item's box, blocked tag and claim.
pub fn mark(cx: &TrackerCx, task: TaskIndex, marker: &str) -> Vec<Edit> {
    let mut edits = rewrite(cx, task, marker, &item::of(cx, task).claims);
    retire_reasons(cx, task, &mut edits);
    edits
}

/// Puts `marker` in place of an item's box and blocked tag, and removes `dropped_claims`.
pub fn rewrite(cx: &TrackerCx, task: TaskIndex, marker: &str, dropped_claims: &[Claim]) -> Vec<Edit> {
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
    keep_marker_words(cx, task, &mut edits);
    if let Some(remark) = blocked.and_then(|tag| tag.remark(cx.text)) {
        edits.push(append_remark(cx, task, &remark));
    }
    keep_claim_words(cx, task, dropped_claims, &mut edits);
    edits
}

fn replace_marker(cx: &TrackerCx, task: TaskIndex, marker: &str) -> Edit {
    let old_marker = cx.task(task).marker;
    if cx.text[cx.node(task).bullet()].ends_with(char::is_whitespace) {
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

/// Puts the words of a marker such as `[WIP: ask first]` behind the title, since the marker is about to go.
pub fn keep_marker_words(cx: &TrackerCx, task: TaskIndex, edits: &mut Vec<Edit>) {
    if let Some(claim) = item::claim_as_marker(cx, task) {
        keep_claim_words(cx, task, &[claim], edits);
    } else if cx.task(task).state == State::Unknown
        && let Some((_, words)) = cx.text[cx.task(task).marker].trim_end_matches(']').split_once(':')
        && !words.trim().is_empty()
    {
        edits.push(append_remark(cx, task, words.trim()));
    }
}

/// Puts the words of `claims` behind the title, since the claims are about to go.
pub fn keep_claim_words(cx: &TrackerCx, task: TaskIndex, claims: &[Claim], edits: &mut Vec<Edit>) {
    for words in claims.iter().filter_map(|claim| claim.remark(cx.text)) {
        edits.push(append_remark(cx, task, words));
    }
}

/// Removes a tag with the space before it, unless that would glue the title to the marker. Two words stay apart.
pub fn remove_tag(cx: &TrackerCx, tag: Span) -> Edit {
    let mut behind = &cx.text[tag.end..];
    while behind.starts_with("[CLAIMED:")
        && let Some((_, next_claim)) = syntax::marker(behind)
    {
        behind = &behind[next_claim.len()..];
    }
    if cx.text[..tag.start].ends_with(char::is_alphanumeric) && behind.starts_with(char::is_alphanumeric) {
        return Edit::replace(tag, " ");
    }
    let would_glue = behind.starts_with(char::is_alphanumeric)
        || (cx.text[..tag.start].ends_with("] ") && behind.starts_with(|c: char| !c.is_whitespace()));
    Edit::delete(if would_glue { tag } else { with_space_before(cx, tag) })
}

pub fn with_space_before(cx: &TrackerCx, tag: Span) -> Span {
    if cx.text[..tag.start].ends_with(' ') { Span::new(tag.start - 1, tag.end) } else { tag }
}

fn with_space_behind(cx: &TrackerCx, tag: Span) -> Span {
    if cx.text[tag.end..].starts_with(' ') { Span::new(tag.start, tag.end + 1) } else { tag }
}
