//! Comparing and showing what people wrote.

use std::borrow::Cow;
use std::cmp::Reverse;

use strsim::osa_distance;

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
/// These bytes are enough for that many of the widest characters, and as much again of spaces and bold marks.
const EXCERPT_SOURCE_BYTES: usize = EXCERPT_CHARS * 8;
const MOST_LISTED: usize = 5;
/// Only this many bytes are compared, which keeps a huge word quick.
const LONGEST_COMPARED: usize = 64;
const MOST_TYPOS: usize = 3;
const SECONDS_PER_MINUTE: i64 = 60;
const MINUTES_PER_HOUR: i64 = 60;
const HOURS_PER_DAY: i64 = 24;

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
    // The first two tests settle nearly all cases, and are much the quicker.
    text == word || (text.len() >= word.len() && strip_word(text, word).is_some_and(str::is_empty))
}

pub fn is_any_word(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| is_word(text, word))
}

/// Whether `word` is in `list`, whose words are parted by single spaces.
pub fn is_listed(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Whether any word of `text` is in `list`, which is in lower case.
pub fn has_listed_word(text: &str, list: &str) -> bool {
    folded(text).split(' ').any(|word| is_listed(word, list))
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
        if word.is_ascii() {
            result.push_str(word);
        } else {
            result.extend(word.chars().flat_map(char::to_lowercase));
        }
    }
    result.make_ascii_lowercase();
    result
}

/// One line with single spaces and no control characters.
pub fn one_line(text: &str) -> String {
    printable(&text.split_whitespace().collect::<Vec<_>>().join(" ")).into_owned()
}

/// For planls's own English words at the start of a sentence.
pub fn capitalized(text: &str) -> String {
    let mut text = text.to_owned();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// A short single line of `text`, without bold marks, for a message or a label.
pub fn excerpt(text: &str) -> String {
    let text = text.trim();
    let head = &text[..text.floor_char_boundary(EXCERPT_SOURCE_BYTES)];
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
    if text.contains(steers_display) { text.replace(steers_display, "\u{fffd}").into() } else { text.into() }
}

fn steers_display(c: char) -> bool {
    let breaks_or_reorders = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    breaks_or_reorders || (c.is_control() && c != '\t')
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
    let shown = items.into_iter().take(MOST_LISTED).collect::<Vec<_>>().join(", ");
    if total > MOST_LISTED { format!("{shown} and {} more", total - MOST_LISTED) } else { shown }
}

/// The candidate that `word` is most likely a slip for.
pub fn nearest<S: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let word = word[..word.floor_char_boundary(LONGEST_COMPARED)].to_lowercase();
    let best = candidates.into_iter().min_by_key(|candidate| Unlikeness::of(&word, candidate.as_ref()))?;
    let half_of_word = word.len().div_ceil(2);
    if Unlikeness::of(&word, best.as_ref()).typos > half_of_word.min(MOST_TYPOS) {
        return None;
    }
    Some(best)
}

/// Sorts the candidate with the fewest typos first, and of those the one that starts most alike.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Unlikeness {
    typos: usize,
    common_start: Reverse<usize>,
}

impl Unlikeness {
    fn of(word: &str, candidate: &str) -> Self {
        let candidate = candidate.to_lowercase();
        let common_start = word.bytes().zip(candidate.bytes()).take_while(|(a, b)| a == b).count();
        Self { typos: osa_distance(word, &candidate), common_start: Reverse(common_start) }
    }
}

/// `3 h 5 min`, `2 days`: as exact as a reader needs.
pub fn duration(seconds: i64) -> String {
    let all_minutes = seconds.max(0) / SECONDS_PER_MINUTE;
    let minutes = all_minutes % MINUTES_PER_HOUR;
    let hours = all_minutes / MINUTES_PER_HOUR;
    let days = hours / HOURS_PER_DAY;
    if days > 1 {
        format!("{days} days")
    } else if hours == 0 {
        format!("{minutes} min")
    } else if minutes == 0 {
        format!("{hours} h")
    } else {
        format!("{hours} h {minutes} min")
    }
}

/// `0.4 s`, `12 s`, `3 min 5 s`: for how long a program ran.
pub fn short_duration(time: std::time::Duration) -> String {
    let seconds = time.as_secs() as i64;
    match (seconds / SECONDS_PER_MINUTE, seconds % SECONDS_PER_MINUTE) {
        (0, ..10) if time.subsec_millis() > 0 => format!("{:.1} s", time.as_secs_f64()),
        (0, seconds) => format!("{seconds} s"),
        (minutes, 0) => format!("{minutes} min"),
        (minutes, seconds) => format!("{minutes} min {seconds} s"),
    }
}

/// A text as someone would type it: in lower case, on one line and without markup.
pub fn plain(text: &str) -> String {
    one_line(&text.replace(['*', '`', '\\'], "")).to_lowercase()
}

/// A path as one argument of a command.
pub fn shell_word(path: &str) -> String {
    let path = if path.starts_with('-') { format!("./{path}") } else { path.to_owned() };
    if path.chars().all(|c| c.is_alphanumeric() || "/._-@".contains(c)) {
        return path;
    }
    format!("'{}'", path.replace('\'', r"'\''"))
}
