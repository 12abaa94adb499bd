use super::TASKS;
use crate::model::edits::write_id;
use crate::model::{Action, Cx, Report, Rule, Severity, Task};
use crate::text::words::excerpt;

pub static RULE: Rule = Rule {
    name: "duplicate-task-id",
    severity: Severity::Error,
    explanation: "Two tasks have the same id. A dependency or a command that names it could mean either.",
    example_in: TASKS,
    bad: "- [ ] **1.1 Index**\n- [ ] **1.1 Rank**\n",
    good: "- [ ] **1.1 Index**\n- [ ] **1.2 Rank**\n",
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    for &duplicate in &cx.plan.graph.duplicates {
        let task = cx.task(duplicate);
        let Some(holder) = cx.plan.graph.find(&task.id) else { continue };
        let holder = cx.task(holder);
        let origin = if task.id_span.is_some() { "" } else { ", which this task gets from its position," };
        let message = format!(
            "The id {}{origin} is already used on line {}; give this task an unused id",
            excerpt(&task.id),
            cx.line(holder.span.start)
        );
        let finding = report.add(task.name_span(), message);
        finding.relate(holder.name_span(), "The other task with this id");
        finding.offer_with(|| change_id(cx, task));
    }
}

fn change_id(cx: &Cx, task: &Task) -> Option<Action> {
    let id = next_free(cx, &task.id)?;
    Some(Action::new(format!("Change the id to {id}"), vec![write_id(task, &id)]))
}

/// Counts the id's last number up, keeping its width and what follows it.
fn next_free(cx: &Cx, id: &str) -> Option<String> {
    let numbered = id.trim_end_matches(|c: char| !c.is_ascii_digit());
    let stem = numbered.trim_end_matches(|c: char| c.is_ascii_digit());
    let digits = &numbered[stem.len()..];
    let (width, suffix) = (digits.len(), &id[numbered.len()..]);
    let first: u32 = digits.parse().ok()?;
    let mut candidates = (u64::from(first)..).map(|number| format!("{stem}{number:0width$}{suffix}"));
    candidates
        .find(|candidate| cx.plan.graph.find(candidate).is_none() && !cx.ids_elsewhere().contains(candidate))
}
