use super::{TRACKER, items};
use crate::dialects::tracker::item::blocked_tag;
use crate::model::{Cx, Example, Reason, Report, Rule, Severity, Verb};
use crate::text::words::{excerpt, nearest};

pub static RULE: Rule = Rule {
    name: "invalid-blocked-tag",
    severity: Severity::Error,
    explanation: "A blocked tag is not of the form `[BLOCKED:P0:external]`. Priorities run from P0 to P3, the reason \
        is `external` or `selfable`, and order and letter case matter.",
    example: Example::new(
        TRACKER,
        "- [blocked:selfable:P4] Retry uploads\n",
        "- [BLOCKED:P3:selfable] Retry uploads\n",
    ),
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    for (task, tag) in
        items(cx).filter_map(|(task, item)| Some((task, item.blocked.filter(|tag| !tag.is_valid)?)))
    {
        let written = &cx.text[tag.span];
        let is_selfable =
            |part: &str| nearest(part, ["selfable"]).is_some() || part.eq_ignore_ascii_case("self");
        let reason = tag
            .reason
            .or(written.split([':', ']']).any(is_selfable).then_some(Reason::Selfable))
            .unwrap_or(Reason::External);
        let likely = blocked_tag(tag.priority(), reason);
        let verb = Verb::Block { note: None, priority: None, reason: Some(reason) };
        report
            .add(tag.span, format!("`{}` is no valid tag; the likely one is `{likely}`", excerpt(written)))
            .offer_verb(format!("Change to {likely}"), task, verb);
    }
}
