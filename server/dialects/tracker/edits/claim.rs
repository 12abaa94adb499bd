//! Claiming and releasing.

use super::markers::{keep_claim_words, keep_marker_words, remove_tag, with_space_before};
use crate::dialects::tracker::TrackerCx;
use crate::dialects::tracker::item::{self, Lease};
use crate::model::{Outcome, State, TaskIndex};
use crate::syntax;
use crate::text::words::{folded, quoted};
use crate::text::{Edit, Span};

/// Claims, refreshes or takes over.
pub fn claim(cx: &TrackerCx, task: TaskIndex) -> Outcome {
    if !item::can_hold_claim(cx, task) {
        let name = cx.name(task);
        return Err(format!("{name} waits on someone else; unblock it before you claim it"));
    }
    refuse_rivals(cx, task)?;

    let marker = cx.task(task).marker;
    let item = item::of(cx, task);
    let mut edits = Vec::new();
    for extra in item.claims.iter().skip(1) {
        edits.push(remove_tag(cx, extra.span));
    }
    if cx.task(task).state == State::Unknown {
        edits.push(Edit::replace(marker, "[ ]"));
        keep_marker_words(cx, task, &mut edits);
    }
    keep_claim_words(cx, task, &item.claims, &mut edits);
    let tag = item::claim_tag(cx);
    match item.claims.first() {
        Some(old) if cx.text[old.span] == tag => {}
        Some(old) => edits.push(Edit::replace(old.span, tag)),
        None => {
            let last_tag = item.blocked.map_or(marker, |blocked| blocked.span);
            edits.push(Edit::insert(last_tag.end, format!(" {tag}")));
        }
    }
    Ok(edits)
}

/// A claim covers the items above and below its own.
fn refuse_rivals(cx: &TrackerCx, task: TaskIndex) -> Result<(), String> {
    let take_from = cx.facts.take_from;
    let is_rival =
        |lease: &Lease| lease.is_fresh(cx) && lease.owner != cx.facts.owner && Some(lease.owner) != take_from;
    for relative in cx.plan.relatives(task) {
        let in_place_of_box =
            item::claim_as_marker(cx, relative).and_then(|tag| Lease::of(cx, cx.text, &tag));
        if let Some(lease) = item::leases(cx, relative).chain(in_place_of_box).find(is_rival) {
            return Err(format!("{} is {}", cx.name(relative), lease.describe(cx)));
        }
        if let Some(words) = item::claim_in_words(cx, relative)
            && !is_named(take_from, words)
            && words != format!("CLAIMED:{}", cx.facts.owner)
        {
            let advice = cx.advice("name them with --take-from", "release the claim first");
            let (name, words) = (cx.name(relative), quoted(words));
            return Err(format!("{name} is marked {words}; if its holder has stopped, {advice}"));
        }
    }
    Ok(())
}

fn is_named(owner: Option<&str>, words: &str) -> bool {
    let Some(owner) = owner else { return false };
    format!(" {} ", folded(words)).contains(&format!(" {} ", folded(owner)))
}

pub fn release(cx: &TrackerCx, task: TaskIndex) -> Outcome {
    let claims = &item::of(cx, task).claims;
    let mut edits = claims.iter().map(|claim| undo_claim(cx, task, claim.span)).collect();
    keep_claim_words(cx, task, claims, &mut edits);
    Ok(edits)
}

/// If the title touched its marker before the claim, it does so again, unless the two would read as a link.
fn undo_claim(cx: &TrackerCx, task: TaskIndex, tag: Span) -> Edit {
    let mut glued = cx.text[cx.task(task).marker].to_owned();
    if let Some(next) = cx.text[tag.end..].chars().next() {
        glued.push(next);
    }
    let is_before_title = tag.end <= cx.task(task).title.start;
    if is_before_title && syntax::marker(&glued).is_some() {
        Edit::delete(with_space_before(cx, tag))
    } else {
        remove_tag(cx, tag)
    }
}
