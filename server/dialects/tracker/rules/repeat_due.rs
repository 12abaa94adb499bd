use super::{TRACKER, items};
use crate::dialects::tracker::{Tracker, TrackerCx, edits, repeat};
use crate::model::{DialectRule, Report, Severity};

pub static RULE: DialectRule<Tracker> = DialectRule {
    name: "repeat-due",
    severity: Severity::Info,
    explanation: "The period of a `[REPEAT]` item has passed since its last run. A period is \
        `daily`, `weekly`, `monthly`, or a number of hours, days or weeks such as `12h`, `3d` or `2w`.",
    example_in: TRACKER,
    bad: concat!(
        "## Progress\n",
        "(none)\n",
        "## REPEAT\n",
        "- [REPEAT] Rotate logs\n",
        "  - **period**: weekly\n",
        "  - **last run**: 2026-01-05\n",
    ),
    good: concat!(
        "## Progress\n",
        "(none)\n",
        "## REPEAT\n",
        "- [REPEAT] Rotate logs\n",
        "  - **period**: weekly\n",
        "  - **last run**: 2026-03-02 09:15\n",
    ),
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    for (task, _) in items(cx) {
        if repeat::overdue(cx, task).is_some() {
            let message = format!("{} is due again; do it, then update its `last run` date", cx.name(task));
            report.add(cx.task(task).marker, message).offer_with(|| edits::actions(cx, task));
        }
    }
}
