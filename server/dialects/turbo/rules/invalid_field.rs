use super::PLAN;
use crate::dialects::turbo::{STATUSES, front_matter};
use crate::model::{Cx, Example, Report, Rule, Severity};
use crate::text::words::quoted;

pub static RULE: Rule = Rule {
    name: "invalid-field",
    severity: Severity::Error,
    explanation: "The `status` in the front matter is not `draft`, `ready`, `done` or the older `in-progress`.",
    example: Example::new(PLAN, "---\nstatus: finished\n---\n", "---\nstatus: done\n---\n"),
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    if let Some(status) = front_matter(cx)
        .status
        .as_ref()
        .filter(|status| status.text != "in-progress" && !STATUSES.contains(&status.text.as_str()))
    {
        let message = format!("{} is no status; use draft, ready or done", quoted(&status.text));
        report.add(status.span, message).offer_with(|cx| cx.place.dialect.actions(cx, 0));
    }
}
