use super::{TRACKER, items, retag};
use crate::dialects::tracker::item::{self, blocked_tag};
use crate::dialects::tracker::{Tracker, TrackerCx};
use crate::model::{DialectRule, Report, Severity, WaitsOn};

pub static RULE: DialectRule<Tracker> = DialectRule {
    name: "incomplete-blocked-tag",
    severity: Severity::Info,
    explanation: "A `[BLOCKED…]` tag has no priority or no reason. A missing priority is read as P2, and a \
        missing reason as `external` (it waits on someone else). planls never fills them in by itself.",
    example_in: TRACKER,
    bad: "- [BLOCKED] Merge the fix\n",
    good: "- [BLOCKED:P1:external] Merge the fix\n",
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    for (task, item) in items(cx) {
        let Some(tag) = item.blocked else { continue };
        // `invalid-blocked-tag` and `invalid-draft` report these.
        if !tag.is_valid || (tag.reason.is_none() && item::is_draft(cx, task)) {
            continue;
        }
        let lacks = match (tag.priority, tag.reason) {
            (Some(_), Some(_)) => continue,
            (None, None) => "priority and no reason",
            (None, Some(_)) => "priority",
            (Some(_), None) => "reason",
        };
        let written = &cx.text[tag.span];
        let meaning = blocked_tag(tag.priority(), tag.reason());
        let message = format!("`{written}` has no {lacks}, so it reads as `{meaning}`; complete it");
        let finding = report.add(tag.span, message);
        for reason in [WaitsOn::Others, WaitsOn::Nobody] {
            if tag.reason.is_none_or(|own| own == reason) {
                let title = format!("Change to {}", blocked_tag(tag.priority(), reason));
                finding.offer_verb(title, task, retag(reason));
            }
        }
    }
}
