//! The tags and notes of one tracker line.

mod blocked;
mod claim;
mod dates;

pub use blocked::{Blocked, DEFAULT_PRIORITY, LOWEST_PRIORITY, blocked_tag, reason_word};
pub use claim::{Claim, Lease, claim_tag, is_owner};
pub use dates::{
    completed_at, completion_note, date_in_brackets, leading_date, noted_owner, own_note, owner_note,
    without_own_note,
};
use jiff::civil::DateTime;

use super::TrackerCx;
use super::section::{self, Purpose};
use crate::model::{Hold, Holder, State, TaskIndex, WaitsOn};
use crate::text::Span;

#[derive(Clone, Debug, Default)]
pub struct Item {
    pub blocked: Option<Blocked>,
    pub rank: Option<RankTag>,
    pub claims: Vec<Claim>,
    pub is_repeat: bool,
    /// A bullet without a box in the schema's Completed section.
    pub is_entry: bool,
    /// An entry's valid date.
    pub dated: Option<DateTime>,
}

impl Item {
    /// The priority in the item's blocked tag, or else in its rank tag.
    pub fn tagged_priority(&self) -> Option<u8> {
        self.blocked.map(|tag| tag.priority()).or(self.rank.map(|tag| tag.priority))
    }
}

/// `[P1]` in front of the title, in a file without the schema.
#[derive(Clone, Copy, Debug)]
pub struct RankTag {
    pub span: Span,
    pub priority: u8,
}

impl RankTag {
    pub fn read(text: &str, span: Span) -> Option<Self> {
        let [b'[', b'P', digit @ b'0'..=b'3', b']'] = *text[span].as_bytes() else { return None };
        Some(Self { span, priority: digit - b'0' })
    }
}

pub fn of<'a>(cx: &TrackerCx<'a>, task: TaskIndex) -> &'a Item {
    &cx.data.items[task]
}

/// The claims that count, fresh or lapsed.
pub fn leases<'a>(cx: &TrackerCx<'a>, task: TaskIndex) -> impl Iterator<Item = Lease<'a>> {
    let claims: &[Claim] = if can_hold_claim(cx, task) { &of(cx, task).claims } else { &[] };
    claims.iter().filter_map(|claim| Lease::of(cx, cx.text, claim))
}

/// Of several claims, the one that lasts longest.
pub fn lease<'a>(cx: &TrackerCx<'a>, task: TaskIndex) -> Option<Lease<'a>> {
    leases(cx, task).max_by_key(|lease| lease.until)
}

/// A claim that stands in place of the box, which leaves the item's state unknown.
pub fn claim_as_marker(cx: &TrackerCx, task: TaskIndex) -> Option<Claim> {
    Claim::read(cx.text, cx.task(task).marker)
}

/// The words of a claim such as `[CLAIMED: Ann is on it]`. Nothing says when that lapses, so it never does.
pub fn claim_in_words<'a>(cx: &TrackerCx<'a>, task: TaskIndex) -> Option<&'a str> {
    if !can_hold_claim(cx, task) {
        return None;
    }
    let mut claims = of(cx, task).claims.iter().copied().chain(claim_as_marker(cx, task));
    claims.find_map(|claim| claim.remark(cx.text)).or_else(|| unread_claim(cx, task))
}

/// A claim that is too long to be read as a tag, or is not closed, and so opens the title.
fn unread_claim<'a>(cx: &TrackerCx<'a>, task: TaskIndex) -> Option<&'a str> {
    let title = &cx.text[cx.task(task).title];
    if title.starts_with("[CLAIMED:") { Some(title) } else { None }
}

/// A fresh claim goes before one in words, and that before one that has lapsed.
pub fn written_holder(cx: &TrackerCx, task: TaskIndex) -> Option<Holder> {
    if fresh_lease(cx, task).is_none()
        && let Some(words) = claim_in_words(cx, task)
    {
        return Some(Holder::written(None, Hold::Words(words.to_owned())));
    }
    let lease = lease(cx, task)?;
    Some(Holder::written(Some(lease.owner), Hold::Claim { since: lease.since }))
}

pub fn is_claimed(cx: &TrackerCx, task: TaskIndex) -> bool {
    cx.holder(task).is_some()
}

pub fn fresh_lease<'a>(cx: &TrackerCx<'a>, task: TaskIndex) -> Option<Lease<'a>> {
    lease(cx, task).filter(|lease| lease.is_fresh(cx))
}

/// What a blocked item waits on.
pub fn reason(cx: &TrackerCx, task: TaskIndex) -> Option<WaitsOn> {
    of(cx, task).blocked.map(|tag| tag.reason())
}

pub fn can_hold_claim(cx: &TrackerCx, task: TaskIndex) -> bool {
    let is_open = matches!(cx.task(task).state, State::Open | State::Unknown) && !of(cx, task).is_repeat;
    is_open || reason(cx, task) == Some(WaitsOn::Nobody)
}

pub fn is_draft(cx: &TrackerCx, task: TaskIndex) -> bool {
    section::of(cx, task).purpose == Purpose::Drafts
        && cx.task(task).parent.is_none()
        && !cx.task(task).state.is_finished()
}
