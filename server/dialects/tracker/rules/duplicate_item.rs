use rustc_hash::FxHashMap;

use super::{TRACKER, open_items};
use crate::dialects::tracker::section::{self, MAIN_LEVEL};
use crate::dialects::tracker::{Tracker, TrackerCx};
use crate::model::{DialectRule, Example, GroupIndex, Report, RuleInfo, Severity, TaskIndex};

pub static RULE: DialectRule<Tracker> = DialectRule {
    info: RuleInfo {
        name: "duplicate-item",
        severity: Severity::Warning,
        explanation: "Two unfinished items have the same title, apart from letter case and spacing. Two \
            writers could each claim one.",
        example: Example::new(
            TRACKER,
            "## Progress\n- [ ] Retry uploads\n- [ ] retry uploads\n",
            "## Progress\n- [ ] Retry uploads\n",
        ),
    },
    check,
};

/// What two items must share to be the same.
#[derive(PartialEq, Eq, Hash)]
struct Identity {
    words: String,
    /// Under different sub-headings, the same words may be about different things.
    sub_heading: Option<GroupIndex>,
}

fn check(cx: &TrackerCx, report: &mut Report) {
    let mut firsts: FxHashMap<Identity, TaskIndex> = FxHashMap::default();
    for task in open_items(cx) {
        let title = cx.task(task).title;
        if title.is_empty() || cx.node(task).depth > 0 {
            continue;
        }
        let first = *firsts.entry(identity(cx, task)).or_insert(task);
        if first != task {
            let line = cx.line_of(first);
            report
                .add(title, format!("{} is also on line {line}; merge the two", cx.name(task)))
                .relate(cx.task(first).title, "The first of them");
        }
    }
}

fn identity(cx: &TrackerCx, task: TaskIndex) -> Identity {
    let title = &cx.text[cx.task(task).title];
    let mut words = String::with_capacity(title.len() + 1);
    for word in title.trim_end_matches('.').split_whitespace() {
        words += word;
        words += " ";
    }
    let sub_heading = if section::of(cx, task).level > MAIN_LEVEL { cx.task(task).group } else { None };
    Identity { words: words.to_lowercase(), sub_heading }
}
