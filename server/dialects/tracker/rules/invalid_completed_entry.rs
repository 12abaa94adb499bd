use super::{TRACKER, items};
use crate::dialects::tracker::section::{self, Purpose};
use crate::dialects::tracker::{Tracker, TrackerCx, item};
use crate::model::{DialectRule, Report, Severity, State, TaskIndex};
use crate::text::words::{pattern, quoted};
use crate::text::{Edit, SpanOf};

pub static RULE: DialectRule<Tracker> = DialectRule {
    name: "invalid-completed-entry",
    severity: Severity::Warning,
    explanation: "An entry in Completed does not start with a valid `YYYY-MM-DD HH:mm —`, and has no \
        date in brackets either. It can't be sorted or archived.",
    example_in: TRACKER,
    bad: "## Progress\n(none)\n## Completed\n- [x] Log errors\n",
    good: "## Progress\n(none)\n## Completed\n- 2026-03-01 17:30 — Log errors\n",
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    for (task, item) in items(cx) {
        if item.dated.is_some() || !is_entry(cx, task) {
            continue;
        }
        let entry = &cx.text[cx.node(task).body()];
        if let Some(dash) = wrong_dash(entry) {
            let span = cx.text.span_of(dash);
            report
                .add(span, "A Completed entry needs a long dash after its time; write ` — `")
                .offer("Write a long dash", Edit::replace(span, " — "));
        } else {
            let head = &entry[..entry.ceil_char_boundary("YYYY-MM-DD HH:mm".len())];
            let entry = quoted(entry);
            let message = format!(
                "{entry} does not start with a valid `YYYY-MM-DD HH:mm —`; add the time \
                when it was finished"
            );
            report.add(cx.text.span_of(head), message);
        }
    }
}

fn is_entry(cx: &TrackerCx, task: TaskIndex) -> bool {
    cx.task(task).state == State::Done
        && section::of(cx, task).purpose == Purpose::Completed
        && cx.node(task).depth == 0
}

/// What stands between a valid time and the title. Seconds, an offset or a second time are no title.
fn wrong_dash(entry: &str) -> Option<&str> {
    let rest = item::leading_date(entry).filter(|date| date.has_time)?.rest;
    let found = pattern!(r"^(?<dash>[ :–-]* )(?<title>.*)").captures(rest)?;
    if pattern!(r"^([0-9]{1,2}:[0-9]{2}|[AaPp][Mm] |[A-Z]{3,4} [—–-]|[+-][0-9]{2}:?[0-9]{2})")
        .is_match(&found["title"])
    {
        return None;
    }
    Some(found.name("dash")?.as_str())
}
