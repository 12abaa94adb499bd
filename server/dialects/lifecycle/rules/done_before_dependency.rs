use crate::dialects::lifecycle::{Lifecycle, LifecycleCx};
use crate::model::{DialectRule, Example, Report, RuleInfo, Severity, State, Verb};
use crate::rules::{TASKS, WITH_PRD};

pub static RULE: DialectRule<Lifecycle> = DialectRule {
    info: RuleInfo {
        name: "done-before-dependency",
        severity: Severity::Warning,
        explanation: "A task is ticked while one that it depends on is neither done nor skipped. One of the two \
        markers is wrong, or the dependency was never real.",
        example: Example::new(
            TASKS,
            "- [ ] **1.1 Index**\n- [x] **1.2 Rank**\n  - **Depends on**: Task 1.1\n",
            "- [x] **1.1 Index**\n- [x] **1.2 Rank**\n  - **Depends on**: Task 1.1\n",
        )
        .beside(WITH_PRD),
    },
    check,
};

fn check(cx: &LifecycleCx, report: &mut Report) {
    for own in cx
        .plan
        .dependencies
        .chunk_by(|a, b| a.task == b.task)
        .filter(|own| cx.task(own[0].task).state == State::Done)
    {
        let is_known = |other: &usize| cx.task(*other).state != State::Unknown;
        let Some((on, open)) =
            own.iter().find_map(|on| Some((on, cx.plan.graph.unfinished(on).next().filter(is_known)?)))
        else {
            continue;
        };
        let (name, state) = (cx.short_name(on.task), cx.task(open).state.name());
        let message = format!(
            "{name} is marked done, but it depends on {}, which is {state}; finish that or reopen this",
            cx.name(open)
        );
        report.add(on.span, message).relate(cx.task(open).marker, "The unfinished dependency").offer_verb(
            cx,
            "Reopen",
            on.task,
            Verb::Reopen,
        );
    }
}
