use rustc_hash::FxHashSet;

use super::{EARLIER, PRD, TASKS};
use crate::model::{Cx, Dependency, Earlier, Example, Report, Rule, RuleInfo, Severity, TaskIndex};
use crate::text::{Edit, SpanOf};

pub static RULE: Rule = Rule {
    info: RuleInfo {
        name: "shifted-dependency",
        severity: Severity::Warning,
        explanation: "A dependency names a positional id that now belongs to a different task. Inserting, \
            removing or moving a task does that. It is reported by `check --since REV`. Ids written into \
            the titles never shift.",
        example: Example::new(
            TASKS,
            "## Phase 1\n- [ ] Design\n- [ ] Index\n- [ ] Rank\n  - **Depends on**: Task 1.1\n",
            "## Phase 1\n- [ ] Design\n- [ ] Index\n- [ ] Rank\n  - **Depends on**: Task 1.2\n",
        )
        .beside(&[PRD, (EARLIER, "## Phase 1\n- [ ] Index\n- [ ] Rank\n  - **Depends on**: Task 1.1\n")]),
    },
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    let Some(earlier) = cx.earlier else { return };
    for (old_task, &successor) in earlier.successors.iter_enumerated() {
        if let Some(task) = successor {
            check_task(cx, earlier, old_task, task, report);
        }
    }
}

fn check_task(cx: &Cx, earlier: &Earlier, old_task: TaskIndex, task: TaskIndex, report: &mut Report) {
    let old_ids = named_ids(&earlier.cx, old_task);
    let ids = named_ids(cx, task);
    let was_edited = ids != old_ids;
    let named_before: FxHashSet<&str> = old_ids.into_iter().collect();
    let named_now: FxHashSet<&str> = ids.iter().copied().collect();
    for id in ids.into_iter().filter(|id| named_before.contains(id)) {
        let Some(meant) = earlier.cx.plan.graph.find(id) else { continue };
        let Some(holder) = cx.plan.graph.find(id) else { continue };
        let meant_now = earlier.successors[meant];
        if cx.task(holder).id_span.is_some() || meant_now == Some(holder) {
            continue;
        }
        let new_id = meant_now.map(|task| cx.task(task).id.as_str());
        // Someone who also names the task by its new id has renumbered the list.
        if was_edited && new_id.is_some_and(|new_id| named_now.contains(new_id)) {
            continue;
        }
        let message = format!(
            "In {} this meant {}, and now it means {}; {}",
            earlier.revision,
            earlier.cx.name(meant),
            cx.name(holder),
            whereabouts(new_id)
        );
        let span = cx.text.span_of(id);
        let finding = report.add(span, message);
        finding.relate(cx.task(holder).name_span(), "The task that has this id now");
        if let Some(new_id) = new_id {
            finding.offer(format!("Change to {new_id}"), Edit::replace(span, new_id));
        }
    }
}

/// The ids that a task's dependencies name, as slices of the text.
fn named_ids<'a>(cx: &Cx<'a>, task: TaskIndex) -> Vec<&'a str> {
    cx.plan.dependencies_of(task).iter().flat_map(Dependency::written_ids).map(|id| &cx.text[id]).collect()
}

fn whereabouts(new_id: Option<&str>) -> String {
    match new_id {
        Some(id) => format!("that task is now {id}"),
        None => "that task is gone".into(),
    }
}
