use crate::dialects::lifecycle::{Lifecycle, LifecycleCx};
use crate::model::{DialectRule, Report, Severity, State};
use crate::rules::TASKS;

pub static RULE: DialectRule<Lifecycle> = DialectRule {
    name: "oversized-task",
    severity: Severity::Hint,
    explanation: "A task of effort `[XL]` has not started. It is easier to split now than halfway \
        through.",
    example_in: TASKS,
    bad: "- [ ] **Search** `[P0]` `[XL]`\n",
    good: "- [ ] **Index** `[P0]` `[L]`\n- [ ] **Rank** `[P0]` `[M]`\n",
    check,
};

fn check(cx: &LifecycleCx, report: &mut Report) {
    for task in cx.plan.in_state(State::Open) {
        if let Some(tag) = cx.data.tasks[task].tags.effort
            && &cx.text[tag] == "[XL]"
        {
            report.add(
                tag,
                format!("{} is very large (`[XL]`); split it before starting", cx.short_name(task)),
            );
        }
    }
}
