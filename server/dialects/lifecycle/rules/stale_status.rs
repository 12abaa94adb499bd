use crate::dialects::lifecycle::{Lifecycle, LifecycleCx};
use crate::model::{Cx, DialectRule, Example, Report, RuleInfo, Severity, State, TaskIndex, Verb};
use crate::rules::{TASKS, WITH_PRD};
use crate::syntax::Mark;

pub static RULE: DialectRule<Lifecycle> = DialectRule {
    info: RuleInfo {
        name: "stale-status",
        severity: Severity::Info,
        explanation: "Every criterion of a task is ticked, and the task is not. Its marker was probably \
            forgotten.",
        example: Example::new(
            TASKS,
            "- [~] **Index**\n  - [x] New notes are found\n",
            "- [x] **Index**\n  - [x] New notes are found\n",
        )
        .beside(WITH_PRD),
    },
    check,
};

fn check(cx: &LifecycleCx, report: &mut Report) {
    for (index, task) in cx.plan.tasks.iter_enumerated() {
        if matches!(task.state, State::Open | State::Active) && has_only_ticked_criteria(cx, index) {
            let message = format!("Every criterion of {} is ticked; mark it done", cx.short_name(index));
            report.add(task.marker, message).offer_verb(cx, "Mark done", index, Verb::DONE);
        }
    }
}

fn has_only_ticked_criteria(cx: &Cx, task: TaskIndex) -> bool {
    if cx.task(task).criteria == 0 || cx.task(task).open_criteria > 0 {
        return false;
    }
    // A criterion such as `[-]` is neither open nor ticked.
    let below = cx.doc.outline().descendants(cx.node_index(task));
    below.iter().filter(|node| matches!(node.mark, Mark::Box(_))).all(|node| node.mark.is_ticked())
}
