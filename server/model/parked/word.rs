//! The words that can park work.

use super::ParkedKind;
use crate::text::words::{is_any_word, pattern, strip_word};
use crate::text::{Span, SpanOf};

const WORDS: [(&str, ParkedKind); 14] = [
    ("deferred", ParkedKind::Deferred),
    ("postponed", ParkedKind::Deferred),
    ("blocked", ParkedKind::Blocked),
    ("on hold", ParkedKind::OnHold),
    ("on-hold", ParkedKind::OnHold),
    ("on_hold", ParkedKind::OnHold),
    ("skipped", ParkedKind::Skipped),
    ("cancelled", ParkedKind::Cancelled),
    ("canceled", ParkedKind::Cancelled),
    ("won't do", ParkedKind::Cancelled),
    ("wontfix", ParkedKind::Cancelled),
    ("out of scope", ParkedKind::OutOfScope),
    ("out-of-scope", ParkedKind::OutOfScope),
    ("descoped", ParkedKind::OutOfScope),
];

/// These are too common to count except as a tag in capitals, such as `[FUTURE]`.
const TAGS: [(&str, ParkedKind); 5] = [
    ("future", ParkedKind::Deferred),
    ("skip", ParkedKind::Skipped),
    ("removed", ParkedKind::Cancelled),
    ("dropped", ParkedKind::Cancelled),
    ("obsolete", ParkedKind::Cancelled),
];

#[derive(Clone, Copy)]
pub(super) struct ParkingWord {
    pub kind: ParkedKind,
    pub span: Span,
    pub is_in_capitals: bool,
    pub needs_capitals: bool,
}

/// Those in `part`. This runs on every open title at each keystroke, so one search finds where they may start.
pub(super) fn all_in(text: &str, part: Span) -> impl Iterator<Item = ParkingWord> {
    // With `(?i)` the pattern would take longer to compile than a plan takes to read.
    let starts = pattern!(
        r"(?x) [Dd]efe | DEFE | [Pp]ostp | POSTP | [Bb]loc | BLOC | [Ss]kip | SKIP | [Cc]anc | CANC
        | [Ww]on['t] | WON['T] | [Oo]n[\ _-][Hh] | ON[\ _-]H | [Oo]ut[\ -] | OUT[\ -]
        | [Dd]esco | DESCO | FUTU | REMO | DROP | OBSO"
    );
    starts
        .find_iter(&text[part])
        .filter_map(move |found| ParkingWord::at(text, Span::new(part.start + found.start(), part.end)))
}

impl ParkingWord {
    fn at(text: &str, rest: Span) -> Option<Self> {
        if text[..rest.start].ends_with(|c: char| c.is_ascii_alphanumeric()) {
            return None;
        }
        for (position, &(word, kind)) in WORDS.iter().chain(&TAGS).enumerate() {
            if let Some(behind) = strip_word(&text[rest], word)
                && !behind.starts_with(|c: char| c.is_ascii_alphanumeric())
            {
                let span = Span::new(rest.start, text.span_of(behind).start);
                let is_in_capitals = !text[span].contains(char::is_lowercase);
                return Some(Self { kind, span, is_in_capitals, needs_capitals: position >= WORDS.len() });
            }
        }
        None
    }

    /// Whether `behind` goes on as in `deferred to v2`. `skipped on Windows` says when, and parks nothing.
    pub fn is_explained_by(&self, behind: &str) -> bool {
        let mut words = behind.split_whitespace();
        let Some(link) = words.next() else { return false };
        let links: &[&str] = match self.kind {
            ParkedKind::Deferred => &["to", "by", "for", "from", "per"],
            ParkedKind::Blocked => &["on", "by"],
            ParkedKind::OnHold | ParkedKind::OutOfScope => &["for", "per"],
            _ => &["per"],
        };
        let is_linked = is_any_word(link, links)
            || is_any_word(link, &["until", "pending", "because", "due"])
            || (is_any_word(link, &["for"]) && behind.contains("for now"));
        // `blocked by T003` is a dependency, and ends with that task.
        let names_task = self.kind == ParkedKind::Blocked && words.next().is_some_and(is_task_name);
        behind.starts_with(' ') && is_linked && !names_task
    }

    /// As in `blocked by the firewall`.
    pub fn has_an_agent(&self, behind: &str) -> bool {
        self.kind == ParkedKind::Blocked && strip_word(behind, " by ").is_some()
    }
}

fn is_task_name(word: &str) -> bool {
    is_any_word(word, &["task", "tasks"])
        || word.trim_start_matches('T').starts_with(|c: char| c.is_ascii_digit())
}
