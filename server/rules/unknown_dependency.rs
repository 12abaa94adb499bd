use rustc_hash::FxHashSet;

use super::TASKS;
use super::causes::{ByCause, report_once};
use super::remove_dependency::removal;
use crate::model::{Action, Cx, Dependency, Report, Rule, Severity, TaskIndex};
use crate::text::words::{excerpt, nearest};
use crate::text::{Edit, Span};

pub static RULE: Rule = Rule {
    name: "unknown-dependency",
    severity: Severity::Error,
    explanation: "A task depends on an id that no task has. The id is mistyped, or the task was \
        removed or renumbered.",
    example_in: TASKS,
    bad: "- [ ] **1.1 Index**\n- [ ] **1.2 Rank**\n  - **Depends on**: Task 1.7\n",
    good: "- [ ] **1.1 Index**\n- [ ] **1.2 Rank**\n  - **Depends on**: Task 1.1\n",
    check,
};

/// An id that no task has, and the dependency that it stands in.
struct UnknownId<'a> {
    dependency: &'a Dependency,
    span: Span,
}

fn check(cx: &Cx, report: &mut Report) {
    let mut by_id = ByCause::new();
    for unknown in unknown_ids(cx) {
        by_id.add(&cx.text[unknown.span], unknown);
    }
    for mentions in by_id.habits_and_slips() {
        report_id(cx, mentions, report);
    }
}

/// One finding for each mention, however many name one id.
pub fn check_each(cx: &Cx, report: &mut Report) {
    for unknown in unknown_ids(cx) {
        report_id(cx, &[unknown], report);
    }
}

fn unknown_ids<'a>(cx: &Cx<'a>) -> Vec<UnknownId<'a>> {
    let mut unknown = Vec::new();
    // The task may be among the hidden ones, and that fault has its own finding.
    if !cx.plan.hidden.is_empty() {
        return unknown;
    }
    for dependency in cx.plan.dependencies.iter().filter(|dependency| dependency.named().is_none()) {
        for span in dependency.written_ids() {
            if cx.plan.graph.find(&cx.text[span]).is_none() {
                unknown.push(UnknownId { dependency, span });
            }
        }
    }
    unknown
}

fn report_id(cx: &Cx, mentions: &[UnknownId], report: &mut Report) {
    let UnknownId { dependency, span } = mentions[0];
    let message = format!(
        "{} depends on {}, but no task has that id; correct or remove the dependency",
        cx.short_name(dependency.task),
        excerpt(&cx.text[span])
    );
    let places: Vec<Span> = mentions.iter().map(|mention| mention.span).collect();
    let finding = report_once(report, &places, message);
    finding.offer_with(|| change_to_nearest(cx, dependency.task, span));
    finding.offer_with(|| removal(cx, dependency));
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
