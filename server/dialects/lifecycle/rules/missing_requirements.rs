use crate::dialects::lifecycle::edits::add_field;
use crate::dialects::lifecycle::fields::{TaskDetails, TaskField};
use crate::dialects::lifecycle::{Lifecycle, LifecycleCx};
use crate::model::{Action, DialectRule, Report, Severity, TaskIndex};
use crate::rules::TASKS;

pub static RULE: DialectRule<Lifecycle> = DialectRule {
    name: "missing-requirements",
    severity: Severity::Warning,
    explanation: "A task has neither `Requirements` nor `Risk`, so nothing says why it is in the plan. \
        Where that holds for every task in the file, it is reported once.",
    example_in: TASKS,
    bad: "- [ ] **Index**\n",
    good: "- [ ] **Index**\n  - **Requirements**: FR-1\n",
    check,
};

fn check(cx: &LifecycleCx, report: &mut Report) {
    let tasks = &cx.data.tasks;
    if tasks.len() == 1 || tasks.iter().any(|task| task.has(TaskField::Requirements)) {
        check_each(cx, report);
    } else if let Some(first) = tasks.position(is_unjustified) {
        report_task(cx, report, first, "No task in this file has `Requirements`");
    }
}

pub fn check_each(cx: &LifecycleCx, report: &mut Report) {
    for (task, details) in cx.data.tasks.iter_enumerated() {
        if is_unjustified(details) {
            report_task(cx, report, task, &format!("{} lacks `Requirements`", cx.short_name(task)));
        }
    }
}

fn is_unjustified(task: &TaskDetails) -> bool {
    !task.has(TaskField::Requirements) && !task.has(TaskField::Risk)
}

fn report_task(cx: &LifecycleCx, report: &mut Report, task: TaskIndex, fault: &str) {
    let message = format!(
        "{fault}; list the requirements that the task meets, such as FR-1, or name the `Risk` that it reduces"
    );
    report.add(cx.task(task).name_span(), message).offer_with(|| {
        let edit = add_field(cx, task, TaskField::Requirements, "");
        [Action::new("Add Requirements", vec![edit])]
    });
}
