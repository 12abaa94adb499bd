use rustc_hash::FxHashSet;

use crate::dialects::lifecycle::{Lifecycle, LifecycleCx, is_line_id};
use crate::model::{Cx, Dependency, DialectRule, Report, Severity, TaskIndex, id_order};
use crate::rules::TASKS;

pub static RULE: DialectRule<Lifecycle> = DialectRule {
    name: "backward-dependency",
    severity: Severity::Warning,
    explanation: "A task depends on one with a later id. Someone who works from the top meets it too \
        early.",
    example_in: TASKS,
    bad: "- [ ] **1.1 Rank**\n  - **Depends on**: Task 1.2\n- [ ] **1.2 Index**\n",
    good: "- [ ] **1.1 Index**\n- [ ] **1.2 Rank**\n  - **Depends on**: Task 1.1\n",
    check,
};

fn check(cx: &LifecycleCx, report: &mut Report) {
    // A cycle always has such a link, and is reported as a cycle.
    let in_cycle: FxHashSet<TaskIndex> = cx.plan.cycles().iter().flatten().copied().collect();
    for dependency in &cx.plan.dependencies {
        if !in_cycle.contains(&dependency.task) {
            check_dependency(cx, dependency, report);
        }
    }
}

/// Reports the links of cycles too.
pub fn check_each(cx: &Cx, report: &mut Report) {
    for dependency in &cx.plan.dependencies {
        check_dependency(cx, dependency, report);
    }
}

fn check_dependency(cx: &Cx, dependency: &Dependency, report: &mut Report) {
    let Some(span) = dependency.written_ids().last() else { return };
    let own_id = &cx.task(dependency.task).id;
    // The task above is still in the processor's cache, and the text is not.
    let named_id = match dependency.named() {
        Some(named) => cx.task(named).id.as_str(),
        None => &cx.text[span],
    };
    if id_order(named_id) <= id_order(own_id) || is_line_id(own_id) {
        return;
    }
    let Some(later) = cx.plan.graph.find(named_id) else { return };
    let message = format!("{own_id} depends on the later task {named_id}; move it below that one");
    report.add(span, message).relate(cx.task(later).name_span(), "The later task");
}
