use crate::dialects::lifecycle::fields::TaskDetails;
use crate::dialects::lifecycle::{Lifecycle, LifecycleCx, edits};
use crate::model::{Action, DialectRule, Report, Severity, TaskIndex};
use crate::rules::TASKS;
use crate::rules::causes::{ByCause, report_once};
use crate::text::Span;

pub static RULE: DialectRule<Lifecycle> = DialectRule {
    name: "invalid-tag",
    severity: Severity::Warning,
    explanation: "A priority or effort tag is not one of those allowed. Priorities are `[P0]` to `[P2]`; efforts \
        are `[S]`, `[M]`, `[L]` and `[XL]`.",
    example_in: TASKS,
    bad: "- [ ] **Index** `[P5]` `[XS]`\n",
    good: "- [ ] **Index** `[P2]` `[S]`\n",
    check,
};

struct Scale {
    /// The task's tag, if that is not on it.
    invalid_tag: fn(&TaskDetails) -> Option<Span>,
    /// What is said of a tag that is not on it.
    fault: &'static str,
    remedies: fn(TaskIndex) -> Vec<Action>,
}

const PRIORITY: Scale = Scale {
    invalid_tag: |task| task.tags.priority.filter(|_| task.off_scale.priority),
    fault: "is not a valid priority; use `[P0]`, `[P1]` or `[P2]`",
    remedies: edits::priorities,
};
const EFFORT: Scale = Scale {
    invalid_tag: |task| task.tags.effort.filter(|_| task.off_scale.effort),
    fault: "is not a valid effort; use `[S]`, `[M]`, `[L]` or `[XL]`",
    remedies: edits::efforts,
};

fn check(cx: &LifecycleCx, report: &mut Report) {
    check_scale(cx, &PRIORITY, report);
    check_scale(cx, &EFFORT, report);
}

fn check_scale(cx: &LifecycleCx, scale: &Scale, report: &mut Report) {
    let mut invalid = ByCause::new();
    for details in &cx.data.tasks {
        if let Some(tag) = (scale.invalid_tag)(details) {
            invalid.add(&cx.text[tag], tag);
        }
    }
    for places in invalid.habits_and_slips() {
        let first = places[0];
        let Some(task) = cx.plan.task_at(first.start, cx.text) else { continue };
        let message = format!("`{}` {}", &cx.text[first], scale.fault);
        report_once(report, places, message).offer_with(|| (scale.remedies)(task));
    }
}
