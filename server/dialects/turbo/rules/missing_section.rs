use super::PLAN;
use crate::dialects::shared::boxes;
use crate::dialects::turbo::{Turbo, TurboCx, front_matter, is_shell};
use crate::model::{DialectRule, Example, Report, RuleInfo, Severity};

pub static RULE: DialectRule<Turbo> = DialectRule {
    info: RuleInfo {
        name: "missing-section",
        severity: Severity::Info,
        explanation: "A plan lacks Context, Implementation Steps or Verification.",
        example: Example::new(
            PLAN,
            "---\nstatus: draft\n---\n## Context\n",
            "---\nstatus: draft\n---\n## Context\n## Implementation Steps\n## Verification\n",
        ),
    },
    check,
};

fn check(cx: &TurboCx, report: &mut Report) {
    if front_matter(cx).status.is_some() && !is_shell(cx) {
        boxes::report_missing_sections(cx, report, &["Context", "Implementation Steps", "Verification"]);
    }
}
