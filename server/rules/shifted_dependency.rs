use rustc_hash::FxHashSet;

use super::{EARLIER, PRD, TASKS};
use crate::identity::Likeness;
use crate::model::{Cx, Dependency, Earlier, Mend, Report, Rule, Severity, TaskIndex};
use crate::text::{Edit, Span, SpanOf};

pub static RULE: Rule = Rule {
    name: "shifted-dependency",
    severity: Severity::Warning,
    explanation: "A dependency names an id that now belongs to a different task. Where tasks get their ids \
        from their positions, inserting, removing or moving a task does that. Where ids are written out, \
        renumbering by hand does. It is reported by `check --since REV` and by the agents' hook.",
    example_in: TASKS
        .beside(&[PRD, (EARLIER, "## Phase 1\n- [ ] Index\n- [ ] Rank\n  - **Depends on**: Task 1.1\n")]),
    bad: "## Phase 1\n- [ ] Design\n- [ ] Index\n- [ ] Rank\n  - **Depends on**: Task 1.1\n",
    good: "## Phase 1\n- [ ] Design\n- [ ] Index\n- [ ] Rank\n  - **Depends on**: Task 1.2\n",
    check,
};

/// An id in a dependency that meant another task in the earlier version.
pub struct Shift {
    pub span: Span,
    /// The dependent task and the one that it meant, both in the earlier version.
    pub old_task: TaskIndex,
    pub meant: TaskIndex,
    holder: TaskIndex,
}

fn check(cx: &Cx, report: &mut Report) {
    let Some(earlier) = cx.earlier else { return };
    for Shift { span, old_task, meant, holder } in shifts(cx, earlier) {
        let new_id = earlier.pairs.successors[meant].map(|task| cx.task(task).id.as_str());
        let message = format!(
            "In {} this dependency meant {}, but now it means {}; {}",
            earlier.revision,
            earlier.cx.name(meant),
            cx.name(holder),
            whereabouts(new_id)
        );
        let finding = report.add(span, message);
        finding.relate(cx.task(holder).name_span(), "The task that has this id now");
        let to_restore = if new_id.is_some() { old_task } else { meant };
        finding.mend = Some(Mend::Restore { line: earlier.line_of(to_restore) });
        if let Some(new_id) = new_id {
            finding.offer(format!("Change to {new_id}"), Edit::replace(span, new_id));
        }
    }
}

pub fn shifts(cx: &Cx, earlier: &Earlier) -> Vec<Shift> {
    let mut shifts = Vec::new();
    for (old_task, &successor) in earlier.pairs.successors.iter_enumerated() {
        let Some(task) = successor else { continue };
        let mut own = shifts_of(cx, earlier, old_task, task);
        if !own.is_empty() && !waits_for_the_same(cx, earlier, old_task, task) {
            shifts.append(&mut own);
        }
    }
    shifts
}

fn shifts_of(cx: &Cx, earlier: &Earlier, old_task: TaskIndex, task: TaskIndex) -> Vec<Shift> {
    let old_ids = named_ids(&earlier.cx, old_task);
    let ids = named_ids(cx, task);
    let was_edited = ids != old_ids;
    let named_before: FxHashSet<&str> = old_ids.into_iter().collect();
    let named_now: FxHashSet<&str> = ids.iter().copied().collect();
    let mut shifts = Vec::new();
    for id in ids.into_iter().filter(|id| named_before.contains(id)) {
        let Some(meant) = earlier.cx.plan.graph.find(id) else { continue };
        let Some(holder) = cx.plan.graph.find(id) else { continue };
        let new_id = earlier.pairs.successors[meant].map(|task| cx.task(task).id.as_str());
        if new_id == Some(cx.task(holder).id.as_str()) {
            continue;
        }
        if cx.task(holder).id_span.is_some() && !was_renumbered(earlier, meant, holder) {
            continue;
        }
        // Someone who also names the task by its new id has renumbered the list.
        if was_edited && new_id.is_some_and(|new_id| named_now.contains(new_id)) {
            continue;
        }
        shifts.push(Shift { span: cx.text.span_of(id), old_task, meant, holder });
    }
    shifts
}

/// A new title under a written id is a deliberate rewording. The id has gone to another task only if a task
/// kept its title and lost its id.
fn was_renumbered(earlier: &Earlier, meant: TaskIndex, holder: TaskIndex) -> bool {
    let pairs = &earlier.pairs;
    pairs.successor(meant, Likeness::Same).is_some() || pairs.predecessor(holder, Likeness::Same).is_some()
}

/// Whether the task waits for the same tasks as before, as it does when two tasks of a range change places.
fn waits_for_the_same(cx: &Cx, earlier: &Earlier, old_task: TaskIndex, task: TaskIndex) -> bool {
    let then: FxHashSet<_> =
        targets(&earlier.cx, old_task).map(|old| earlier.pairs.successors[old]).collect();
    then == targets(cx, task).map(Some).collect()
}

fn targets<'a>(cx: &Cx<'a>, task: TaskIndex) -> impl Iterator<Item = TaskIndex> + 'a {
    let plan = cx.plan;
    plan.dependencies_of(task).iter().flat_map(|dependency| plan.graph.targets(dependency))
}

/// The ids that a task's dependencies name, as slices of the text.
fn named_ids<'a>(cx: &Cx<'a>, task: TaskIndex) -> Vec<&'a str> {
    cx.plan.dependencies_of(task).iter().flat_map(Dependency::written_ids).map(|id| &cx.text[id]).collect()
}

fn whereabouts(new_id: Option<&str>) -> String {
    match new_id {
        Some(id) => format!("the task that it meant now has the id {id}"),
        None => "the task that it meant is gone".into(),
    }
}
