use crate::dialects::lifecycle::edits::add_field;
use crate::dialects::lifecycle::fields::{self, Field};
use crate::dialects::lifecycle::{Lifecycle, LifecycleCx};
use crate::model::{Action, DialectRule, Example, Report, RuleInfo, Severity, State};
use crate::rules::{TASKS, WITH_PRD};

pub static BLOCKED: DialectRule<Lifecycle> = DialectRule {
    info: RuleInfo {
        name: "blocked-missing-note",
        severity: Severity::Error,
        explanation: "A blocked task does not say what blocks it. Nobody else can then clear the way.",
        example: Example::new(
            TASKS,
            "- [!] **Index**\n",
            "- [!] **Index**\n  - **Blocked**: No test data yet\n",
        )
        .beside(WITH_PRD),
    },
    check: |cx, report| check(cx, report, State::Blocked, Field::Blocked),
};

pub static SKIPPED: DialectRule<Lifecycle> = DialectRule {
    info: RuleInfo {
        name: "skipped-missing-note",
        severity: Severity::Error,
        explanation: "A skipped task does not say why. Without a reason it can't be told from work that was dropped by mistake.",
        example: Example::new(
            TASKS,
            "- [-] **Index**\n",
            "- [-] **Index**\n  - **Skipped**: The database has one\n",
        )
        .beside(WITH_PRD),
    },
    check: |cx, report| check(cx, report, State::Skipped, Field::Skipped),
};

fn check(cx: &LifecycleCx, report: &mut Report, state: State, field: Field) {
    let name = field.names()[0];
    for task in cx.plan.in_state(state) {
        match fields::find(cx, task, field) {
            Some(node) if node.field_value(cx.text).is_empty() => {
                report.add(
                    node.text(),
                    format!("The `{name}` field of {} is empty; write the reason", cx.short_name(task)),
                );
            }
            Some(_) => {}
            None => {
                let message = format!(
                    "{} is {} without a reason; add a `{name}` field",
                    cx.short_name(task),
                    state.name()
                );
                let add =
                    || [Action::new(format!("Add the {name} field"), vec![add_field(cx, task, field, "")])];
                report.add(cx.task(task).marker, message).offer_with(add);
            }
        }
    }
}
