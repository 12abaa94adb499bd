use super::{TRACKER, items};
use crate::dialects::tracker::edits::remove_tag;
use crate::dialects::tracker::{Tracker, TrackerCx};
use crate::model::{Action, DialectRule, Report, Severity};
use crate::text::Edit;
use crate::text::words::excerpt;

pub static RULE: DialectRule<Tracker> = DialectRule {
    name: "hybrid-marker",
    severity: Severity::Error,
    explanation: "An item has both a checkbox and a `[BLOCKED…]` tag, but the tag is meant to replace the \
        checkbox. The fix removes the checkbox. `check --fix` does not apply it in the file of a Ralph \
        loop, since the loop would no longer see the item.",
    example_in: TRACKER,
    bad: "- [ ] [BLOCKED:P1:external] Merge the fix\n",
    good: "- [BLOCKED:P1:external] Merge the fix\n",
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    for (task, item) in items(cx) {
        let Some(tag) = item.blocked else { continue };
        let marker = cx.task(task).marker;
        if tag.span == marker {
            continue;
        }
        let written = &cx.text[tag.span];
        let message = format!("`{}` replaces the checkbox; remove the `[ ]`", excerpt(written));
        let finding = report.add(marker.to(tag.span), message);
        let edits = vec![Edit::replace(marker, written), remove_tag(cx, tag.span)];
        if cx.data.ralph_loop.reads_it {
            finding.offer_with(|| {
                [Action::new("Remove the checkbox, which hides the item from the Ralph loop", edits)]
            });
        } else {
            finding.fix("Remove the checkbox", edits);
        }
    }
}
