use super::PLAN;
use crate::dialects::shared::placeholders;
use crate::dialects::turbo::{Turbo, TurboCx, skeleton};
use crate::model::{DialectRule, Report, Severity};

pub static RULE: DialectRule<Turbo> = DialectRule {
    name: "placeholder",
    severity: Severity::Warning,
    explanation: "Words in angle brackets are left from the template that `planls new` wrote.",
    example_in: PLAN,
    bad: "---\nstatus: draft\n---\n## Context\n<why this is needed>\n",
    good: "---\nstatus: draft\n---\n## Context\nNotes are hard to find.\n",
    check,
};

fn check(cx: &TurboCx, report: &mut Report) {
    placeholders::report(cx.text, &skeleton::placeholders(cx.doc), report);
}
