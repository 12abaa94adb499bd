use super::{TASKS, WITH_PRD};
use crate::model::{Cx, Example, Report, Rule, RuleInfo, Severity, State, TaskIndex, Verb, edits};

pub static RULE: Rule = Rule {
    info: RuleInfo {
        name: "done-with-open-criteria",
        severity: Severity::Warning,
        explanation: "A task is ticked while a criterion or a required sub-task below it is open. Either \
            the work is unfinished or the boxes were forgotten.",
        example: Example::new(
            TASKS,
            "- [x] **Index**\n  - [ ] New notes are found\n",
            "- [x] **Index**\n  - [x] New notes are found\n",
        )
        .beside(WITH_PRD),
    },
    check,
};

const RELATED_SHOWN: usize = 10;

fn check(cx: &Cx, report: &mut Report) {
    for task in cx.plan.in_state(State::Done) {
        let Some(parts) = edits::open_parts(cx, task) else { continue };
        if !is_at_fault(cx, task) {
            continue;
        }
        let name = cx.short_name(task);
        let message = format!("{name} is marked done with {parts}; tick what is finished, or reopen it");
        let finding = report.add(cx.task(task).marker, message);
        finding.offer_verb(cx, format!("Tick {parts}"), task, Verb::DONE);
        finding.offer_verb(cx, "Reopen", task, Verb::Reopen);
        let criteria = edits::open_criteria(cx, task).map(|node| node.marker());
        let subtasks = cx.plan.open_subtasks(task).map(|subtask| cx.task(subtask).marker);
        for marker in criteria.chain(subtasks).take(RELATED_SHOWN) {
            finding.relate(marker, "Still open");
        }
    }
}

/// Of several ticked tasks above an open one, only the nearest is.
fn is_at_fault(cx: &Cx, task: TaskIndex) -> bool {
    cx.task(task).open_criteria > 0
        || cx.plan.open_subtasks(task).any(|subtask| nearest_done_above(cx, subtask) == Some(task))
}

fn nearest_done_above(cx: &Cx, task: TaskIndex) -> Option<TaskIndex> {
    cx.plan.ancestry(cx.task(task).parent).find(|&above| cx.task(above).state == State::Done)
}
