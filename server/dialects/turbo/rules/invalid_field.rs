use super::PLAN;
use crate::dialects::turbo::front_matter::STATUSES;
use crate::dialects::turbo::{Turbo, TurboCx};
use crate::model::{DialectRule, Report, Severity};
use crate::text::words::quoted;

pub static RULE: DialectRule<Turbo> = DialectRule {
    name: "invalid-field",
    severity: Severity::Warning,
    explanation: "The `status` in the front matter is not `draft`, `ready` or `done`, so the plan has no \
    stage. `in-progress`, `pending` and `approved` are read as `ready`.",
    example_in: PLAN,
    bad: "---\nstatus: finished\n---\n",
    good: "---\nstatus: done\n---\n",
    check,
};

fn check(cx: &TurboCx, report: &mut Report) {
    let Some(status) = &cx.data.front_matter.status else { return };
    if cx.data.front_matter.status().is_some_and(|word| STATUSES.contains(&word)) {
        return;
    }
    let message = format!("{} is not a valid status; use draft, ready or done", quoted(&status.text));
    report.add(status.span, message).offer_with(|| cx.behaviour.actions(cx, status.span.start));
}
