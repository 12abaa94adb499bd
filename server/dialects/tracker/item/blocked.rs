//! The tag `[BLOCKED:P1:external]`.

use crate::model::WaitsOn;
use crate::text::Span;
use crate::text::words::strip_word;

pub const DEFAULT_PRIORITY: u8 = 2;
/// The highest priority is 0.
pub const LOWEST_PRIORITY: u8 = 3;

const OPENER: &str = "[BLOCKED";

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
        let written = &text[span];
        let inside = strip_word(written, OPENER)?.strip_suffix(']')?;
        let priority = words(inside).find_map(read_priority);
        let reason = words(inside).find_map(read_reason);

        // `[Blocked users]` is the start of a title.
        let is_tag = inside.is_empty()
            || inside.starts_with(':')
            || priority.is_some()
            || reason.is_some()
            || written.starts_with("[BLOCKED ");
        if !is_tag {
            return None;
        }
        Some(Self { span, priority, reason, is_valid: written == spell(priority, reason) })
    }

    /// The words of a tag such as `[BLOCKED: needs a key]`, which must outlive it.
    pub fn remark(&self, text: &str) -> Option<String> {
        let inside = text[self.span][OPENER.len()..].trim_end_matches(']');
        let words: Vec<&str> = inside.split(':').map(str::trim).filter(|part| !is_tag_part(part)).collect();
        if words.is_empty() { None } else { Some(words.join(": ")) }
    }

    pub fn priority(&self) -> u8 {
        self.priority.unwrap_or(DEFAULT_PRIORITY)
    }

    pub fn reason(&self) -> WaitsOn {
        self.reason.unwrap_or(WaitsOn::Others)
    }
}

fn read_priority(part: &str) -> Option<u8> {
    let number: u8 = strip_word(part, "p")?.parse().ok()?;
    Some(number.min(LOWEST_PRIORITY))
}

fn read_reason(part: &str) -> Option<WaitsOn> {
    let reasons = [WaitsOn::Others, WaitsOn::Nobody];
    reasons.into_iter().find(|&reason| part.eq_ignore_ascii_case(reason_word(reason)))
}

/// Whether `part` holds no more than a priority and a reason. A near miss such as `eternal` may be a word.
fn is_tag_part(part: &str) -> bool {
    words(part).all(|word| read_priority(word).is_some() || read_reason(word).is_some())
}

fn words(inside: &str) -> impl Iterator<Item = &str> {
    inside.split(|c: char| c.is_whitespace() || c == ':' || c == ',').filter(|word| !word.is_empty())
}

/// How a blocked tag spells what its item waits on.
pub fn reason_word(waits_on: WaitsOn) -> &'static str {
    match waits_on {
        WaitsOn::Nobody => "selfable",
        WaitsOn::Others => "external",
    }
}

pub fn blocked_tag(priority: u8, reason: WaitsOn) -> String {
    spell(Some(priority), Some(reason))
}

fn spell(priority: Option<u8>, reason: Option<WaitsOn>) -> String {
    let mut tag = String::from(OPENER);
    if let Some(priority) = priority {
        tag += &format!(":P{priority}");
    }
    if let Some(reason) = reason {
        tag.push(':');
        tag += reason_word(reason);
    }
    tag + "]"
}
