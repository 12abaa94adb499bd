use crate::dialects::lifecycle::edits::{self, EFFORTS};
use crate::dialects::lifecycle::{Lifecycle, LifecycleCx, tags};
use crate::model::{Action, DialectRule, Report, Severity, TaskIndex};
use crate::rules::TASKS;
use crate::rules::causes::{ByCause, report_once};
use crate::text::Span;

pub static RULE: DialectRule<Lifecycle> = DialectRule {
    name: "invalid-tag",
    severity: Severity::Warning,
    explanation: "A priority or effort tag is off its scale. Priorities are `[P0]` to `[P2]`; efforts \
        are `[S]`, `[M]`, `[L]` and `[XL]`.",
    example_in: TASKS,
    bad: "- [ ] **Index** `[P5]` `[XS]`\n",
    good: "- [ ] **Index** `[P2]` `[S]`\n",
    check,
};

struct Scale {
    has: fn(&str) -> bool,
    /// What is said of a tag that is not on it.
    fault: &'static str,
    remedies: fn(TaskIndex) -> Vec<Action>,
}

const PRIORITY: Scale = Scale {
    has: |tag| matches!(tag, "P0" | "P1" | "P2"),
    fault: "is no priority; use `[P0]`, `[P1]` or `[P2]`",
    remedies: edits::priorities,
};
const EFFORT: Scale = Scale {
    has: |tag| EFFORTS.contains(&tag),
    fault: "is no effort; use `[S]`, `[M]`, `[L]` or `[XL]`",
    remedies: edits::efforts,
};

fn check(cx: &LifecycleCx, report: &mut Report) {
    check_scale(cx, &PRIORITY, |tags| tags.priority, report);
    check_scale(cx, &EFFORT, |tags| tags.effort, report);
}

fn check_scale(cx: &LifecycleCx, scale: &Scale, tag_of: fn(tags::Tags) -> Option<Span>, report: &mut Report) {
    let mut invalid = ByCause::new();
    for details in &cx.data.tasks {
        if let Some(tag) = tag_of(details.tags)
            && !(scale.has)(tags::inside(cx.text, tag))
        {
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
