use crate::model::{Cx, ExampleFile, Report, Rule, Severity};
use crate::text::words::excerpt;

pub static RULE: Rule = Rule {
    name: "unreadable-file",
    severity: Severity::Error,
    explanation: "A file is malformed JSON or YAML, or is past one of planls's limits. It gets this one \
        finding, at the place where reading stopped, and is never edited.",
    example_in: ExampleFile::at(".turbo/plans/search.md"),
    bad: "---\nstatus: [draft\n---\n",
    good: "---\nstatus: draft\n---\n",
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    if let Some(error) = cx.behaviour.syntax_error(cx) {
        report.add(error.span, format!("This file can't be read: {}", excerpt(&error.message)));
    } else if let Some((span, limit)) = cx.viewed.excess() {
        report.add(span, format!("planls does not read this file: {limit}"));
    }
}
