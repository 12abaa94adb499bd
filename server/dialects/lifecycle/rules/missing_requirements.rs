use crate::dialects::lifecycle::edits::add_field;
use crate::dialects::lifecycle::fields::Field;
use crate::dialects::lifecycle::{Lifecycle, LifecycleCx};
use crate::model::{Action, DialectRule, Example, Report, RuleInfo, Severity};
use crate::rules::{TASKS, WITH_PRD};

pub static RULE: DialectRule<Lifecycle> = DialectRule {
    info: RuleInfo {
        name: "missing-requirements",
        severity: Severity::Warning,
        explanation: "A task has neither `Requirements` nor `Risk`, so nothing says why it is in the plan. Where that \
        holds for every task in the file, it is reported once.",
        example: Example::new(TASKS, "- [ ] **Index**\n", "- [ ] **Index**\n  - **Requirements**: FR-1\n")
            .beside(WITH_PRD),
    },
    check,
};

fn lacking<'a>(cx: &LifecycleCx<'a>) -> impl Iterator<Item = usize> + 'a {
    let sheets = cx.data.sheets.iter().enumerate();
    sheets
        .filter(|(_, sheet)| !sheet.has(Field::Requirements) && !sheet.has(Field::Risk))
        .map(|(task, _)| task)
}

fn check(cx: &LifecycleCx, report: &mut Report) {
    let sheets = &cx.data.sheets;
    match lacking(cx).next() {
        Some(first) if sheets.len() > 1 && !sheets.iter().any(|sheet| sheet.has(Field::Requirements)) => {
            add(cx, report, first, "No task in this file has `Requirements`".into());
        }
        _ => check_each(cx, report),
    }
}

pub fn check_each(cx: &LifecycleCx, report: &mut Report) {
    lacking(cx)
        .for_each(|task| add(cx, report, task, format!("{} lacks `Requirements`", cx.short_name(task))));
}

fn add(cx: &LifecycleCx, report: &mut Report, task: usize, fault: String) {
    report
        .add(cx.task(task).name_span(), fault + "; list the labels served, or name a `Risk`")
        .offer_with(|| [Action::new("Add Requirements", vec![add_field(cx, task, Field::Requirements, "")])]);
}
