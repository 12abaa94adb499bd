use super::TRACKER;
use crate::dialects::tracker::section::{self, Purpose};
use crate::dialects::tracker::{Tracker, TrackerCx};
use crate::model::{DialectRule, Example, Report, RuleInfo, Severity, edits};

pub static RULE: DialectRule<Tracker> = DialectRule {
    info: RuleInfo {
        name: "empty-progress",
        severity: Severity::Info,
        explanation: "Progress holds nothing, not even `(none)`. A reader can't tell that from lost items. The fix is safe.",
        example: Example::new(
            TRACKER,
            "## Progress\n\n## Completed\n",
            "## Progress\n\n(none)\n\n## Completed\n",
        ),
    },
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    let Some(group) = section::find(cx, Purpose::Progress) else { return };
    let extent = section::extent(cx, group);
    let [heading, rest @ ..] = cx.doc.outline().within(extent) else { return };
    if rest.iter().all(|node| !cx.text[node.span()].contains(char::is_alphanumeric) && !node.is_item()) {
        let is_tight = heading.span().end < cx.text.len()
            && !crate::text::line_at(cx.text, heading.span().end).is_blank();
        let edit = edits::insert_lines(
            cx.text,
            heading.span().end,
            if is_tight { "\n(none)\n\n" } else { "\n(none)\n" },
        );
        report.add(heading.body(), "Progress is empty; write `(none)`").fix("Write (none)", vec![edit]);
    }
}
