use crate::dialects::lifecycle::edits::add_field;
use crate::dialects::lifecycle::fields::{self, TaskField};
use crate::dialects::lifecycle::{Lifecycle, LifecycleCx};
use crate::model::{Action, DialectRule, Report, Severity, State};
use crate::rules::TASKS;

pub static BLOCKED: DialectRule<Lifecycle> = DialectRule {
    name: "blocked-missing-note",
    severity: Severity::Error,
    explanation: "A blocked task does not say what blocks it. Nobody else can then clear the way.",
    example_in: TASKS,
    bad: "- [!] **Index**\n",
    good: "- [!] **Index**\n  - **Blocked**: No test data yet\n",
    check: |cx, report| check(cx, report, State::Blocked, TaskField::Blocked),
};

pub static SKIPPED: DialectRule<Lifecycle> = DialectRule {
    name: "skipped-missing-note",
    severity: Severity::Error,
    explanation: "A skipped task does not say why. Without a reason it can't be told from work that was \
        dropped by mistake.",
    example_in: TASKS,
    bad: "- [-] **Index**\n",
    good: "- [-] **Index**\n  - **Skipped**: The database has one\n",
    check: |cx, report| check(cx, report, State::Skipped, TaskField::Skipped),
};

fn check(cx: &LifecycleCx, report: &mut Report, state: State, field: TaskField) {
    let name = field.name();
    for task in cx.plan.in_state(state) {
        if fields::reason(cx, task).is_some() {
            continue;
        }
        let task_name = cx.short_name(task);
        if let Some(empty) = fields::find(cx, task, field) {
            report.add(empty.text(), format!("The `{name}` field of {task_name} is empty; write the reason"));
            continue;
        }
        let message = format!("{task_name} is {} without a reason; add a `{name}` field", state.name());
        let title = format!("Add the {name} field");
        let finding = report.add(cx.task(task).marker, message);
        finding.offer_with(|| [Action::new(title, vec![add_field(cx, task, field, "")])]);
    }
}
