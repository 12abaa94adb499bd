use super::{TRACKER, items};
use crate::dialects::tracker::section::{self, Purpose};
use crate::dialects::tracker::{Tracker, TrackerCx, item};
use crate::model::{DialectRule, Example, Report, RuleInfo, Severity, State};
use crate::text::{Edit, Span, SpanOf, words::quoted};

pub static RULE: DialectRule<Tracker> = DialectRule {
    info: RuleInfo {
        name: "invalid-completed-entry",
        severity: Severity::Warning,
        explanation: "An entry in Completed does not start with a valid `YYYY-MM-DD HH:mm —`. It can't be sorted or archived.",
        example: Example::new(
            TRACKER,
            "## Progress\n(none)\n## Completed\n- [x] Log errors\n",
            "## Progress\n(none)\n## Completed\n- 2026-03-01 17:30 — Log errors\n",
        ),
    },
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    for (task, _) in
        items(cx).filter(|(task, item)| item.dated.is_none() && cx.task(*task).state == State::Done)
    {
        if section::of(cx, task).purpose == Purpose::Completed && cx.node(task).depth == 0 {
            let body = cx.node(task).body();
            let behind_time =
                item::date_time(&cx.text[body]).filter(|(_, has_time, _)| *has_time).map(|(.., rest)| rest);
            if let Some(rest) = behind_time {
                let dash = cx
                    .text
                    .span_of(&rest[..rest.len() - rest.trim_start_matches([' ', '-', '–', ':']).len()]);
                report
                    .add(dash, "An entry has ` — `, with a long dash, behind its time; write that")
                    .offer("Write a long dash", Edit::replace(dash, " — "));
                continue;
            }
            let head = Span::new(
                body.start,
                body.start + cx.text[body].ceil_char_boundary("YYYY-MM-DD HH:mm".len()),
            );
            report.add(
                head,
                format!(
                    "{} does not start with a valid `YYYY-MM-DD HH:mm —`; date it",
                    quoted(&cx.text[body])
                ),
            );
        }
    }
}
