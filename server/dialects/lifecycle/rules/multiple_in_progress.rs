use crate::dialects::lifecycle::{Lifecycle, LifecycleCx};
use crate::model::{DialectRule, Example, Report, RuleInfo, Severity, State, Verb, edits};
use crate::rules::{TASKS, WITH_PRD};

pub static RULE: DialectRule<Lifecycle> = DialectRule {
    info: RuleInfo {
        name: "multiple-in-progress",
        severity: Severity::Warning,
        explanation: "More than one task is marked `[~]`. The convention works on one at a time, so an earlier \
        session probably stopped without updating its task.",
        example: Example::new(
            TASKS,
            "- [~] **Index**\n- [~] **Rank**\n",
            "- [x] **Index**\n- [~] **Rank**\n",
        )
        .beside(WITH_PRD),
    },
    check,
};

fn check(cx: &LifecycleCx, report: &mut Report) {
    let active: Vec<usize> = cx.plan.in_state(State::Active).collect();
    let [first, second, others @ ..] = &active[..] else { return };
    let message = format!(
        "{} tasks are in progress ({}); complete or reopen all but one",
        active.len(),
        edits::names(cx, &active)
    );
    let finding = report.add(cx.task(*second).marker, message);
    for &task in [first].into_iter().chain(others).take(10) {
        finding.relate(cx.task(task).marker, "Also in progress");
    }
    let name = cx.short_name(*first);
    finding.offer_verb(cx, format!("Reopen {name}"), *first, Verb::Reopen).offer_verb(
        cx,
        format!("Complete {name}"),
        *first,
        Verb::Done { all: false, placement: crate::model::Placement::Stay },
    );
}
