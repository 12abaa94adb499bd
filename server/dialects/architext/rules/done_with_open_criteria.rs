use super::{ROADMAP, roadmap, task_files};
use crate::dialects::architext::evidence::Evidence;
use crate::model::{Cx, Report, Rule, Severity, State};
use crate::text::Edit;
use crate::text::words::counted;

pub static RULE: Rule = Rule {
    name: "done-with-open-criteria",
    severity: Severity::Warning,
    explanation: "A task is `done` while its `plan.json` has open items. Manual phases and manual \
    tests do not count.",
    example_in: ROADMAP.beside(task_files!("false")),
    bad: roadmap!(", \"status\": \"done\""),
    good: roadmap!(", \"status\": \"active\""),
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    let evidence = Evidence::new(cx);
    for task in cx.plan.in_state(State::Done) {
        let files = evidence.of(task);
        let Some(items) = files.items else { continue };
        let Some(first_open) = items.first_open else { continue };
        let status = cx.task(task).marker;
        let message = format!(
            "{} is marked done, but its plan.json has {}; finish the work, or set the status to `active`",
            cx.short_name(task),
            counted(items.open, "open item")
        );
        report
            .add(status, message)
            .relate_in(files.plan.unwrap_or_default(), first_open, "Still open")
            .offer("Set the status to active", Edit::replace(status, "active"));
    }
}
