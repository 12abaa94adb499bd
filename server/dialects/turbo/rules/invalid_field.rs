use super::PLAN;
use crate::dialects::turbo::{STATUSES, Turbo, TurboCx, front_matter};
use crate::model::{DialectRule, Example, Report, RuleInfo, Severity};
use crate::text::words::quoted;

pub static RULE: DialectRule<Turbo> = DialectRule {
    info: RuleInfo {
        name: "invalid-field",
        severity: Severity::Error,
        explanation: "The `status` in the front matter is not `draft`, `ready`, `done` or the older `in-progress`.",
        example: Example::new(PLAN, "---\nstatus: finished\n---\n", "---\nstatus: done\n---\n"),
    },
    check,
};

fn check(cx: &TurboCx, report: &mut Report) {
    if let Some(status) = front_matter(cx)
        .status
        .as_ref()
        .filter(|status| status.text != "in-progress" && !STATUSES.contains(&status.text.as_str()))
    {
        let message = format!("{} is no status; use draft, ready or done", quoted(&status.text));
        report.add(status.span, message).offer_with(|| cx.behaviour.actions(cx, 0));
    }
}
