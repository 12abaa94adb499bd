//! Comparing and showing what people wrote.

use std::borrow::Cow;

/// Compiles a pattern once, where it is used.
macro_rules! pattern {
    ($pattern:expr) => {{
        static COMPILED: std::sync::LazyLock<::regex::Regex> =
            std::sync::LazyLock::new(|| ::regex::Regex::new($pattern).expect("a valid pattern"));
        &*COMPILED
    }};
}
pub(crate) use pattern;

const EXCERPT_CHARS: usize = 80;

/// Strips an ASCII `prefix` in any letter case. A space in it matches any run of white space.
pub fn strip_word<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let mut rest = text;
    for expected in prefix.bytes() {
        let after = match expected {
            b' ' => rest.trim_start(),
            _ if rest.as_bytes().first()?.eq_ignore_ascii_case(&expected) => &rest[1..],
            _ => return None,
        };
        if after.len() == rest.len() {
            return None;
        }
        rest = after;
    }
    Some(rest)
}

pub fn is_word(text: &str, word: &str) -> bool {
    strip_word(text, word).is_some_and(str::is_empty)
}

pub fn is_any_word(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| is_word(text, word))
}

/// Splits off the leading ASCII digits.
pub fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// Lower-case words joined by single spaces: the same for `## ✅ Completed:` and `## completed`.
pub fn folded(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    for word in text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        if !result.is_empty() {
            result.push(' ');
        }
        result.extend(word.chars().flat_map(char::to_lowercase));
    }
    result
}

/// One line with single spaces and no control characters.
pub fn one_line(text: &str) -> String {
    printable(&text.split_whitespace().collect::<Vec<_>>().join(" ")).into_owned()
}

/// A short single line of `text`, without bold marks, for a message or a label.
pub fn excerpt(text: &str) -> String {
    let text = text.trim();
    let head = &text[..text.floor_char_boundary(EXCERPT_CHARS * 8)];
    let line = one_line(&head.replace("**", ""));
    match line.char_indices().nth(EXCERPT_CHARS) {
        Some((cut, _)) => format!("{}…", line[..cut].trim_end()),
        None => line,
    }
}

pub fn quoted(text: &str) -> String {
    format!("“{}”", excerpt(text))
}

/// Replaces what could steer a terminal or reorder a line. Tabs stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| {
        (c.is_control() && c != '\t') || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if text.contains(steers) { text.replace(steers, "\u{fffd}").into() } else { text.into() }
}

/// `1 task`, `2 tasks`.
pub fn counted(count: usize, noun: &str) -> String {
    match (count, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "open criterion") => format!("{count} open criteria"),
        (_, "entry") => format!("{count} entries"),
        _ => format!("{count} {noun}s"),
    }
}

/// The first few of `items`, and how many more there are.
pub fn listed(items: impl IntoIterator<Item = String>, total: usize) -> String {
    const SHOWN: usize = 5;
    let shown = items.into_iter().take(SHOWN).collect::<Vec<_>>().join(", ");
    if total > SHOWN { format!("{shown} and {} more", total - SHOWN) } else { shown }
}

/// The candidate that `word` is most likely a slip for.
pub fn nearest<S: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let word = word.get(..word.floor_char_boundary(64))?.to_lowercase();
    let scored = candidates.into_iter().map(|candidate| {
        let known = candidate.as_ref().to_lowercase();
        let shared = word.bytes().zip(known.bytes()).take_while(|(a, b)| a == b).count();
        ((strsim::osa_distance(&word, &known), usize::MAX - shared), candidate)
    });
    let ((distance, _), best) = scored.min_by_key(|(score, _)| *score)?;
    (distance <= word.len().div_ceil(2).min(3)).then_some(best)
}

/// `3 h 5 min`, `2 days`: as exact as a reader needs.
pub fn duration(seconds: i64) -> String {
    let minutes = seconds.max(0) / 60;
    match (minutes / 60, minutes % 60) {
        (0, minutes) => format!("{minutes} min"),
        (hours @ 48.., _) => format!("{} days", hours / 24),
        (hours, 0) => format!("{hours} h"),
        (hours, minutes) => format!("{hours} h {minutes} min"),
    }
}
