//! Blocking and ranking.

use super::markers::{keep_claim_words, remove_tag, rewrite};
use super::relocation::{Destination, move_item};
use crate::dialects::tracker::TrackerCx;
use crate::dialects::tracker::item::{self, DEFAULT_PRIORITY, blocked_tag};
use crate::dialects::tracker::section::{self, MAIN_LEVEL, Purpose};
use crate::model::{GroupIndex, Outcome, State, TaskIndex, WaitsOn};
use crate::text::{Edit, Span};

/// Parts that are not given stay as they are; a new tag starts as P2 and external.
pub fn block(cx: &TrackerCx, task: TaskIndex, priority: Option<u8>, reason: Option<WaitsOn>) -> Outcome {
    let reason = if item::is_draft(cx, task) {
        if reason == Some(WaitsOn::Others) {
            return Err(format!(
                "{} is only a draft, so it can't be blocked; first make it a normal item with `planls reopen`",
                cx.name(task)
            ));
        }
        WaitsOn::Nobody
    } else {
        reason.or(item::reason(cx, task)).unwrap_or(WaitsOn::Others)
    };
    let item = item::of(cx, task);
    let tag = blocked_tag(priority.or(item.tagged_priority()).unwrap_or(DEFAULT_PRIORITY), reason);

    if reason == WaitsOn::Nobody
        && let Some(claim) = item::claim_as_marker(cx, task)
    {
        return Ok(vec![Edit::insert(claim.span.start, tag + " ")]);
    }
    let starts_to_wait = reason == WaitsOn::Others && item::reason(cx, task) != Some(reason);
    let dropped_claims = if starts_to_wait { &item.claims[..] } else { &[] };
    let Some(old_tag) = tag_behind_counted_box(cx, task) else {
        return Ok(rewrite(cx, task, &tag, dropped_claims));
    };
    let mut edits = dropped_claims.iter().map(|claim| remove_tag(cx, claim.span)).collect();
    keep_claim_words(cx, task, dropped_claims, &mut edits);
    if cx.text[old_tag] != tag {
        edits.push(Edit::replace(old_tag, tag));
    }
    Ok(edits)
}

/// The tag of `- [ ] [BLOCKED…]` in a loop's file. The box is what the loop counts, so it stays.
fn tag_behind_counted_box(cx: &TrackerCx, task: TaskIndex) -> Option<Span> {
    let tag = item::of(cx, task).blocked?;
    let is_behind_box = tag.span != cx.task(task).marker;
    if cx.data.ralph_loop.reads_it && is_behind_box && tag.remark(cx.text).is_none() {
        Some(tag.span)
    } else {
        None
    }
}

/// An item that has a tag is retagged. One without a tag moves if headings give the ranks, and otherwise gets a tag.
pub fn set(cx: &TrackerCx, task: TaskIndex, priority: u8) -> Outcome {
    let item = item::of(cx, task);
    let new_tag = format!("[P{priority}]");
    if item.blocked.is_some() {
        return block(cx, task, Some(priority), None);
    }
    if let Some(old) = item.rank {
        return Ok(if old.priority == priority {
            Vec::new()
        } else {
            vec![Edit::replace(old.span, new_tag)]
        });
    }
    let ranked = ranked_sections(cx, task);
    let ranks = ranked.iter().map(|section| section.rank);
    let (Some(highest), Some(lowest)) = (ranks.clone().min(), ranks.max()) else {
        // Only the schema ranks by `[BLOCKED:…]`. Anywhere else that reads as blocked, and a loop would not count it.
        if cx.data.schema
            || cx.task(task).state != State::Open
            || !cx.text[..cx.node(task).text().start].ends_with(' ')
        {
            return block(cx, task, Some(priority), Some(WaitsOn::Nobody));
        }
        return Ok(vec![Edit::insert(cx.node(task).text().start, new_tag + " ")]);
    };
    let nearest = priority.clamp(highest, lowest);
    let own_rank = section::of(cx, task).rank;
    if own_rank == Some(priority) {
        return Ok(Vec::new());
    }
    if own_rank == Some(nearest) {
        return Err(format!(
            "this tracker groups its items by priority, and the item is already under the heading nearest to \
                P{priority}"
        ));
    }
    if cx.task(task).parent.is_some() {
        return Err(format!("{} is a sub-item; set the priority of its parent instead", cx.name(task)));
    }
    match ranked.iter().find(|section| section.rank == nearest) {
        Some(section) => move_item(cx, task, Vec::new(), Destination::Section(section.group)),
        None => {
            Err(format!("this tracker groups its items by priority; add a heading for P{priority} first"))
        }
    }
}

#[derive(Clone, Copy)]
pub struct RankedSection {
    pub rank: u8,
    pub group: GroupIndex,
}

/// The ranked sections that an item may go to. One under `## Phase 2` stays in that phase.
pub fn ranked_sections(cx: &TrackerCx, task: TaskIndex) -> Vec<RankedSection> {
    if cx.data.schema {
        return Vec::new();
    }
    let sections = section::all(cx);
    let own_chapter = match cx.task(task).group {
        Some(group) => sections[..=group].rposition(|section| section.level <= MAIN_LEVEL),
        None => None,
    };
    let mut anywhere = Vec::new();
    let mut in_own_chapter = Vec::new();
    let mut chapter = None;
    for (group, section) in sections.iter_enumerated() {
        if section.level <= MAIN_LEVEL {
            chapter = Some(group);
        }
        if section.names_rank
            && section.purpose == Purpose::Work
            && let Some(rank) = section.rank
        {
            anywhere.push(RankedSection { rank, group });
            if section.level > MAIN_LEVEL && chapter == own_chapter {
                in_own_chapter.push(RankedSection { rank, group });
            }
        }
    }
    if in_own_chapter.is_empty() { anywhere } else { in_own_chapter }
}
