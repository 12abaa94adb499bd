use super::{TASKS, WITH_PRD, unknown_dependency::removal};
use crate::model::{Cx, Example, Report, Rule, RuleInfo, Severity};

pub static RULE: Rule = Rule {
    info: RuleInfo {
        name: "self-dependency",
        severity: Severity::Error,
        explanation: "A task depends on itself. With positional ids, a task above it was usually removed.",
        example: Example::new(
            TASKS,
            "- [ ] **1.1 Index**\n  - **Depends on**: Task 1.1\n",
            "- [ ] **1.1 Index**\n  - **Depends on**: None\n",
        )
        .beside(WITH_PRD),
    },
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    for (index, on) in cx.plan.dependencies.iter().enumerate().filter(|(_, on)| on.named() == Some(on.task)) {
        let message = format!("{} depends on itself; name another task or remove it", cx.short_name(on.task));
        report
            .add(on.written_ids().next().unwrap_or(on.span), message)
            .offer_with(|| removal(cx, &cx.plan.dependencies[index]));
    }
}
