use super::TASKS;
use super::remove_dependency::removal;
use crate::model::{Cx, Report, Rule, Severity};

pub static RULE: Rule = Rule {
    name: "self-dependency",
    severity: Severity::Error,
    explanation: "A task depends on itself, so it can never start. Where tasks get their ids from their \
        positions, the usual cause is that a task above it was removed.",
    example_in: TASKS,
    bad: "- [ ] **1.1 Index**\n  - **Depends on**: Task 1.1\n",
    good: "- [ ] **1.1 Index**\n  - **Depends on**: None\n",
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    for dependency in &cx.plan.dependencies {
        if dependency.named() != Some(dependency.task) {
            continue;
        }
        let name = cx.short_name(dependency.task);
        let message = format!("{name} depends on itself; name another task, or remove the dependency");
        let span = dependency.written_ids().next().unwrap_or(dependency.span);
        report.add(span, message).offer_with(|| removal(cx, dependency));
    }
}
