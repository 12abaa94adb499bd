use super::{TRACKER, items};
use crate::dialects::tracker::item::blocked_tag;
use crate::dialects::tracker::{Tracker, TrackerCx};
use crate::model::{DialectRule, Example, Report, RuleInfo, Severity, Verb, WaitsOn};
use crate::text::words::{excerpt, nearest};

pub static RULE: DialectRule<Tracker> = DialectRule {
    info: RuleInfo {
        name: "invalid-blocked-tag",
        severity: Severity::Error,
        explanation: "A blocked tag is not of the form `[BLOCKED:P0:external]`. Priorities run from P0 to P3, the reason \
        is `external` or `selfable`, and order and letter case matter.",
        example: Example::new(
            TRACKER,
            "- [blocked:selfable:P4] Retry uploads\n",
            "- [BLOCKED:P3:selfable] Retry uploads\n",
        ),
    },
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    for (task, tag) in
        items(cx).filter_map(|(task, item)| Some((task, item.blocked.filter(|tag| !tag.is_valid)?)))
    {
        let written = &cx.text[tag.span];
        let is_selfable =
            |part: &str| nearest(part, ["selfable"]).is_some() || part.eq_ignore_ascii_case("self");
        let reason = tag
            .reason
            .or(written.split([':', ']']).any(is_selfable).then_some(WaitsOn::Nobody))
            .unwrap_or(WaitsOn::Others);
        let likely = blocked_tag(tag.priority(), reason);
        let verb = Verb::Block { note: None, priority: None, waits_on: Some(reason) };
        report
            .add(tag.span, format!("`{}` is no valid tag; the likely one is `{likely}`", excerpt(written)))
            .offer_verb(cx, format!("Change to {likely}"), task, verb);
    }
}
