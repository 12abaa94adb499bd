//! `[REPEAT]` items, with their `period` and `last run`.

use jiff::{Timestamp, ToSpan};

use super::{TrackerCx, item};
use crate::model::edits;
use crate::text::words::{duration, pattern};
use crate::text::{Edit, Span, SpanOf};

fn period(cx: &TrackerCx, task: usize) -> Option<jiff::Span> {
    let found = pattern!(r"(?i-u)period[*_:` ]+(daily|weekly|monthly|([0-9]{1,4}) ?([hdw]))\b")
        .captures(&cx.text[cx.task(task).span])?;
    let count = found.get(2).map_or(Some(1), |digits| digits.as_str().parse::<i64>().ok())?;
    Some(match found.get(3).or(found.get(1))?.as_str().as_bytes()[0].to_ascii_lowercase() {
        b'h' => count.hours(),
        b'd' => count.days(),
        b'w' => count.weeks(),
        _ => count.months(),
    })
}

/// The value of `last run`: a date, `never`, or an empty span.
fn last_run(cx: &TrackerCx, task: usize) -> Option<Span> {
    let field =
        pattern!(r"(?i-u)last[ _]run[*_:`]+ *`?([0-9]{4}-[0-9]{2}-[0-9]{2}([ T][0-9]{2}:[0-9]{2})?|never|)");
    Some(cx.text.span_of(field.captures(&cx.text[cx.task(task).span])?.get(1)?.as_str()))
}

/// `None` without a period that can be read. One that never ran is due from the start of time.
pub fn due_at(cx: &TrackerCx, task: usize) -> Option<Timestamp> {
    let period = item::of(cx, task).is_repeat.then(|| period(cx, task))??;
    let Some((at, ..)) = last_run(cx, task).and_then(|span| item::date_time(&cx.text[span])) else {
        return Some(Timestamp::UNIX_EPOCH);
    };
    Some(at.to_zoned_datetime(cx.facts.now.time_zone().clone()).ok()?.checked_add(period).ok()?.timestamp())
}

/// By how many seconds it is overdue.
pub fn overdue(cx: &TrackerCx, task: usize) -> Option<i64> {
    Some(cx.facts.now.timestamp().as_second() - due_at(cx, task)?.as_second()).filter(|seconds| *seconds >= 0)
}

pub fn describe(cx: &TrackerCx, task: usize) -> Option<String> {
    let due = due_at(cx, task)?;
    Some(match cx.facts.now.timestamp().as_second() - due.as_second() {
        _ if due == Timestamp::UNIX_EPOCH => "Due: it has no last run".into(),
        late @ 0.. => format!("Due for {}", duration(late)),
        early => format!("Due in {}", duration(-early)),
    })
}

pub fn stamp(cx: &TrackerCx, task: usize) -> Edit {
    match last_run(cx, task) {
        Some(span) if span.is_empty() && !cx.text[..span.start].ends_with([' ', '`']) => {
            Edit::replace(span, format!(" {}", cx.timestamp()))
        }
        Some(span) => Edit::replace(span, cx.timestamp()),
        None => edits::append_children(cx, task, &[format!("**last run**: {}", cx.timestamp())]),
    }
}
