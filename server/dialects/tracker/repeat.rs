//! `[REPEAT]` items, with their `period` and `last run`.

use jiff::{Timestamp, ToSpan};

use super::{TrackerCx, item};
use crate::model::{TaskIndex, edits};
use crate::text::words::{duration, pattern};
use crate::text::{Edit, Span, SpanOf};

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

/// The value of `last run`: a date, `never`, or an empty span.
fn last_run(cx: &TrackerCx, task: TaskIndex) -> Option<Span> {
    let field = pattern!(
        r"(?i-u)last[ _]run[*_:`]+ *`?(?<value>[0-9]{4}-[0-9]{2}-[0-9]{2}([ T][0-9]{2}:[0-9]{2})?|never|)"
    );
    let value = field.captures(&cx.text[cx.task(task).span])?.name("value")?;
    Some(cx.text.span_of(value.as_str()))
}

/// `None` without a period that can be read.
pub fn due_at(cx: &TrackerCx, task: TaskIndex) -> Option<Timestamp> {
    if !item::of(cx, task).is_repeat {
        return None;
    }
    let period = period(cx, task)?;
    let Some(last_run) = last_run(cx, task).and_then(|value| item::leading_date(&cx.text[value])) else {
        return Some(ALWAYS_DUE);
    };
    let last_run = last_run.at.to_zoned_datetime(cx.facts.now.time_zone().clone()).ok()?;
    Some(last_run.checked_add(period).ok()?.timestamp())
}

/// By how many seconds it is overdue.
pub fn overdue(cx: &TrackerCx, task: TaskIndex) -> Option<i64> {
    let late = seconds_since(cx, due_at(cx, task)?);
    if late >= 0 { Some(late) } else { None }
}

pub fn describe(cx: &TrackerCx, task: TaskIndex) -> Option<String> {
    let due = due_at(cx, task)?;
    let late = seconds_since(cx, due);
    if due == ALWAYS_DUE {
        Some("Due: it has no last run".into())
    } else if late >= 0 {
        Some(format!("Due for {}", duration(late)))
    } else {
        Some(format!("Due in {}", duration(-late)))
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
    if value.is_empty() && !cx.text[..value.start].ends_with([' ', '`']) {
        Edit::replace(value, format!(" {now}"))
    } else {
        Edit::replace(value, now)
    }
}
