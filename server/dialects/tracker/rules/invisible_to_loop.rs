use super::{LOOP_TRACKER, items};
use crate::dialects::tracker::{Tracker, TrackerCx};
use crate::model::{DialectRule, Example, Report, RuleInfo, Severity, State};
use crate::text::{BOM, Edit};

pub static RULE: DialectRule<Tracker> = DialectRule {
    info: RuleInfo {
        name: "invisible-to-loop",
        severity: Severity::Warning,
        explanation: "An open box is written so that a Ralph loop does not count it. The loop counts only `- [ ]`, and \
        not on a first line behind a byte order mark. It may then stop with this item undone. Respelling the bullet \
        is safe. The rule applies in `.ralph/` and to `@fix_plan.md`.",
        example: Example::new(LOOP_TRACKER, "* [ ] Retry uploads\n", "- [ ] Retry uploads\n"),
    },
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    if !cx.data.ralph_loop.reads_it {
        return;
    }
    for (task, _) in
        items(cx).filter(|(task, _)| cx.task(*task).state == State::Open && cx.task(*task).holds_open())
    {
        let (node, start) = (cx.node(task), cx.task(task).span.start);
        let span = node.bullet().to(node.marker());
        // No editor sends the mark, so ask the disk.
        let is_behind_bom = &cx.text[..start] == BOM
            || (start == 0
                && cx.facts.files.saved(&cx.place.main).is_some_and(|saved| saved.as_str().starts_with(BOM)));
        if is_behind_bom {
            report.add(
                span,
                "The loop can't count a box behind the file's byte order mark; put a heading above it",
            );
        } else if &cx.text[span] != "- [ ]" && !node.is_malformed {
            let message = format!(
                "The loop counts only `- [ ]`, so it can't see `{}`; respell the bullet",
                &cx.text[span]
            );
            report.add(span, message).fix("Write - [ ]", vec![Edit::replace(node.bullet(), "- ")]);
        }
    }
}
