use crate::dialects::lifecycle::{Lifecycle, LifecycleCx};
use crate::model::{Dependency, DialectRule, Example, Report, RuleInfo, Severity, State, Verb};
use crate::rules::{TASKS, WITH_PRD};

pub static RULE: DialectRule<Lifecycle> = DialectRule {
    info: RuleInfo {
        name: "done-before-dependency",
        severity: Severity::Warning,
        explanation: "A task is ticked while one that it depends on is neither done nor skipped. One of the \
            two markers is wrong, or the dependency was never real.",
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
    for of_one_task in cx.plan.dependencies.chunk_by(|a, b| a.task == b.task) {
        if cx.task(of_one_task[0].task).state == State::Done {
            report_first_unfinished(cx, of_one_task, report);
        }
    }
}

fn report_first_unfinished(cx: &LifecycleCx, dependencies: &[Dependency], report: &mut Report) {
    for dependency in dependencies {
        let Some(unfinished) = cx.plan.graph.unfinished(dependency).next() else { continue };
        let state = cx.task(unfinished).state;
        if state == State::Unknown {
            continue;
        }
        let message = format!(
            "{} is marked done, but it depends on {}, which is {}; finish that or reopen this",
            cx.short_name(dependency.task),
            cx.name(unfinished),
            state.name()
        );
        let finding = report.add(dependency.span, message);
        finding.relate(cx.task(unfinished).marker, "The unfinished dependency");
        finding.offer_verb(cx, "Reopen", dependency.task, Verb::Reopen);
        return;
    }
}
