use super::{TASKS, WITH_PRD};
use crate::model::{Action, Cx, Example, Report, Rule, RuleInfo, Severity};
use crate::text::{Edit, words::excerpt};

pub static RULE: Rule = Rule {
    info: RuleInfo {
        name: "duplicate-task-id",
        severity: Severity::Error,
        explanation: "Two tasks have one id. A dependency or a command that names it could mean either.",
        example: Example::new(
            TASKS,
            "- [ ] **1.1 Index**\n- [ ] **1.1 Rank**\n",
            "- [ ] **1.1 Index**\n- [ ] **1.2 Rank**\n",
        )
        .beside(WITH_PRD),
    },
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    for &index in &cx.plan.graph.duplicates {
        let task = cx.task(index);
        let Some(holder) = cx.plan.graph.find(&task.id).map(|holder| cx.task(holder)) else { continue };
        let how = if task.id_span.is_some() { "The id" } else { "This task's positional id" };
        let message = format!(
            "{how} {} is also that of the task on line {}; give it a free one",
            excerpt(&task.id),
            cx.line(holder.span.start)
        );
        report
            .add(task.name_span(), message)
            .relate(holder.name_span(), "The other task with this id")
            .offer_with(|| {
                let (task, id) = (cx.task(index), next_free(cx, &cx.task(index).id)?);
                let edit = task.id_span.map_or_else(
                    || Edit::insert(task.title.start, format!("{id} ")),
                    |span| Edit::replace(span, &id),
                );
                Some(Action::new(format!("Change the id to {id}"), vec![edit]))
            });
    }
}

/// Counts the id's last number up, keeping its width.
fn next_free(cx: &Cx, id: &str) -> Option<String> {
    let numbered = id.trim_end_matches(|c: char| !c.is_ascii_digit());
    let stem = numbered.trim_end_matches(|c: char| c.is_ascii_digit());
    let (number, width) = (numbered[stem.len()..].parse::<u32>().ok()?, numbered.len() - stem.len());
    (u64::from(number)..)
        .map(|number| format!("{stem}{number:0width$}"))
        .find(|id| cx.plan.graph.find(id).is_none())
}
