use super::{remove_tag, undo_tag};
use crate::dialects::tracker::TrackerCx;
use crate::dialects::tracker::item::{self, Claim, Lease};
use crate::dialects::tracker::ralph_loop::Loop;
use crate::dialects::tracker::read::{self};
use crate::model::{Outcome, State};
use crate::syntax::{self, Derived, Document};
use crate::text::{Edit, Span};

/// Claims, refreshes or takes over.
pub fn claim(cx: &TrackerCx, task: usize, take_from: Option<&str>) -> Outcome {
    if !item::can_hold_claim(cx, task) {
        return Err(format!(
            "{} waits on someone else; only open and selfable items can be claimed",
            cx.name(task)
        ));
    }
    let is_rival =
        |lease: &Lease| lease.is_fresh(cx) && lease.owner != cx.facts.owner && Some(lease.owner) != take_from;
    for other in cx
        .plan
        .ancestry(Some(task))
        .chain(cx.plan.subtasks(task))
        .filter(|&other| item::can_hold_claim(cx, other))
    {
        let mut leases = item::of(cx, other).claims.iter().filter_map(|claim| Lease::of(cx, cx.text, claim));
        if let Some(lease) = leases.find(is_rival) {
            return Err(format!("{} is {}", cx.name(other), lease.describe(cx)));
        }
    }
    if let Some(holder) = rival_on_disk(cx, task, is_rival) {
        return Err(format!("{} is {holder} in the file on disk", cx.name(task)));
    }
    let tag = format!("[CLAIMED:{}:{}]", cx.facts.owner, cx.facts.now.strftime("%Y-%m-%dT%H:%M"));
    let (marker, item) = (cx.task(task).marker, item::of(cx, task));
    let mut edits: Vec<Edit> = item.claims.iter().skip(1).map(|claim| remove_tag(cx, claim.span)).collect();
    if cx.task(task).state == State::Unknown {
        edits.push(Edit::replace(marker, "[ ]"));
        edits.extend(super::keep_remark(cx, task));
    }
    match item.claims.first() {
        Some(old) if cx.text[old.span] == tag => {}
        Some(old) => edits.push(Edit::replace(old.span, tag)),
        None => edits
            .push(Edit::insert(item.blocked.map_or(marker, |blocked| blocked.span).end, format!(" {tag}"))),
    }
    Ok(edits)
}

pub fn release(cx: &TrackerCx, task: usize) -> Outcome {
    match item::fresh_lease(cx, task) {
        Some(lease) if lease.owner != cx.facts.owner => Err(format!(
            "{} is {}; only its holder can release it before then",
            cx.name(task),
            lease.describe(cx)
        )),
        _ => {
            // A title that was glued to its marker is so again, unless the two would read as a link.
            let remove = |tag: Span| {
                let glued: String =
                    cx.text[cx.task(task).marker].chars().chain(cx.text[tag.end..].chars().take(1)).collect();
                if syntax::marker(&glued).is_some() { undo_tag(cx, tag) } else { remove_tag(cx, tag) }
            };
            Ok(item::of(cx, task).claims.iter().map(|claim| remove(claim.span)).collect())
        }
    }
}

/// The claims on unfinished items, each with its item's title.
struct OpenClaims(Vec<(Span, Claim)>);

impl Derived for OpenClaims {
    fn derive(doc: &Document) -> Self {
        let (plan, tracker) =
            read::read(doc, read::is_schema(doc), Loop { reads_it: false, optional: Vec::new() });
        let mut claims = Vec::new();
        for (task, item) in plan.tasks.iter().zip(&tracker.items) {
            if !task.state.is_finished() {
                claims.extend(item.claims.iter().map(|claim| (task.title, *claim)));
            }
        }
        Self(claims)
    }
}

/// Who holds this item in the saved file, which an editor's buffer may lag behind.
pub fn rival_on_disk(cx: &TrackerCx, task: usize, is_rival: impl Fn(&Lease) -> bool) -> Option<String> {
    let saved = cx.facts.files.saved(&cx.place.main)?;
    let claims = &saved.derived::<OpenClaims>().0;
    let title = &cx.text[cx.task(task).title];
    let same_item = claims.iter().filter(|(other, _)| &saved.as_str()[*other] == title);
    // A claim that the buffer has too is on a namesake, or is this item's own.
    let is_news = |lease: &Lease| {
        let namesakes = (0..cx.plan.tasks.len()).filter(|&other| &cx.text[cx.task(other).title] == title);
        !namesakes
            .flat_map(|other| &item::of(cx, other).claims)
            .any(|claim| cx.text[claim.span] == saved.as_str()[lease.span])
    };
    let mut leases = same_item.filter_map(|(_, claim)| Lease::of(cx, saved.as_str(), claim));
    leases.find(|lease| is_rival(lease) && is_news(lease)).map(|lease| lease.describe(cx))
}
