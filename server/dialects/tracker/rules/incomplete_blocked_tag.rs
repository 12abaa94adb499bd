use super::{TRACKER, items};
use crate::dialects::tracker::item::{self, blocked_tag};
use crate::dialects::tracker::{Tracker, TrackerCx};
use crate::model::{DialectRule, Example, Report, RuleInfo, Severity, Verb, WaitsOn};

pub static RULE: DialectRule<Tracker> = DialectRule {
    info: RuleInfo {
        name: "incomplete-blocked-tag",
        severity: Severity::Info,
        explanation: "A blocked tag has no priority or no reason. It reads as P2 and external, and planls never fills that in by itself.",
        example: Example::new(
            TRACKER,
            "- [BLOCKED] Merge the fix\n",
            "- [BLOCKED:P1:external] Merge the fix\n",
        ),
    },
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    for (task, tag) in items(cx).filter_map(|(task, item)| Some((task, item.blocked?))) {
        let lacks = match (tag.priority, tag.reason) {
            _ if !tag.is_valid || (tag.reason.is_none() && item::is_draft(cx, task)) => continue,
            (Some(_), Some(_)) => continue,
            (None, None) => "priority and no reason",
            (None, _) => "priority",
            (_, None) => "reason",
        };
        let message = format!(
            "`{}` has no {lacks}, so it reads as `{}`; complete it",
            &cx.text[tag.span],
            blocked_tag(tag.priority(), tag.reason())
        );
        let finding = report.add(tag.span, message);
        for reason in [WaitsOn::Others, WaitsOn::Nobody]
            .into_iter()
            .filter(|reason| tag.reason.is_none_or(|own| own == *reason))
        {
            let verb = Verb::Block { note: None, priority: None, waits_on: Some(reason) };
            finding.offer_verb(cx, format!("Change to {}", blocked_tag(tag.priority(), reason)), task, verb);
        }
    }
}
