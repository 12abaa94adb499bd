use super::{TASKS, WITH_PRD};
use crate::model::{Action, Cx, Dependency, Example, Report, Rule, RuleInfo, Severity, Target};
use crate::text::words::{excerpt, nearest};
use crate::text::{Edit, Span};

pub static RULE: Rule = Rule {
    info: RuleInfo {
        name: "unknown-dependency",
        severity: Severity::Error,
        explanation: "A task depends on an id that no task has. It is a typing slip, or the task was removed or renumbered.",
        example: Example::new(
            TASKS,
            "- [ ] **1.1 Index**\n- [ ] **1.2 Rank**\n  - **Depends on**: Task 1.7\n",
            "- [ ] **1.1 Index**\n- [ ] **1.2 Rank**\n  - **Depends on**: Task 1.1\n",
        )
        .beside(WITH_PRD),
    },
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    // The task may be among the hidden ones, and that fault has its own finding.
    if !cx.plan.hidden.is_empty() {
        return;
    }
    let doubtful = |(_, on): &(usize, &Dependency)| on.named().is_none();
    for (index, on) in cx.plan.dependencies.iter().enumerate().filter(doubtful) {
        for id in on.written_ids().filter(|id| cx.plan.graph.find(&cx.text[*id]).is_none()) {
            let message = format!(
                "{} depends on {}, and no task has that id; correct or remove it",
                cx.short_name(on.task),
                excerpt(&cx.text[id])
            );
            report.add(id, message).offer_with(|| {
                let on = &cx.plan.dependencies[index];
                let listed: Vec<&str> = cx
                    .plan
                    .dependencies_of(on.task)
                    .iter()
                    .flat_map(Dependency::written_ids)
                    .map(|id| &cx.text[id])
                    .collect();
                let others = cx.plan.tasks.iter().map(|task| task.id.as_str()).filter(|other| {
                    !other.is_empty() && *other != cx.task(on.task).id && !listed.contains(other)
                });
                let closest = nearest(&cx.text[id], others).map(|other| {
                    Action::new(format!("Change to {}", excerpt(other)), vec![Edit::replace(id, other)])
                });
                closest.into_iter().chain(removal(cx, on))
            });
        }
    }
}

/// Takes one entry out of a list of dependencies, with the comma that joins it.
pub fn removal(cx: &Cx, on: &Dependency) -> Option<Action> {
    let (Target::Id(id) | Target::Decoded(id, _)) = on.target else { return None };
    let all = cx.plan.dependencies_of(on.task);
    let at = all.iter().position(|other| other.span == on.span)?;
    let only_joins =
        |gap: Span| gap.start <= gap.end && matches!(cx.text[gap].trim(), "," | "and" | ", and" | ";" | "&");
    let before = at.checked_sub(1).map(|before| Span::new(all[before].span.end, on.span.start));
    let after = all.get(at + 1).map(|next| Span::new(on.span.end, next.span.start));
    let edit = match (before.filter(|gap| only_joins(*gap)), after.filter(|gap| only_joins(*gap))) {
        (Some(gap), _) => Edit::delete(gap.to(on.span)),
        (None, Some(gap)) => Edit::delete(on.span.to(gap)),
        _ if all.len() == 1 => {
            Edit::replace(on.span, if cx.task(on.task).node.is_some() { "None" } else { "" })
        }
        _ => return None,
    };
    Some(Action::new(format!("Remove the dependency on {}", excerpt(&cx.text[id])), vec![edit]))
}
