use super::{TRACKER, items, retag};
use crate::dialects::tracker::item::blocked_tag;
use crate::dialects::tracker::{Tracker, TrackerCx};
use crate::model::{DialectRule, Report, Severity, WaitsOn};
use crate::text::words::{excerpt, nearest};

pub static RULE: DialectRule<Tracker> = DialectRule {
    name: "invalid-blocked-tag",
    severity: Severity::Error,
    explanation: "A blocked tag is not of the form `[BLOCKED:P0:external]`. Priorities run from P0 \
        to P3, the reason is `external` (it waits on someone else) or `selfable` (it can be done now), \
        and order and letter case matter.",
    example_in: TRACKER,
    bad: "- [blocked:selfable:P4] Retry uploads\n",
    good: "- [BLOCKED:P3:selfable] Retry uploads\n",
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    for (task, item) in items(cx) {
        let Some(tag) = item.blocked.filter(|tag| !tag.is_valid) else { continue };
        let written = &cx.text[tag.span];
        let reason = tag.reason.unwrap_or_else(|| likely_reason(written));
        let likely = blocked_tag(tag.priority(), reason);
        let message = format!("`{}` is not a valid tag; you probably mean `{likely}`", excerpt(written));
        report.add(tag.span, message).offer_verb(format!("Change to {likely}"), task, retag(reason));
    }
}

fn likely_reason(tag: &str) -> WaitsOn {
    for part in tag.split([':', ']']) {
        if nearest(part, ["selfable"]).is_some() || part.eq_ignore_ascii_case("self") {
            return WaitsOn::Nobody;
        }
    }
    WaitsOn::Others
}
