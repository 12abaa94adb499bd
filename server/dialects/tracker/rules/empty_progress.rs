use super::TRACKER;
use crate::dialects::tracker::section::{self, Purpose};
use crate::dialects::tracker::{Tracker, TrackerCx};
use crate::model::{DialectRule, Report, Severity, edits};
use crate::syntax::Node;
use crate::text::line_at;

pub static RULE: DialectRule<Tracker> = DialectRule {
    name: "empty-progress",
    severity: Severity::Info,
    explanation: "The Progress section is empty, without even `(none)`, so a reader can't tell whether its \
        items were lost. The fix is safe.",
    example_in: TRACKER,
    bad: "## Progress\n\n## Completed\n",
    good: "## Progress\n\n(none)\n\n## Completed\n",
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    let Some(group) = section::find(cx, Purpose::Progress) else { return };
    let [heading, content @ ..] = cx.doc.outline().within(section::extent(cx, group)) else { return };
    if content.iter().any(|node| says_something(cx, node)) {
        return;
    }
    let end = heading.span().end;
    let has_text_right_below = end < cx.text.len() && !line_at(cx.text, end).is_blank();
    let lines = if has_text_right_below { "\n(none)\n\n" } else { "\n(none)\n" };
    report
        .add(heading.body(), "The Progress section is empty; write `(none)` to show that no item was lost")
        .fix("Write (none)", vec![edits::insert_lines(cx.text, end, lines)]);
}

fn says_something(cx: &TrackerCx, node: &Node) -> bool {
    node.is_item() || cx.text[node.span()].contains(char::is_alphanumeric)
}
