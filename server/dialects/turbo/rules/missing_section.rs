use super::PLAN;
use crate::dialects::shared::sections::report_missing_sections;
use crate::dialects::turbo::{Turbo, TurboCx};
use crate::model::{DialectRule, Report, Severity};

pub static RULE: DialectRule<Turbo> = DialectRule {
    name: "missing-section",
    severity: Severity::Info,
    explanation: "A plan lacks Context, Implementation Steps or Verification.",
    example_in: PLAN,
    bad: "---\nstatus: draft\n---\n## Context\n",
    good: "---\nstatus: draft\n---\n## Context\n## Implementation Steps\n## Verification\n",
    check,
};

fn check(cx: &TurboCx, report: &mut Report) {
    if cx.data.front_matter.status.is_some() && !cx.data.is_shell {
        report_missing_sections(cx, report, &["Context", "Implementation Steps", "Verification"]);
    }
}
