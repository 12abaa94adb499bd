//! The tags and notes of one tracker line.

use jiff::Timestamp;
use jiff::civil::{Date, DateTime, Time};

use super::TrackerCx;
use super::section::{self, Purpose};
use crate::model::{State, WaitsOn};
use crate::text::words::{duration, nearest, pattern, strip_word};
use crate::text::{Span, SpanOf};

pub const DEFAULT_PRIORITY: u8 = 2;

#[derive(Clone, Debug, Default)]
pub struct Item {
    pub blocked: Option<Blocked>,
    pub claims: Vec<Claim>,
    pub is_repeat: bool,
    /// A bullet without a box in the schema's Completed section.
    pub is_entry: bool,
    /// The valid date in front of an entry.
    pub dated: Option<DateTime>,
}

#[derive(Clone, Copy, Debug)]
pub struct Blocked {
    pub span: Span,
    pub priority: Option<u8>,
    pub reason: Option<WaitsOn>,
    pub is_valid: bool,
}

impl Blocked {
    /// Reads what can be read of any tag that starts with `[BLOCKED`, in any case.
    pub fn read(text: &str, span: Span) -> Option<Self> {
        let parts = strip_word(&text[span], "[blocked")?.strip_suffix(']')?;

        let mut tag = Self { span, priority: None, reason: None, is_valid: false };
        for part in parts.split([':', ' ', ',']) {
            let number = strip_word(part, "p").and_then(|digits| digits.parse::<u8>().ok());
            tag.priority = tag.priority.or(number.map(|number| number.min(3)));
            tag.reason = tag.reason.or([WaitsOn::Others, WaitsOn::Nobody]
                .into_iter()
                .find(|reason| part.eq_ignore_ascii_case(reason_word(*reason))));
        }
        // `[Blocked users]` is the start of a title.
        if !parts.is_empty()
            && !parts.starts_with(':')
            && tag.priority.is_none()
            && tag.reason.is_none()
            && !text[span].starts_with("[BLOCKED ")
        {
            return None;
        }
        let spelled = format!(
            "[BLOCKED{}{}]",
            tag.priority.map(|p| format!(":P{p}")).unwrap_or_default(),
            tag.reason.map(|r| format!(":{}", reason_word(r))).unwrap_or_default()
        );
        Some(Self { is_valid: text[span] == spelled, ..tag })
    }

    /// The words of a tag such as `[BLOCKED: needs a key]`, which must outlive it. A misspelled reason is none.
    pub fn remark(&self, text: &str) -> Option<String> {
        let is_part = |part: &&str| {
            part.len() <= 2
                || nearest(part, ["external", "selfable"]).is_some()
                || part.eq_ignore_ascii_case("self")
        };
        let parts = text[self.span]["[BLOCKED".len()..]
            .trim_end_matches(']')
            .split(':')
            .map(str::trim)
            .filter(|part| !is_part(part));
        Some(parts.collect::<Vec<_>>().join(": ")).filter(|words| !words.is_empty())
    }

    pub fn priority(&self) -> u8 {
        self.priority.unwrap_or(DEFAULT_PRIORITY)
    }

    pub fn reason(&self) -> WaitsOn {
        self.reason.unwrap_or(WaitsOn::Others)
    }
}

/// How a blocked tag spells what its item waits on.
pub fn reason_word(waits_on: WaitsOn) -> &'static str {
    match waits_on {
        WaitsOn::Nobody => "selfable",
        WaitsOn::Others => "external",
    }
}

pub fn blocked_tag(priority: u8, reason: WaitsOn) -> String {
    format!("[BLOCKED:P{priority}:{}]", reason_word(reason))
}

#[derive(Clone, Copy, Debug)]
pub struct Claim {
    pub span: Span,
    /// The owner and the time, where it is well formed.
    pub held: Option<(Span, DateTime)>,
}

impl Claim {
    pub fn read(text: &str, span: Span) -> Option<Self> {
        let rest = strip_word(&text[span], "[claimed")?;
        let held = || {
            let (owner, time) = text[span].strip_prefix("[CLAIMED:")?.strip_suffix(']')?.split_once(':')?;
            let at = DateTime::strptime("%Y-%m-%dT%H:%M", time)
                .ok()
                .filter(|_| time.len() == 16 && is_owner(owner))?;
            Some((text.span_of(owner), at))
        };
        (!rest.starts_with(|c: char| c.is_alphanumeric() || c == '_')).then(|| Self { span, held: held() })
    }
}

pub fn is_owner(name: &str) -> bool {
    (1..=100).contains(&name.len()) && name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
}

/// A well-formed claim, and when it lapses.
#[derive(Clone, Copy, Debug)]
pub struct Lease<'a> {
    pub span: Span,
    pub owner: &'a str,
    pub until: Timestamp,
}

impl<'a> Lease<'a> {
    pub fn of(cx: &TrackerCx, text: &'a str, claim: &Claim) -> Option<Self> {
        let (owner, at) = claim.held?;
        let until =
            cx.facts.now.time_zone().to_timestamp(at).ok()?.checked_add(cx.facts.settings.claim_ttl).ok()?;
        Some(Self { span: claim.span, owner: &text[owner], until })
    }

    pub fn is_fresh(&self, cx: &TrackerCx) -> bool {
        cx.facts.now.timestamp() < self.until
    }

    /// How far from now it lapses or lapsed.
    pub fn distance(&self, cx: &TrackerCx) -> String {
        duration((self.until.as_second() - cx.facts.now.timestamp().as_second()).abs())
    }

    pub fn describe(&self, cx: &TrackerCx) -> String {
        let until = self.until.to_zoned_datetime(cx.facts.now.time_zone().clone());
        format!("claimed by {} until {}", self.owner, until.strftime("%Y-%m-%d %H:%M"))
    }
}

pub fn of<'a>(cx: &TrackerCx<'a>, task: usize) -> &'a Item {
    &cx.data.items[task]
}

/// Of several claims, the one that lasts longest.
pub fn lease<'a>(cx: &TrackerCx<'a>, task: usize) -> Option<Lease<'a>> {
    let leases = of(cx, task).claims.iter().filter_map(|claim| Lease::of(cx, cx.text, claim));
    leases.max_by_key(|lease| lease.until).filter(|_| can_hold_claim(cx, task))
}

pub fn fresh_lease<'a>(cx: &TrackerCx<'a>, task: usize) -> Option<Lease<'a>> {
    lease(cx, task).filter(|lease| lease.is_fresh(cx))
}

pub fn reason(cx: &TrackerCx, task: usize) -> Option<WaitsOn> {
    of(cx, task).blocked.map(|tag| tag.reason())
}

pub fn can_hold_claim(cx: &TrackerCx, task: usize) -> bool {
    let is_open = matches!(cx.task(task).state, State::Open | State::Unknown) && !of(cx, task).is_repeat;
    is_open || reason(cx, task) == Some(WaitsOn::Nobody)
}

pub fn is_draft(cx: &TrackerCx, task: usize) -> bool {
    section::of(cx, task).purpose == Purpose::Drafts
        && cx.task(task).parent.is_none()
        && !cx.task(task).state.is_finished()
}

/// Reads `2026-03-01` or `2026-03-01 17:30`; says whether it had a time, and what follows.
pub fn date_time(text: &str) -> Option<(DateTime, bool, &str)> {
    let date = Date::strptime(
        "%Y-%m-%d",
        text.get(..10).filter(|date| date.as_bytes()[4] == b'-' && date.as_bytes()[7] == b'-')?,
    )
    .ok()?;
    let rest = &text[10..];
    let clock = rest
        .strip_prefix([' ', 'T', '\u{a0}'])
        .and_then(|clock| Some((Time::strptime("%H:%M", clock.get(..5)?).ok()?, &clock[5..])));
    Some(
        clock.map_or((date.at(0, 0, 0, 0), false, rest), |(time, rest)| (date.to_datetime(time), true, rest)),
    )
}

/// The note that Mark done appends, with the space before it.
pub fn own_note(line: &str) -> Option<&str> {
    let open = line.strip_suffix(')')?.rfind('(')?;
    let (_, _, rest) = date_time(&line[open + 1..line.len() - 1])?;
    is_owner(rest.strip_prefix(" completed: ")?).then(|| &line[line[..open].trim_end().len()..])
}

/// When a ticked item's own note says that it was completed.
pub fn completed_at(line: &str) -> Option<DateTime> {
    let forms = pattern!(
        r"\(([0-9-]{10}([ T][0-9:]{5})?)(,| completed)|[(;] ?completed:? ([0-9-]{10}([ T][0-9:]{5})?)"
    );
    let dates =
        forms.captures_iter(line).filter_map(|found| date_time(found.get(1).or(found.get(4))?.as_str()));
    dates.last().map(|(at, ..)| at)
}
