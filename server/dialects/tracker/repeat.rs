//! `[REPEAT]` items, with their `period` and `last run`.

use jiff::{Timestamp, ToSpan};

use super::{TrackerCx, item};
use crate::model::{TaskIndex, edits};
use crate::text::words::{duration, pattern};
use crate::text::{Edit, SpanOf, lines_in};

/// When an item that never ran is due.
const ALWAYS_DUE: Timestamp = Timestamp::UNIX_EPOCH;

fn period(cx: &TrackerCx, task: TaskIndex) -> Option<jiff::Span> {
    let field = pattern!(
        r"(?i-u)period[*_:` ]+((?<word>daily|weekly|monthly)|(?<count>[0-9]{1,4}) ?(?<unit>[hdw]))\b"
    );
    let found = field.captures(&cx.text[cx.task(task).span])?;
    let count: i64 = match found.name("count") {
        Some(digits) => digits.as_str().parse().ok()?,
        None => 1,
    };
    let unit = found.name("unit").or(found.name("word"))?;
    match unit.as_str().to_ascii_lowercase().as_str() {
        "h" => Some(count.hours()),
        "d" | "daily" => Some(count.days()),
        "w" | "weekly" => Some(count.weeks()),
        _ => Some(count.months()),
    }
}

/// The rest of the line behind the field `last run`. One on a line of its own goes before one in the title.
fn last_run<'a>(cx: &TrackerCx<'a>, task: TaskIndex) -> Option<&'a str> {
    let mut in_title = None;
    for line in lines_in(cx.text, cx.task(task).span) {
        let Some(value) = last_run_in(line.text) else { continue };
        if cx.doc.outline().is_verbatim(line.start) || is_in_other_chore(cx, task, line.start) {
            continue;
        }
        if line.start > cx.task(task).span.start {
            return Some(value);
        }
        in_title = Some(value);
    }
    in_title
}

/// A field opens its line, or follows punctuation or the period. Elsewhere `last run` is part of a sentence.
fn last_run_in(line: &str) -> Option<&str> {
    let field = pattern!(concat!(
        r"(^|[-+*,;.(|`·—–]\s|[,;(`]|(?i-u:period)[*_:` ]+[0-9a-z]+\s)\s*[*_`]*",
        r"(?i-u:last[ _]run)([*_`]* ?:[*_`]*|[*_`]{2}) *`?",
    ));
    Some(&line[field.find(line)?.end()..])
}

fn is_in_other_chore(cx: &TrackerCx, task: TaskIndex, offset: usize) -> bool {
    let mut around = cx.plan.ancestry(cx.plan.task_at(offset, cx.text));
    around.find(|&inner| item::of(cx, inner).is_repeat) != Some(task)
}

/// The start of a `last run` value that a stamp replaces: a date, a day in words, or a way to say never.
fn replaceable(value: &str) -> Option<&str> {
    let date = pattern!(concat!(
        r"^[0-9]{4}-[0-9]{2}-[0-9]{2}",
        r"([ T][0-9]{1,2}:[0-9]{2}(:[0-9]{2}(\.[0-9]+)?)?(Z|[+-][0-9]{2}:?[0-9]{2})?)?",
    ));
    if let Some(found) = date.find(value) {
        return Some(found.as_str());
    }
    let word = pattern!(concat!(
        r"^(?<word>[(_*]*(?i-u:never|none|tbd|todo|n/a|unknown|today|yesterday)[_*]*|[-—–?]*)",
        r"\s*($|[,;.()`|]|[-—–] )",
    ));
    let found = word.captures(value)?;
    let word = found.name("word")?.as_str();
    if !word.contains('(') {
        return Some(word);
    }
    let closer = pattern!(r"^\)[_*]*").find(&value[word.len()..])?;
    Some(&value[..word.len() + closer.len()])
}

/// `None` without a period that can be read.
pub fn due_at(cx: &TrackerCx, task: TaskIndex) -> Option<Timestamp> {
    if !item::of(cx, task).is_repeat {
        return None;
    }
    let period = period(cx, task)?;
    let Some(last_run) = last_run(cx, task).and_then(item::leading_date) else {
        return Some(ALWAYS_DUE);
    };
    let last_run = last_run.at.to_zoned_datetime(cx.facts.now.local().time_zone().clone()).ok()?;
    Some(last_run.checked_add(period).ok()?.timestamp())
}

/// By how many seconds a recurring item is overdue.
pub fn overdue(cx: &TrackerCx, task: TaskIndex) -> Option<i64> {
    let late = seconds_since(cx, due_at(cx, task)?);
    if late >= 0 { Some(late) } else { None }
}

pub fn describe(cx: &TrackerCx, task: TaskIndex) -> Option<String> {
    let due = due_at(cx, task)?;
    let late = seconds_since(cx, due);
    if due == ALWAYS_DUE {
        Some("It is due, since it has no `last run` date".into())
    } else if late >= 0 {
        Some(format!("It has been due for {}", duration(late)))
    } else {
        Some(format!("It is due in {}", duration(-late)))
    }
}

fn seconds_since(cx: &TrackerCx, moment: Timestamp) -> i64 {
    cx.facts.now.timestamp().as_second() - moment.as_second()
}

pub fn stamp(cx: &TrackerCx, task: TaskIndex) -> Edit {
    let now = cx.timestamp();
    let Some(value) = last_run(cx, task) else {
        return edits::append_children(cx, task, &[format!("**last run**: {now}")]);
    };
    let start = cx.text.span_of(value).start;
    let gap = if cx.text[..start].ends_with([' ', '`']) { "" } else { " " };
    match replaceable(value) {
        Some(old) if old.is_empty() && value.starts_with(['(', '|']) => {
            Edit::insert(start, format!("{gap}{now} "))
        }
        Some(old) => Edit::replace(cx.text.span_of(old), format!("{gap}{now}")),
        None => Edit::insert(start, format!("{gap}{now}; was: ")),
    }
}
