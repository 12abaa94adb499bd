//! Blocking, ranking, unblocking and reopening.

use super::relocation::{Destination, move_item, work_section};
use super::{mark, remove_own_note};
use crate::dialects::tracker::TrackerCx;
use crate::dialects::tracker::item::{self, DEFAULT_PRIORITY, blocked_tag};
use crate::dialects::tracker::section::{self, Purpose};
use crate::model::{Outcome, State, WaitsOn};
use crate::text::{Edit, Span};

/// Parts that are not given stay as they are; a new tag starts as P2 and external.
pub fn block(cx: &TrackerCx, task: usize, priority: Option<u8>, reason: Option<WaitsOn>) -> Outcome {
    let old = item::of(cx, task).blocked;
    let reason = reason
        .or(item::is_draft(cx, task).then_some(WaitsOn::Nobody))
        .or(old.map(|tag| tag.reason()))
        .unwrap_or(WaitsOn::Others);
    if reason == WaitsOn::Others && item::is_draft(cx, task) {
        return Err(format!("{} is a draft, and drafts are selfable; promote it first", cx.name(task)));
    }
    let tag = blocked_tag(priority.or(old.map(|tag| tag.priority())).unwrap_or(DEFAULT_PRIORITY), reason);
    let keeps_claim = reason == WaitsOn::Nobody;
    match old.filter(|old| {
        old.span != cx.task(task).marker && old.remark(cx.text).is_none() && cx.data.ralph_loop.reads_it
    }) {
        // The box in front is what the loop counts, so it stays.
        Some(old) => {
            let claims = item::of(cx, task)
                .claims
                .iter()
                .filter(|_| !keeps_claim)
                .map(|claim| super::remove_tag(cx, claim.span));
            Ok(claims.chain((cx.text[old.span] != tag).then(|| Edit::replace(old.span, tag))).collect())
        }
        None => Ok(mark(cx, task, &tag, keeps_claim)),
    }
}

/// Retags a blocked item. An open one moves where headings give the rank, and else becomes selfable.
pub fn set(cx: &TrackerCx, task: usize, priority: u8) -> Outcome {
    if item::of(cx, task).blocked.is_some() {
        return block(cx, task, Some(priority), None);
    }
    let ranked = ranked_sections(cx, task);
    let (Some(top), Some(bottom)) = (ranked.iter().min(), ranked.iter().max()) else {
        return block(cx, task, Some(priority), Some(WaitsOn::Nobody));
    };
    let rank = priority.clamp(top.0, bottom.0);
    match ranked.iter().find(|(other, _)| *other == rank) {
        _ if section::of(cx, task).rank == Some(priority) => Ok(Vec::new()),
        _ if section::of(cx, task).rank == Some(rank) => Err(format!(
            "this file ranks by headings, and has none nearer to P{priority} than the item's own"
        )),
        _ if cx.task(task).parent.is_some() => {
            Err(format!("{} is a sub-item, and has the priority of its parent", cx.name(task)))
        }
        Some(&(_, group)) => move_item(cx, task, Vec::new(), Destination::Section(group)),
        None => Err(format!("this file ranks by headings, and has none for P{priority}")),
    }
}

/// The ranked sections that an item may go to. One under `## Phase 2` stays in that phase.
pub fn ranked_sections(cx: &TrackerCx, task: usize) -> Vec<(u8, usize)> {
    let sections = if cx.data.schema { &[] } else { section::all(cx) };
    let ranks = sections
        .iter()
        .enumerate()
        .filter(|(_, section)| section.names_rank && section.purpose == Purpose::Work);
    let mut ranked: Vec<(u8, usize)> =
        ranks.filter_map(|(group, section)| Some((section.rank?, group))).collect();
    let chapter = |group: usize| sections[..=group].iter().rposition(|section| section.level <= 2);
    let own = cx.task(task).group.filter(|_| !ranked.is_empty()).and_then(chapter);
    let is_near = |(_, group): &(u8, usize)| sections[*group].level > 2 && chapter(*group) == own;
    if ranked.iter().any(is_near) {
        ranked.retain(is_near);
    }
    ranked
}

/// Unblocks, promotes a draft or reopens. What stands in Hold, the drafts or Completed returns to Progress.
pub fn reopen(cx: &TrackerCx, task: usize) -> Outcome {
    let (own, item) = (cx.task(task), item::of(cx, task));
    let mut edits = match item.is_entry {
        true => vec![Edit::replace(Span::new(own.marker.start, own.title.start), "[ ] ")],
        false if own.state == State::Open => Vec::new(),
        false => mark(cx, task, "[ ]", !own.state.is_finished()),
    };
    edits.extend(remove_own_note(cx, task));
    let is_parked =
        matches!(section::of(cx, task).purpose, Purpose::Hold | Purpose::Drafts | Purpose::Completed);
    if is_parked && cx.node(task).depth == 0 {
        move_item(cx, task, edits, work_section(cx))
    } else {
        Ok(edits)
    }
}
