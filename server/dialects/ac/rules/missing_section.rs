use super::PLAN;
use crate::dialects::ac::{Ac, AcCx, is_flat};
use crate::dialects::shared::sections::report_missing_sections;
use crate::model::{DialectRule, Report, Severity};

pub static RULE: DialectRule<Ac> = DialectRule {
    name: "missing-section",
    severity: Severity::Info,
    explanation: "A plan lacks one of the sections that every version of the template has.",
    example_in: PLAN,
    bad: "## Steps\n",
    good: "## Research Summary\n## Codebase Conventions\n## Reuse Map\n## Work Objectives\n\
        ## Tier Calibration\n\
        ## Execution Strategy\n## Steps\n## Risks Accepted\n## Deferred Ideas\n",
    check,
};

pub const SECTIONS: [&str; 9] = [
    "Research Summary",
    "Codebase Conventions",
    "Reuse Map",
    "Work Objectives",
    "Tier Calibration",
    "Execution Strategy",
    "Steps",
    "Risks Accepted",
    "Deferred Ideas",
];

fn check(cx: &AcCx, report: &mut Report) {
    if !is_flat(cx.place) {
        report_missing_sections(cx, report, &SECTIONS);
    }
}
