use super::TASKS;
use crate::model::{Cx, Example, Report, Rule, RuleInfo, Severity};
use crate::text::Edit;

pub static RULE: Rule = Rule {
    info: RuleInfo {
        name: "shifted-dependency",
        severity: Severity::Warning,
        explanation: "A dependency names a positional id that now belongs to a different task. Inserting, removing or \
        moving a task does that. It is reported by `check --since REV`. Ids written into the titles never shift.",
        example: Example::new(
            TASKS,
            "## Phase 1\n- [ ] Design\n- [ ] Index\n- [ ] Rank\n  - **Depends on**: Task 1.1\n",
            "## Phase 1\n- [ ] Design\n- [ ] Index\n- [ ] Rank\n  - **Depends on**: Task 1.2\n",
        )
        .beside(&[
            super::PRD,
            (super::EARLIER, "## Phase 1\n- [ ] Index\n- [ ] Rank\n  - **Depends on**: Task 1.1\n"),
        ]),
    },
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    let Some(earlier) = cx.earlier else { return };
    let ids = |cx: &Cx, task| {
        cx.plan.dependencies_of(task).iter().flat_map(|on| on.written_ids()).collect::<Vec<_>>()
    };
    for (old, task) in earlier.successors.iter().enumerate().filter_map(|(old, now)| Some((old, (*now)?))) {
        let (old_ids, new_ids) = (ids(&earlier.cx, old), ids(cx, task));
        for &span in &new_ids {
            let id = &cx.text[span];
            let was_written = old_ids.iter().any(|old| &earlier.cx.text[*old] == id);
            let (Some(meant), Some(named), true) =
                (earlier.cx.plan.graph.find(id), cx.plan.graph.find(id), was_written)
            else {
                continue;
            };
            let successor = earlier.successors[meant];
            // Someone who also names the task by its new id has renumbered the list.
            let renumbered = successor.is_some_and(|now| {
                let is_new_id = |text: &str, span: &crate::text::Span| text[*span] == *cx.task(now).id;
                new_ids.iter().any(|span| is_new_id(cx.text, span))
                    && (new_ids.len() != old_ids.len()
                        || new_ids
                            .iter()
                            .zip(&old_ids)
                            .any(|(new, old)| cx.text[*new] != earlier.cx.text[*old]))
            });
            if cx.task(named).id_span.is_some() || successor == Some(named) || renumbered {
                continue;
            }
            let advice = successor
                .map_or("that task is gone".into(), |now| format!("that task is now {}", cx.task(now).id));
            let message = format!(
                "In {} this meant {}, and now it means {}; {advice}",
                earlier.revision,
                earlier.cx.name(meant),
                cx.name(named)
            );
            let finding =
                report.add(span, message).relate(cx.task(named).name_span(), "The task that has this id now");
            if let Some(now) = successor.map(|now| cx.task(now).id.as_str()) {
                finding.offer(format!("Change to {now}"), Edit::replace(span, now));
            }
        }
    }
}
