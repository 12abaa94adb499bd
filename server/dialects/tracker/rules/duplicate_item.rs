use rustc_hash::FxHashMap;

use super::{TRACKER, open_items};
use crate::dialects::tracker::{Tracker, TrackerCx};
use crate::model::{DialectRule, Example, Report, RuleInfo, Severity};

pub static RULE: DialectRule<Tracker> = DialectRule {
    info: RuleInfo {
        name: "duplicate-item",
        severity: Severity::Warning,
        explanation: "Two unfinished items have the same title, apart from letter case and spacing. Two writers could each claim one.",
        example: Example::new(
            TRACKER,
            "## Progress\n- [ ] Retry uploads\n- [ ] retry uploads\n",
            "## Progress\n- [ ] Retry uploads\n",
        ),
    },
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    let mut seen: FxHashMap<(String, Option<usize>), usize> = FxHashMap::default();
    for task in open_items(cx).filter(|&task| !cx.task(task).title.is_empty() && cx.node(task).depth == 0) {
        let words = cx.text[cx.task(task).title].trim_end_matches('.').split_whitespace();
        let key = words
            .fold(String::with_capacity(cx.task(task).title.len()), |key, word| key + word + " ")
            .to_lowercase();
        // Under different sub-headings, the same words may be about different things.
        let topic = cx.task(task).group.filter(|_| super::section::of(cx, task).level > 2);
        let first = *seen.entry((key, topic)).or_insert(task);
        if first != task {
            let message = format!(
                "{} is also on line {}; merge the two",
                cx.name(task),
                cx.line(cx.task(first).span.start)
            );
            report.add(cx.task(task).title, message).relate(cx.task(first).title, "The first of them");
        }
    }
}
