use crate::dialects::lifecycle::{Lifecycle, LifecycleCx};
use crate::model::{DialectRule, Example, Report, RuleInfo, Severity, State, Verb};
use crate::rules::{TASKS, WITH_PRD};

pub static RULE: DialectRule<Lifecycle> = DialectRule {
    info: RuleInfo {
        name: "stale-status",
        severity: Severity::Info,
        explanation: "Every criterion of a task is ticked, and the task is not. Its marker was probably forgotten.",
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
    for (index, task) in cx.plan.tasks.iter().enumerate() {
        let all_ticked = || {
            let mut boxes = cx
                .doc
                .outline()
                .descendants(cx.node_index(index))
                .iter()
                .filter(|node| matches!(node.mark, crate::syntax::Mark::Box(_)));
            boxes.all(|node| node.mark.is_ticked())
        };
        if matches!(task.state, State::Open | State::Active)
            && task.criteria > 0
            && task.open_criteria == 0
            && all_ticked()
        {
            let message = format!("Every criterion of {} is ticked; mark it done", cx.short_name(index));
            report.add(task.marker, message).offer_verb(cx, "Mark done", index, Verb::DONE);
        }
    }
}
