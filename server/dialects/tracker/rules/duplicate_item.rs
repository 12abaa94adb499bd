use rustc_hash::FxHashMap;

use super::{TRACKER, open_items};
use crate::dialects::tracker::section::{self, MAIN_LEVEL};
use crate::dialects::tracker::{Tracker, TrackerCx};
use crate::identity::{self, Digest};
use crate::model::{DialectRule, GroupIndex, Report, Severity, TaskIndex};

pub static RULE: DialectRule<Tracker> = DialectRule {
    name: "duplicate-item",
    severity: Severity::Warning,
    explanation: "Two unfinished items have the same title, apart from letter case and spacing. Two \
        writers could each claim one.",
    example_in: TRACKER,
    bad: "## Progress\n- [ ] Retry uploads\n- [ ] retry uploads\n",
    good: "## Progress\n- [ ] Retry uploads\n",
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    let mut firsts: FxHashMap<(Digest, Option<GroupIndex>), TaskIndex> = FxHashMap::default();
    for task in open_items(cx) {
        let title = cx.task(task).title;
        // No two items have one ticket.
        if title.is_empty() || cx.task(task).id_span.is_some() || cx.node(task).depth > 0 {
            continue;
        }
        // Under different sub-headings, the same words may be about different things.
        let sub_heading = if section::of(cx, task).level > MAIN_LEVEL { cx.task(task).group } else { None };
        let first = *firsts.entry((Digest::of(&cx.text[title]), sub_heading)).or_insert(task);
        if first != task && identity::is_same_title(cx.raw_title(first), cx.raw_title(task)) {
            let line = cx.line_of(first);
            report
                .add(title, format!("{} is also on line {line}; merge the two", cx.name(task)))
                .relate(cx.task(first).title, "The first of them");
        }
    }
}
