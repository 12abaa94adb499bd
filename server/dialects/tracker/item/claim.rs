//! The tag `[CLAIMED:owner:2026-03-02T09:15+01:00]`, and the lease that it gives.

use jiff::civil::DateTime;
use jiff::fmt::strtime;
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};

use crate::dialects::tracker::TrackerCx;
use crate::text::words::{duration, strip_word};
use crate::text::{Span, SpanOf};

const TIME_FORMAT: &str = "%Y-%m-%dT%H:%M";
const OFFSET_FORMAT: &str = "%:z";
const MAX_OWNER_BYTES: usize = 100;
/// A claim without an offset may have been written in the one that is furthest ahead.
const FURTHEST_ZONE: Offset = Offset::constant(14);
const CLOCK_SKEW: SignedDuration = SignedDuration::from_hours(1);

#[derive(Clone, Copy, Debug)]
pub struct Claim {
    pub span: Span,
    /// `None` where the tag is malformed.
    pub held: Option<Signature>,
}

#[derive(Clone, Copy, Debug)]
pub struct Signature {
    owner: Span,
    since: DateTime,
    /// Without an offset the time is local.
    offset: Option<Offset>,
}

impl Claim {
    /// Reads what can be read of a tag whose first word is `CLAIMED`, in any case.
    pub fn read(text: &str, span: Span) -> Option<Self> {
        let written = &text[span];
        let rest = strip_word(written, "[claimed")?;
        if rest.starts_with(|c: char| c.is_alphanumeric() || c == '_') {
            return None;
        }
        // `[Claimed rewards]` is the start of a title.
        let names_nobody = rest.starts_with(' ') && strip_word(rest, " by ").is_none();
        if names_nobody && !written.starts_with("[CLAIMED") {
            return None;
        }
        Some(Self { span, held: Signature::read(text, span) })
    }

    /// Whether it is dated later than any clock in the world shows. Such a claim does not hold.
    pub fn is_postdated(&self, cx: &TrackerCx) -> bool {
        let Some(signature) = self.held else { return false };
        let clock = signature.offset.unwrap_or(FURTHEST_ZONE).to_datetime(cx.facts.now.timestamp());
        signature.since > clock.saturating_add(CLOCK_SKEW)
    }

    /// The words of a tag such as `[CLAIMED: Ann is on it]`, which must outlive it.
    pub fn remark<'a>(&self, text: &'a str) -> Option<&'a str> {
        if self.held.is_some() { None } else { Some(text[self.span].trim_matches(['[', ']'])) }
    }
}

impl Signature {
    fn read(text: &str, tag: Span) -> Option<Self> {
        let (owner, time) = text[tag].strip_prefix("[CLAIMED:")?.strip_suffix(']')?.split_once(':')?;
        if !is_owner(owner) {
            return None;
        }
        let (since, offset) = time.split_at_checked("YYYY-MM-DDTHH:mm".len())?;
        let offset = match offset {
            "" => None,
            "Z" => Some(Offset::UTC),
            _ => Some(strtime::parse(OFFSET_FORMAT, offset).ok()?.offset()?),
        };
        Some(Self { owner: text.span_of(owner), since: DateTime::strptime(TIME_FORMAT, since).ok()?, offset })
    }
}

/// The tag with which the user claims an item now.
pub fn claim_tag(cx: &TrackerCx) -> String {
    let now = cx.facts.now.local();
    format!("[CLAIMED:{}:{}{}]", cx.facts.owner, now.strftime(TIME_FORMAT), now.strftime(OFFSET_FORMAT))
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
    pub since: Timestamp,
    pub until: Timestamp,
}

impl<'a> Lease<'a> {
    /// `text` is the one that `claim` was read from.
    pub fn of(cx: &TrackerCx, text: &'a str, claim: &Claim) -> Option<Self> {
        let signature = claim.held?;
        if claim.is_postdated(cx) {
            return None;
        }
        let since = match signature.offset {
            Some(offset) => offset.to_timestamp(signature.since).ok()?,
            None => cx.facts.now.local().time_zone().to_timestamp(signature.since).ok()?,
        };
        let until = since.checked_add(cx.facts.settings.claim_ttl).ok()?;
        Some(Self { span: claim.span, owner: &text[signature.owner], since, until })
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
        let until = cx.facts.now.local().time_zone().to_datetime(self.until);
        format!("claimed by {} until {}", self.owner, until.strftime("%Y-%m-%d %H:%M"))
    }
}
