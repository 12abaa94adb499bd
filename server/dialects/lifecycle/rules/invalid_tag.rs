use crate::dialects::lifecycle::edits::{EFFORTS, effort_actions, priority_actions};
use crate::dialects::lifecycle::{Lifecycle, LifecycleCx};
use crate::model::{DialectRule, Example, Report, RuleInfo, Severity};
use crate::rules::{TASKS, WITH_PRD};

pub static RULE: DialectRule<Lifecycle> = DialectRule {
    info: RuleInfo {
        name: "invalid-tag",
        severity: Severity::Warning,
        explanation: "A priority or effort tag is off its scale. Priorities are `[P0]` to `[P2]`; efforts are `[S]`, `[M]`, `[L]` and `[XL]`.",
        example: Example::new(TASKS, "- [ ] **Index** `[P5]` `[XS]`\n", "- [ ] **Index** `[P2]` `[S]`\n")
            .beside(WITH_PRD),
    },
    check,
};

fn check(cx: &LifecycleCx, report: &mut Report) {
    for (task, sheet) in cx.data.sheets.iter().enumerate() {
        if let Some(tag) = sheet.priority.filter(|tag| !matches!(&cx.text[*tag], "[P0]" | "[P1]" | "[P2]")) {
            let message = format!("`{}` is no priority; use `[P0]`, `[P1]` or `[P2]`", &cx.text[tag]);
            report.add(tag, message).offer_with(|| priority_actions(cx, task).collect::<Vec<_>>());
        }
        if let Some(tag) = sheet.effort.filter(|tag| !EFFORTS.contains(&&cx.text[tag.start + 1..tag.end - 1]))
        {
            let message = format!("`{}` is no effort; use `[S]`, `[M]`, `[L]` or `[XL]`", &cx.text[tag]);
            report.add(tag, message).offer_with(|| effort_actions(cx, task).collect::<Vec<_>>());
        }
    }
}
