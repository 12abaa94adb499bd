use super::{TRACKER, open_items};
use crate::dialects::tracker::{Tracker, TrackerCx};
use crate::model::{DialectRule, Report, Severity};
use crate::text::lines_in;

pub static RULE: DialectRule<Tracker> = DialectRule {
    name: "item-too-long",
    severity: Severity::Info,
    explanation: "An unfinished item has more than 10 lines. Every agent reads the whole tracker, \
        so details belong in a file of their own.",
    example_in: TRACKER,
    bad: concat!(
        "## Progress\n",
        "- [ ] Retry uploads\n",
        "  - 1\n",
        "  - 2\n",
        "  - 3\n",
        "  - 4\n",
        "  - 5\n",
        "  - 6\n",
        "  - 7\n",
        "  - 8\n",
        "  - 9\n",
        "  - 10\n",
    ),
    good: "## Progress\n- [ ] Retry uploads\n  - See docs/retry.md\n",
    check,
};

const MAX_LINES: usize = 10;

fn check(cx: &TrackerCx, report: &mut Report) {
    for task in open_items(cx) {
        let length = lines_in(cx.text, cx.task(task).span).filter(|line| !line.is_blank()).count();
        if length > MAX_LINES {
            let fault = format!("{} has {length} lines, more than {MAX_LINES}", cx.name(task));
            report.add(
                cx.task(task).marker,
                format!("{fault}; move its details to another file and link to it"),
            );
        }
    }
}
