//! The tag `[CLAIMED:owner:2026-03-02T09:15]`, and the lease that it gives.

use jiff::Timestamp;
use jiff::civil::DateTime;

use crate::dialects::tracker::TrackerCx;
use crate::text::words::{duration, strip_word};
use crate::text::{Span, SpanOf};

const TIME_FORMAT: &str = "%Y-%m-%dT%H:%M";
const MAX_OWNER_BYTES: usize = 100;

#[derive(Clone, Copy, Debug)]
pub struct Claim {
    pub span: Span,
    /// `None` where the tag is malformed.
    pub held: Option<Holder>,
}

#[derive(Clone, Copy, Debug)]
pub struct Holder {
    owner: Span,
    since: DateTime,
}

impl Claim {
    /// Reads any tag whose first word is `CLAIMED`, in any case.
    pub fn read(text: &str, span: Span) -> Option<Self> {
        let rest = strip_word(&text[span], "[claimed")?;
        if rest.starts_with(|c: char| c.is_alphanumeric() || c == '_') {
            return None;
        }
        Some(Self { span, held: Holder::read(text, span) })
    }
}

impl Holder {
    fn read(text: &str, tag: Span) -> Option<Self> {
        let (owner, time) = text[tag].strip_prefix("[CLAIMED:")?.strip_suffix(']')?.split_once(':')?;
        if !is_owner(owner) || time.len() != "YYYY-MM-DDTHH:mm".len() {
            return None;
        }
        let since = DateTime::strptime(TIME_FORMAT, time).ok()?;
        Some(Self { owner: text.span_of(owner), since })
    }
}

/// The tag with which the user claims an item now.
pub fn claim_tag(cx: &TrackerCx) -> String {
    format!("[CLAIMED:{}:{}]", cx.facts.owner, cx.facts.now.strftime(TIME_FORMAT))
}

pub fn is_owner(name: &str) -> bool {
    (1..=MAX_OWNER_BYTES).contains(&name.len())
        && name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
}

/// A well-formed claim, and when it lapses.
#[derive(Clone, Copy, Debug)]
pub struct Lease<'a> {
    pub span: Span,
    pub owner: &'a str,
    pub until: Timestamp,
}

impl<'a> Lease<'a> {
    /// `text` is the one that `claim` was read from.
    pub fn of(cx: &TrackerCx, text: &'a str, claim: &Claim) -> Option<Self> {
        let holder = claim.held?;
        let since = cx.facts.now.time_zone().to_timestamp(holder.since).ok()?;
        let until = since.checked_add(cx.facts.settings.claim_ttl).ok()?;
        Some(Self { span: claim.span, owner: &text[holder.owner], until })
    }

    pub fn is_fresh(&self, cx: &TrackerCx) -> bool {
        cx.facts.now.timestamp() < self.until
    }

    /// How far from now it lapses or lapsed.
    pub fn distance(&self, cx: &TrackerCx) -> String {
        let seconds = self.until.as_second() - cx.facts.now.timestamp().as_second();
        duration(seconds.abs())
    }

    pub fn describe(&self, cx: &TrackerCx) -> String {
        let until = cx.facts.now.time_zone().to_datetime(self.until);
        format!("claimed by {} until {}", self.owner, until.strftime("%Y-%m-%d %H:%M"))
    }
}
