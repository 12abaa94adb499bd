use super::{TRACKER, items};
use crate::dialects::tracker::edits::remove_tag;
use crate::dialects::tracker::{Tracker, TrackerCx};
use crate::model::{Action, DialectRule, Example, Report, RuleInfo, Severity};
use crate::text::{Edit, words::excerpt};

pub static RULE: DialectRule<Tracker> = DialectRule {
    info: RuleInfo {
        name: "hybrid-marker",
        severity: Severity::Error,
        explanation: "An item has both a box and a blocked tag. The tag takes the place of the box. Dropping the box is \
        safe, except where a Ralph loop counts it.",
        example: Example::new(
            TRACKER,
            "- [ ] [BLOCKED:P1:external] Merge the fix\n",
            "- [BLOCKED:P1:external] Merge the fix\n",
        ),
    },
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    for (task, item) in items(cx) {
        let marker = cx.task(task).marker;
        let Some(tag) = item.blocked.map(|tag| tag.span).filter(|tag| *tag != marker) else { continue };
        let finding = report.add(
            marker.to(tag),
            format!("`{}` takes the place of the box; drop `[ ]`", excerpt(&cx.text[tag])),
        );
        let edits = vec![Edit::replace(marker, &cx.text[tag]), remove_tag(cx, tag)];
        if cx.data.ralph_loop.reads_it {
            finding.offer_with(|| {
                [Action::new("Drop the box, which hides the item from the loop", edits.clone())]
            });
        } else {
            finding.fix("Drop the box", edits);
        }
    }
}
