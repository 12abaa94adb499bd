use rustc_hash::FxHashSet;

use super::remove_dependency::removal;
use super::{TASKS, WITH_PRD};
use crate::model::{Action, Cx, Dependency, Example, Report, Rule, RuleInfo, Severity, TaskIndex};
use crate::text::words::{excerpt, nearest};
use crate::text::{Edit, Span};

pub static RULE: Rule = Rule {
    info: RuleInfo {
        name: "unknown-dependency",
        severity: Severity::Error,
        explanation: "A task depends on an id that no task has. It is a typing slip, or the task was \
            removed or renumbered.",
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
    for dependency in cx.plan.dependencies.iter().filter(|dependency| dependency.named().is_none()) {
        for id in dependency.written_ids() {
            if cx.plan.graph.find(&cx.text[id]).is_some() {
                continue;
            }
            let message = format!(
                "{} depends on {}, and no task has that id; correct or remove it",
                cx.short_name(dependency.task),
                excerpt(&cx.text[id])
            );
            let finding = report.add(id, message);
            finding.offer_with(|| change_to_nearest(cx, dependency.task, id));
            finding.offer_with(|| removal(cx, dependency));
        }
    }
}

/// The nearest id that is not the task's own, and that it does not name already.
fn change_to_nearest(cx: &Cx, task: TaskIndex, unknown: Span) -> Option<Action> {
    let named = cx.plan.dependencies_of(task).iter().flat_map(Dependency::written_ids);
    let mut taken: FxHashSet<&str> = named.map(|id| &cx.text[id]).collect();
    taken.insert(&cx.task(task).id);
    let ids = cx.plan.tasks.iter().map(|other| other.id.as_str());
    let id = nearest(&cx.text[unknown], ids.filter(|id| !id.is_empty() && !taken.contains(id)))?;
    Some(Action::new(format!("Change to {}", excerpt(id)), vec![Edit::replace(unknown, id)]))
}
