use crate::dialects::lifecycle::{Lifecycle, LifecycleCx};
use crate::model::{Cx, Dependency, DialectRule, Report, Severity, State, TaskIndex, Verb};
use crate::rules::TASKS;
use crate::rules::causes::{ByCause, report_once};
use crate::text::Span;

pub static RULE: DialectRule<Lifecycle> = DialectRule {
    name: "done-before-dependency",
    severity: Severity::Warning,
    explanation: "A task is ticked while one that it depends on is neither done nor skipped. One of the \
        two checkboxes is wrong, or the dependency was never real.",
    example_in: TASKS,
    bad: "- [ ] **1.1 Index**\n- [x] **1.2 Rank**\n  - **Depends on**: Task 1.1\n",
    good: "- [x] **1.1 Index**\n- [x] **1.2 Rank**\n  - **Depends on**: Task 1.1\n",
    check,
};

/// A ticked task's dependency, and the unfinished task that it names.
struct UnmetDependency<'a> {
    dependency: &'a Dependency,
    unfinished: TaskIndex,
}

fn check(cx: &LifecycleCx, report: &mut Report) {
    let mut by_unfinished = ByCause::new();
    for of_one_task in cx.plan.dependencies.chunk_by(|a, b| a.task == b.task) {
        if cx.task(of_one_task[0].task).state == State::Done
            && let Some(unmet) = first_unmet(cx, of_one_task)
        {
            by_unfinished.add(unmet.unfinished, unmet);
        }
    }
    for group in by_unfinished.habits_and_slips() {
        let UnmetDependency { dependency, unfinished } = group[0];
        let message = format!(
            "{} is marked done, but it depends on {}, which is {}; finish that task, or reopen this one",
            cx.short_name(dependency.task),
            cx.name(unfinished),
            cx.task(unfinished).state.name()
        );
        let places: Vec<Span> = group.iter().map(|unmet| unmet.dependency.span).collect();
        let finding = report_once(report, &places, message);
        finding.relate(cx.task(unfinished).marker, "The unfinished dependency");
        finding.offer_verb("Reopen", dependency.task, Verb::Reopen);
    }
}

fn first_unmet<'a>(cx: &Cx, dependencies: &'a [Dependency]) -> Option<UnmetDependency<'a>> {
    for dependency in dependencies {
        if let Some(unfinished) = cx.plan.graph.unfinished(dependency).next()
            && cx.task(unfinished).state != State::Unknown
        {
            return Some(UnmetDependency { dependency, unfinished });
        }
    }
    None
}
