use crate::dialects::lifecycle::edits::{add_field, effort_actions, priority_actions};
use crate::dialects::lifecycle::fields::{Field, Sheet};
use crate::dialects::lifecycle::{Lifecycle, LifecycleCx};
use crate::model::{Action, DialectRule, Example, Report, RuleInfo, Severity, State, edits};
use crate::rules::{TASKS, WITH_PRD};

pub static RULE: DialectRule<Lifecycle> = DialectRule {
info: RuleInfo {
    name: "missing-field",
    severity: Severity::Warning,
    explanation: "A task lacks its priority, effort, `Depends on` or acceptance criteria. A task with a `Risk` needs \
        no `Depends on`, and a skipped task needs nothing. What every task in the file lacks is reported once.",
    example: Example::new(
        TASKS,
        "- [ ] **Index**\n",
        "- [ ] **Index** `[P0]` `[M]`\n  - **Depends on**: None\n  - **Acceptance Criteria**:\n    - [ ] New notes are found\n",
    )
    .beside(WITH_PRD),
},
    check,
};

const PARTS: [&str; 4] = ["a priority tag", "an effort tag", "`Depends on`", "acceptance criteria"];

/// One bit for each of [`PARTS`].
fn present(sheet: &Sheet) -> u8 {
    let parts = [
        sheet.priority.is_some(),
        sheet.effort.is_some(),
        sheet.has(Field::DependsOn),
        sheet.has(Field::Criteria),
    ];
    parts.iter().rev().fold(0, |bits, &has| bits << 1 | u8::from(has))
}

fn lacking(sheet: &Sheet) -> u8 {
    !(present(sheet) | u8::from(sheet.has(Field::Risk)) << 2) & 0b1111
}

fn check(cx: &LifecycleCx, report: &mut Report) {
    let sheets = &cx.data.sheets;
    let everywhere =
        if sheets.len() > 1 { !sheets.iter().fold(0, |bits, sheet| bits | present(sheet)) } else { 0 };
    let mut reported = 0;
    for (task, sheet) in sheets.iter().enumerate().filter(|(_, sheet)| lacking(sheet) != 0) {
        let missing = lacking(sheet) & !reported;
        if missing == 0
            || matches!(cx.task(task).state, State::Skipped | State::Unknown)
            || cx.node(task).is_malformed && cx.node(task).descendant_count() == 0
        {
            continue;
        }
        reported |= missing & everywhere;
        let names = |bits: u8, joint| {
            PARTS
                .iter()
                .enumerate()
                .filter(|(bit, _)| bits & 1 << bit != 0)
                .map(|(_, name)| *name)
                .collect::<Vec<_>>()
                .join(joint)
        };
        let own = (missing & !everywhere != 0)
            .then(|| format!("{} lacks {}", cx.short_name(task), names(missing & !everywhere, ", ")));
        let all = (missing & everywhere != 0)
            .then(|| format!("No task in this file has {}", names(missing & everywhere, " or ")));
        let message = own.into_iter().chain(all).collect::<Vec<_>>().join(". ") + "; add what is missing";
        report.add(cx.task(task).name_span(), message).offer_with(|| additions(cx, task, missing));
    }
}

fn additions(cx: &LifecycleCx, task: usize, missing: u8) -> Vec<Action> {
    let lacks = |bit: u8| missing & 1 << bit != 0;
    let mut actions: Vec<Action> = priority_actions(cx, task)
        .filter(|_| lacks(0))
        .chain(effort_actions(cx, task).filter(|_| lacks(1)))
        .collect();
    if lacks(2) {
        actions.push(Action::new("Add Depends on", vec![add_field(cx, task, Field::DependsOn, "None")]));
    }
    if lacks(3) {
        let prefix = edits::child_prefix(cx, cx.node_index(task));
        let lines = format!(
            "{prefix}**Acceptance Criteria**:\n{}  {}[ ] \n",
            &prefix[..prefix.len() - 2],
            prefix.trim_start()
        );
        actions.push(Action::new(
            "Add acceptance criteria",
            vec![edits::insert_lines(cx.text, cx.task(task).span.end, &lines)],
        ));
    }
    actions
}
