//! Dates, and the notes that say when an item was completed.

use jiff::civil::{Date, DateTime, Time};

use super::is_owner;
use crate::text::words::pattern;

pub struct LeadingDate<'a> {
    /// Midnight, where no time is written.
    pub at: DateTime,
    pub has_time: bool,
    /// The text behind it.
    pub rest: &'a str,
}

/// Reads `2026-03-01` or `2026-03-01 17:30` at the start of `text`.
pub fn leading_date(text: &str) -> Option<LeadingDate<'_>> {
    let (date, rest) = text.split_at_checked("YYYY-MM-DD".len())?;
    // `strptime` alone would also take numbers without their leading zeros.
    if !matches!(date.as_bytes(), [_, _, _, _, b'-', _, _, b'-', _, _]) {
        return None;
    }
    let date = Date::strptime("%Y-%m-%d", date).ok()?;
    match split_time(rest) {
        Some((time, rest)) => Some(LeadingDate { at: date.to_datetime(time), has_time: true, rest }),
        None => Some(LeadingDate { at: date.to_datetime(Time::midnight()), has_time: false, rest }),
    }
}

fn split_time(behind_date: &str) -> Option<(Time, &str)> {
    let (time, rest) = behind_date.strip_prefix([' ', 'T', '\u{a0}'])?.split_at_checked("HH:mm".len())?;
    Some((Time::strptime("%H:%M", time).ok()?, rest))
}

/// The note that Mark done appends, with the space before it.
pub fn completion_note(time: &str, owner: &str) -> String {
    format!(" ({time} completed: {owner})")
}

/// The note on a Completed entry. It has no time, since the entry starts with that.
pub fn owner_note(owner: &str) -> String {
    format!(" (completed: {owner})")
}

/// The [`completion_note`] or [`owner_note`] at the end of `line`.
pub fn own_note(line: &str) -> Option<&str> {
    let (title, note) = line.strip_suffix(')')?.rsplit_once('(')?;
    let owner = match leading_date(note) {
        Some(date) => date.rest.strip_prefix(" completed: ")?,
        None => note.strip_prefix("completed: ")?,
    };
    if is_owner(owner) && leading_date(owner).is_none() {
        Some(&line[title.trim_end().len()..])
    } else {
        None
    }
}

pub fn without_own_note(line: &str) -> &str {
    &line[..line.len() - own_note(line).unwrap_or_default().len()]
}

/// The owner in an [`own_note`].
pub fn noted_owner(line: &str) -> Option<&str> {
    own_note(line)?.strip_suffix(')')?.rsplit(' ').next()
}

/// The last date that opens a bracket, as in `PR #3 MERGED (2026-03-01)`.
pub fn date_in_brackets(line: &str) -> Option<DateTime> {
    line.rmatch_indices('(').find_map(|(at, _)| leading_date(&line[at + 1..])).map(|date| date.at)
}

/// When a ticked item's last note says that it was completed.
pub fn completed_at(line: &str) -> Option<DateTime> {
    let notes = pattern!(concat!(
        r"\((?<first>[0-9-]{10}([ T][0-9:]{5})?)(,| completed)",
        r"|[(;] ?completed:? (?<last>[0-9-]{10}([ T][0-9:]{5})?)",
    ));
    let mut latest = None;
    for note in notes.captures_iter(line) {
        let written = note.name("first").or(note.name("last"))?;
        if let Some(date) = leading_date(written.as_str()) {
            latest = Some(date.at);
        }
    }
    latest
}
