use crate::dialects::lifecycle::edits::add_field;
use crate::dialects::lifecycle::fields::{Detail, Field};
use crate::model::{Action, Cx, Example, Report, Rule, Severity};
use crate::rules::{TASKS, WITH_PRD};

pub static RULE: Rule = Rule {
    name: "missing-requirements",
    severity: Severity::Warning,
    explanation: "A task has neither `Requirements` nor `Risk`, so nothing says why it is in the plan. Where that \
        holds for every task in the file, it is reported once.",
    example: Example::new(TASKS, "- [ ] **Index**\n", "- [ ] **Index**\n  - **Requirements**: FR-1\n")
        .beside(WITH_PRD),
    check,
};

fn lacking<'a>(cx: &Cx<'a>) -> impl Iterator<Item = usize> + 'a {
    let sheets = cx.plan.detail::<Detail>().sheets.iter().enumerate();
    sheets
        .filter(|(_, sheet)| !sheet.has(Field::Requirements) && !sheet.has(Field::Risk))
        .map(|(task, _)| task)
}

fn check(cx: &Cx, report: &mut Report) {
    let sheets = &cx.plan.detail::<Detail>().sheets;
    match lacking(cx).next() {
        Some(first) if sheets.len() > 1 && !sheets.iter().any(|sheet| sheet.has(Field::Requirements)) => {
            add(cx, report, first, "No task in this file has `Requirements`".into());
        }
        _ => check_each(cx, report),
    }
}

pub fn check_each(cx: &Cx, report: &mut Report) {
    lacking(cx)
        .for_each(|task| add(cx, report, task, format!("{} lacks `Requirements`", cx.short_name(task))));
}

fn add(cx: &Cx, report: &mut Report, task: usize, fault: String) {
    report.add(cx.task(task).name_span(), fault + "; list the labels served, or name a `Risk`").offer_with(
        move |cx| [Action::new("Add Requirements", vec![add_field(cx, task, Field::Requirements, "")])],
    );
}
