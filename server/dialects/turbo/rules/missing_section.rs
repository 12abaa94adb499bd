use super::PLAN;
use crate::dialects::boxes;
use crate::dialects::turbo::{front_matter, is_shell};
use crate::model::{Cx, Example, Report, Rule, Severity};

pub static RULE: Rule = Rule {
    name: "missing-section",
    severity: Severity::Info,
    explanation: "A plan lacks Context, Implementation Steps or Verification.",
    example: Example::new(
        PLAN,
        "---\nstatus: draft\n---\n## Context\n",
        "---\nstatus: draft\n---\n## Context\n## Implementation Steps\n## Verification\n",
    ),
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    if front_matter(cx).status.is_some() && !is_shell(cx) {
        boxes::report_missing_sections(cx, report, &["Context", "Implementation Steps", "Verification"]);
    }
}
