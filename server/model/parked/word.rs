//! The words that can park work.

use regex::Regex;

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

/// Finds a piece of each of these words. It has few and long ones, so that it is quick to compile and to run.
pub(super) fn pieces() -> &'static Regex {
    pattern!(
        r"(?x) efer | EFER | ostp | OSTP | lock | LOCK | hold | Hold | HOLD | skip | Skip | SKIP | ncel | NCEL
        | on't | ON'T | wont | Wont | WONT | cope | COPE | FUTU | REMO | DROP | OBSO"
    )
}

pub(super) fn all_in(text: &str, part: Span) -> impl Iterator<Item = ParkingWord> {
    let searched = if pieces().is_match(&text[part]) { &text[part] } else { "" };
    let letters = searched.match_indices(|c: char| c.is_ascii_alphabetic());
    letters.filter_map(move |(offset, _)| ParkingWord::at(text, Span::new(part.start + offset, part.end)))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_is_found_as_people_write_it() {
        let is_found = |word: &str| all_in(word, Span::new(0, word.len())).count() == 1;
        for (word, _) in WORDS {
            let capitalised = word[..1].to_uppercase() + &word[1..];
            assert!(is_found(word) && is_found(&capitalised) && is_found(&word.to_uppercase()), "{word}");
        }
        for (tag, _) in TAGS {
            assert!(is_found(&tag.to_uppercase()), "{tag}");
        }
    }
}
