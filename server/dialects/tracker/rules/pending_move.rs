use super::{MOVE_TO_COMPLETED, TRACKER};
use crate::dialects::tracker::edits::completion;
use crate::dialects::tracker::section::{self, Purpose};
use crate::dialects::tracker::{Tracker, TrackerCx};
use crate::model::{DialectRule, Report, Severity};

pub static RULE: DialectRule<Tracker> = DialectRule {
    name: "pending-move",
    severity: Severity::Hint,
    explanation: "A finished item is still in a section for open work. `planls tidy` moves all of them \
        to Completed.",
    example_in: TRACKER,
    bad: "## Progress\n- [x] Log errors\n",
    good: "## Progress\n(none)\n## Completed\n- 2026-03-01 17:30 — Log errors\n",
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    for task in completion::pending(cx) {
        // `wrong-section` reports those in Hold.
        if section::of(cx, task).purpose != Purpose::Hold {
            let finding = report.add(cx.task(task).marker, "This item is finished; move it to Completed");
            finding.offer_verb("Move to Completed", task, MOVE_TO_COMPLETED);
        }
    }
}
