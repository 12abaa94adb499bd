use super::LOOP_TRACKER;
use crate::dialects::tracker::{Tracker, TrackerCx, ralph_loop};
use crate::model::{DialectRule, Report, Severity};
use crate::text::words::counted;

pub static RULE: DialectRule<Tracker> = DialectRule {
    name: "loop-exits-early",
    severity: Severity::Info,
    explanation: "A Ralph loop would report success with unfinished items left. It stops when it \
        counts no `- [ ]` and at least one `- [x]`, and it does not count blocked items.",
    example_in: LOOP_TRACKER,
    bad: "- [x] Log errors\n- [BLOCKED:P1:selfable] Retry uploads\n",
    good: "- [x] Log errors\n- [ ] Retry uploads\n",
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    if !ralph_loop::tally(cx).is_some_and(|tally| tally.ends_the_run()) {
        return;
    }
    let Some(first) = cx.plan.tasks.iter().find(|task| task.holds_open()) else { return };
    let left = counted(ralph_loop::unfinished(cx), "item");
    let fault =
        format!("The Ralph loop sees no open checkbox, so it would exit early with {left} unfinished");
    report.add(first.marker, format!("{fault}; write `- [ ]` on each item that it should do"));
}
