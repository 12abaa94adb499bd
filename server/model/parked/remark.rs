//! A word such as `DEFERRED` that is set off from its title. In `Handle blocked users` it is not.

use super::word::{self, ParkingWord};
use super::{Parked, TitleLine};
use crate::text::words::is_any_word;
use crate::text::{Span, SpanOf};

/// Keeps a huge title quick.
const MOST_WORDS_TRIED: usize = 16;
/// `block` and `skip` put this between the word and the user's note.
pub const NOTE_SIGN: &str = " - ";
const EMPHASIS: [char; 2] = ['*', '_'];
/// Behind one of these, `**BLOCKED**` is what the sentence is about.
const LEADS_TO_A_VALUE: [&str; 22] = [
    "to", "as", "is", "are", "be", "the", "a", "an", "of", "when", "if", "for", "with", "and", "or", "not",
    "in", "status", "state", "marked", "show", "shows",
];

pub(super) fn find(line: &TitleLine) -> Option<Parked> {
    for word in word::all_in(line.text, line.span).take(MOST_WORDS_TRIED) {
        let remark = Remark {
            line,
            word,
            before: &line.text[line.span.start..word.span.start],
            behind: &line.text[word.span.end..line.span.end],
        };
        if let Some(parked) = remark.parked() {
            return Some(parked);
        }
    }
    None
}

struct Remark<'a> {
    line: &'a TitleLine<'a>,
    word: ParkingWord,
    before: &'a str,
    behind: &'a str,
}

impl Remark<'_> {
    fn parked(&self) -> Option<Parked> {
        let is_in_code = self.before.matches('`').count() % 2 == 1 && self.behind.contains('`');
        if is_in_code || (self.word.needs_capitals && !self.word.is_in_capitals) {
            return None;
        }
        let lead = self.before.trim_end_matches(|c: char| c == ' ' || is_emoji(c));
        let unemphasised = lead.trim_end_matches(EMPHASIS);
        let opens_emphasis = unemphasised.len() < lead.len()
            && (unemphasised.is_empty() || unemphasised.ends_with(char::is_whitespace));
        if let Some(outside) = unemphasised.strip_suffix('(') {
            self.in_brackets(outside, '(', ')')
        } else if let Some(outside) = unemphasised.strip_suffix('[') {
            self.in_brackets(outside, '[', ']')
        } else if opens_emphasis {
            self.in_emphasis(unemphasised, &lead[unemphasised.len()..])
        } else if self.word.needs_capitals {
            None
        } else {
            self.opening_the_title().or_else(|| self.closing_the_title())
        }
    }

    /// `(BLOCKED - no key)` or `[Deferred]`.
    fn in_brackets(&self, outside: &str, opening: char, closing: char) -> Option<Parked> {
        let inside = &self.behind[..closing_bracket(self.behind, opening, closing)];
        let rest = &self.behind[inside.len()..];
        let after = rest.strip_prefix(closing).unwrap_or(rest);
        let is_call_or_index = outside.ends_with(|c: char| c.is_ascii_alphanumeric());
        let is_link = closing == ']' && after.starts_with('(');
        let is_escaped = outside.ends_with('\\');
        if is_call_or_index || is_link || is_escaped || !self.is_nothing_or_reason(inside) {
            return None;
        }
        let marker = Span::new(self.span_of(outside).end, self.span_of(after).start);
        let is_unmistakable = self.word.is_in_capitals && starts_with_separator(inside) && closing == ')';
        let ends_title = self.line.ends_at(marker.end) && (closing == ')' || !leads_to_a_value(outside));
        if is_unmistakable || ends_title || self.line.starts_at(marker.start) {
            // The signs of a note, as in `*.rs`, are part of it.
            let reason = match inside.strip_prefix(NOTE_SIGN) {
                Some(note) => note.trim(),
                None => reason_in(inside),
            };
            return Some(self.marked_by(marker, reason));
        }
        None
    }

    /// `**DEFERRED**` or `_on hold: no key_`.
    fn in_emphasis(&self, outside: &str, signs: &str) -> Option<Parked> {
        let (inside, after) = self.behind.split_once(signs)?;
        if !self.is_nothing_or_reason(inside) {
            return None;
        }
        let marker = Span::new(self.span_of(outside).end, self.span_of(after).start);
        let is_set_off = if self.line.starts_at(marker.start) {
            // `**Blocked** users can't log in` is a sentence.
            self.word.is_in_capitals
                || inside.ends_with(':')
                || !after.trim_start().starts_with(char::is_lowercase)
        } else {
            let is_behind_dash = outside.trim_end().ends_with(['—', '–']) || outside.ends_with(" - ");
            let gives_reason = is_behind_dash && after.starts_with(", ");
            gives_reason || (self.line.ends_at(marker.end) && !leads_to_a_value(outside))
        };
        if is_set_off { Some(self.marked_by(marker, reason_in(inside))) } else { None }
    }

    /// `Deferred: Add the cache`.
    fn opening_the_title(&self) -> Option<Parked> {
        let is_explained = self.word.is_in_capitals && self.word.is_explained_by(self.behind);
        let is_set_off = starts_with_separator(self.behind) || is_explained;
        if !is_set_off || !self.line.starts_at(self.word.span.start) {
            return None;
        }
        let title = self.behind.trim_start_matches(is_separator);
        let marker = Span::new(self.word.span.start, self.span_of(title).start);
        let no_reason = &self.line.text[Span::at(marker.end)];
        Some(self.marked_by(marker, no_reason))
    }

    /// `Add the cache - DEFERRED` or `Add the cache; blocked on the vendor`.
    fn closing_the_title(&self) -> Option<Parked> {
        let title = self.before.trim_end_matches(|c: char| c == ' ' || c == '*' || is_emoji(c));
        let has_emoji = self.before[title.len()..].contains(is_emoji);
        let is_set_off = title.ends_with(['—', '–', ';'])
            || title.ends_with(" -")
            || title.ends_with(" --")
            || (title.ends_with('.') && self.before.ends_with(' '))
            || (has_emoji && self.word.is_in_capitals);
        // `— blocked by the firewall` may be what a test expects.
        let may_be_outcome = !self.word.is_in_capitals && self.word.has_an_agent(self.behind);
        let is_remark = self.is_nothing_or_reason(self.behind) || self.behind.trim_start().starts_with('(');
        if !is_set_off || may_be_outcome || !is_remark || self.line.starts_at(self.word.span.start) {
            return None;
        }
        let start = self.span_of(title.trim_end_matches(['—', '–', ';', '-'])).end;
        let end = self.span_of(self.behind.trim_end()).end;
        Some(self.marked_by(Span::new(start, end), reason_in(self.behind)))
    }

    /// `rest` is what follows the word.
    fn is_nothing_or_reason(&self, rest: &str) -> bool {
        let rest = rest.trim_start_matches(EMPHASIS);
        let goes_on_in_prose = rest.strip_prefix(", ").is_some_and(|on| on.starts_with(char::is_lowercase));
        !rest.contains(char::is_alphanumeric)
            || starts_with_separator(rest)
            || self.word.is_explained_by(rest)
            || (self.word.is_in_capitals && goes_on_in_prose)
    }

    /// `marker` is what to remove to unpark the task.
    fn marked_by(&self, marker: Span, reason: &str) -> Parked {
        Parked {
            kind: self.word.kind,
            marker,
            reason: self.span_of(reason),
            is_by_section: false,
            is_set_apart: false,
        }
    }

    fn span_of(&self, part: &str) -> Span {
        self.line.text.span_of(part)
    }
}

/// `rest` without the signs that set it off from the word.
fn reason_in(rest: &str) -> &str {
    let reason = rest.trim_start_matches(|c| is_separator(c) || c == '*').trim_end_matches([' ', '*']);
    reason.strip_prefix('(').and_then(|opened| opened.strip_suffix(')')).unwrap_or(reason)
}

/// Where the bracket that is open at the start of `text` closes, or else the end.
fn closing_bracket(text: &str, opening: char, closing: char) -> usize {
    let mut depth = 0;
    let mut unopened = Vec::new();
    for (at, c) in text.char_indices() {
        if text[..at].ends_with('\\') {
            continue;
        }
        if c == opening {
            depth += 1;
        } else if c == closing && depth == 0 {
            unopened.push(at);
        } else if c == closing {
            depth -= 1;
        }
    }
    match unopened[..] {
        // A note may hold a lone bracket, as in `(BLOCKED - a) keys)`.
        [.., last] if text.starts_with(NOTE_SIGN) && last + 1 == text.trim_end().len() => last,
        [first, ..] => first,
        // What follows in brackets of its own, such as a dependency, is no part of `(BLOCKED - sad :( face)`.
        [] => text.find(&format!("{closing} {opening}")).or(text.rfind(closing)).unwrap_or(text.len()),
    }
}

/// Whether a remark ends just where `rest` does. `rest` is all that follows its word, such as ` - no key)`.
pub fn ends_remark(rest: &str) -> bool {
    closing_bracket(rest, '(', ')') + ")".len() == rest.len()
}

fn starts_with_separator(text: &str) -> bool {
    let spaced = text.trim_start();
    spaced.starts_with([':', '—', '–']) || (spaced.starts_with('-') && spaced.len() < text.len())
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ":—–-,".contains(c)
}

fn leads_to_a_value(before: &str) -> bool {
    let last_word = before.split_whitespace().next_back().unwrap_or_default();
    is_any_word(last_word, &LEADS_TO_A_VALUE) || last_word.ends_with([',', '/', '=', ':', '→', '>'])
}

/// Such as ⏸️ or 🚫.
fn is_emoji(c: char) -> bool {
    matches!(c, '\u{2300}'..='\u{27bf}' | '\u{fe0f}' | '\u{1f300}'..='\u{1faff}')
}
