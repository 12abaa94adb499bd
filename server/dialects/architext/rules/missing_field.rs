use super::{ROADMAP, roadmap};
use crate::dialects::architext::schema::{self, Violation};
use crate::model::{Cx, Report, Rule, Severity};

pub static RULE: Rule = Rule {
    name: "missing-field",
    severity: Severity::Error,
    explanation: "An object in `roadmap.json` or `plan.json` lacks a required key. Architext refuses \
    the whole file.",
    example_in: ROADMAP,
    bad: roadmap!(""),
    good: roadmap!(", \"status\": \"pending\""),
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    for violation in schema::of_viewed(cx) {
        if let Violation::Missing { object, keys } = violation {
            report.add(object, format!("This object lacks `{}`; add what is missing", keys.join("`, `")));
        }
    }
}
