use crate::dialects::lifecycle::edits::EFFORTS;
use crate::dialects::lifecycle::{Lifecycle, LifecycleCx, actions, title};
use crate::model::{DialectRule, Example, Report, RuleInfo, Severity};
use crate::rules::{TASKS, WITH_PRD};

pub static RULE: DialectRule<Lifecycle> = DialectRule {
    info: RuleInfo {
        name: "invalid-tag",
        severity: Severity::Warning,
        explanation: "A priority or effort tag is off its scale. Priorities are `[P0]` to `[P2]`; efforts \
            are `[S]`, `[M]`, `[L]` and `[XL]`.",
        example: Example::new(TASKS, "- [ ] **Index** `[P5]` `[XS]`\n", "- [ ] **Index** `[P2]` `[S]`\n")
            .beside(WITH_PRD),
    },
    check,
};

fn check(cx: &LifecycleCx, report: &mut Report) {
    for (task, details) in cx.data.tasks.iter_enumerated() {
        if let Some(tag) = details.tags.priority
            && !matches!(title::inside(cx.text, tag), "P0" | "P1" | "P2")
        {
            let message = format!("`{}` is no priority; use `[P0]`, `[P1]` or `[P2]`", &cx.text[tag]);
            report.add(tag, message).offer_with(|| actions::priorities(cx, task));
        }
        if let Some(tag) = details.tags.effort
            && !EFFORTS.contains(&title::inside(cx.text, tag))
        {
            let message = format!("`{}` is no effort; use `[S]`, `[M]`, `[L]` or `[XL]`", &cx.text[tag]);
            report.add(tag, message).offer_with(|| actions::efforts(cx, task));
        }
    }
}
