//! What the start of a line opens: a fence, a heading, HTML, a ruler or a merge conflict.
//!
//! Each function takes a line without its indentation and trailing space.

use memchr::memchr_iter;

use crate::text::words::{is_any_word, strip_word};

const SHORTEST_FENCE: usize = 3;
const SHORTEST_RULER: usize = 3;
const DEEPEST_HEADING: usize = 6;
/// The longest name of a block's tag is `blockquote`.
const LONGEST_TAG_NAME: usize = 10;
const VERBATIM_TAGS: [&str; 4] = ["pre", "script", "style", "textarea"];

/// The line that opens or closes a code block.
pub struct Fence<'a> {
    /// The fence's backticks or tildes.
    pub run: &'a str,
    /// The text behind them, usually a language.
    pub info: &'a str,
}

pub fn fence(content: &str) -> Option<Fence<'_>> {
    let sign = content.chars().next().filter(|sign| matches!(sign, '`' | '~'))?;
    let info = content.trim_start_matches(sign);
    let run = &content[..content.len() - info.len()];
    let is_code_span = sign == '`' && info.contains('`');
    if run.len() < SHORTEST_FENCE || is_code_span {
        return None;
    }
    Some(Fence { run, info: info.trim() })
}

pub struct Heading<'a> {
    pub level: u8,
    pub title: &'a str,
}

pub fn heading(content: &str) -> Option<Heading<'_>> {
    let rest = content.trim_start_matches('#');
    let level = content.len() - rest.len();
    let is_spaced = rest.is_empty() || rest.starts_with(char::is_whitespace);
    if !(1..=DEEPEST_HEADING).contains(&level) || !is_spaced {
        return None;
    }
    let mut title = rest.trim_start();
    let without_closing_hashes = title.trim_end_matches('#');
    if without_closing_hashes.ends_with(' ') {
        title = without_closing_hashes.trim_end();
    }
    Some(Heading { level: level as u8, title })
}

/// The name of an HTML tag, with the slash of a closing one.
pub fn tag_name(content: &str) -> Option<&str> {
    let tag = content.strip_prefix('<')?;
    let name_and_rest = tag.strip_prefix('/').unwrap_or(tag);
    let rest = name_and_rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    let name = &name_and_rest[..name_and_rest.len() - rest.len()];
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || name.len() > LONGEST_TAG_NAME {
        return None;
    }
    if !rest.is_empty() && !rest.starts_with([' ', '>', '/']) {
        return None;
    }
    Some(&tag[..tag.len() - rest.len()])
}

pub fn opens_verbatim_tag(content: &str) -> bool {
    tag_name(content).is_some_and(|name| is_any_word(name, &VERBATIM_TAGS))
}

/// The closing tag may stand anywhere in the line.
pub fn closes_verbatim_tag(content: &str) -> bool {
    for bracket in memchr_iter(b'<', content.as_bytes()) {
        let Some(name) = content[bracket..].strip_prefix("</") else { continue };
        for tag in VERBATIM_TAGS {
            if strip_word(name, tag).is_some_and(|rest| rest.starts_with('>')) {
                return true;
            }
        }
    }
    false
}

/// The shortest spelling of a thematic break, or of a heading's underline.
pub fn ruler(content: &str) -> Option<&'static str> {
    let sign = content.chars().next().filter(|sign| matches!(sign, '-' | '*' | '_' | '='))?;
    if !content.chars().all(|c| c == sign || c.is_whitespace()) {
        return None;
    }
    let count = content.matches(sign).count();
    if count < SHORTEST_RULER {
        return None;
    }
    let has_gaps = count < content.len();
    match sign {
        '=' if has_gaps => None,
        '=' => Some("==="),
        '-' if !has_gaps => Some("---"),
        _ => Some("___"),
    }
}

/// Whether it is a thematic break, such as `---`.
pub fn is_ruler(content: &str) -> bool {
    ruler(content).is_some_and(|spelling| spelling != "===")
}

/// A line such as `<<<<<<< HEAD`. A project may set git to write longer ones.
#[derive(Clone, Copy)]
pub struct ConflictMarker {
    pub sign: char,
    pub size: usize,
}

impl ConflictMarker {
    pub const USUAL_SIZE: usize = 7;

    pub fn of(content: &str) -> Option<Self> {
        let sign = content.chars().next().filter(|sign| matches!(sign, '<' | '|' | '=' | '>'))?;
        let label = content.trim_start_matches(sign);
        let size = content.len() - label.len();
        let is_marker =
            size >= Self::USUAL_SIZE && (label.trim().is_empty() || (sign != '=' && label.starts_with(' ')));
        if is_marker { Some(Self { sign, size }) } else { None }
    }
}

/// A longer row of `=` or `|` is more likely an underline or a table's.
pub fn is_conflict_marker(content: &str) -> bool {
    ConflictMarker::of(content)
        .is_some_and(|marker| marker.size == ConflictMarker::USUAL_SIZE || matches!(marker.sign, '<' | '>'))
}
