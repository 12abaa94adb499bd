use super::{TASKS, WITH_PRD};
use crate::model::{Cx, Example, Report, Rule, RuleInfo, Severity, State, Verb, edits};

pub static RULE: Rule = Rule {
    info: RuleInfo {
        name: "done-with-open-criteria",
        severity: Severity::Warning,
        explanation: "A task is ticked while a criterion or a required sub-task below it is open. Either the work is \
        unfinished or the boxes were forgotten.",
        example: Example::new(
            TASKS,
            "- [x] **Index**\n  - [ ] New notes are found\n",
            "- [x] **Index**\n  - [x] New notes are found\n",
        )
        .beside(WITH_PRD),
    },
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    for task in cx.plan.in_state(State::Done) {
        let Some(parts) = edits::open_parts(cx, task) else { continue };
        let subtasks = || cx.plan.open_subtasks(task).map(|open| cx.task(open));
        // The nearest ticked parent is the one at fault.
        let nearest_done = |open: &&crate::model::Task| {
            cx.plan.ancestry(open.parent).find(|&above| cx.task(above).state == State::Done)
        };
        if cx.task(task).open_criteria == 0 && !subtasks().any(|open| nearest_done(&open) == Some(task)) {
            continue;
        }
        let message = format!(
            "{} is marked done with {parts}; tick what is finished, or reopen it",
            cx.short_name(task)
        );
        let finding = report.add(cx.task(task).marker, message);
        finding.offer_verb(cx, format!("Tick {parts}"), task, Verb::DONE).offer_verb(
            cx,
            "Reopen",
            task,
            Verb::Reopen,
        );
        let open = edits::open_criteria(cx, task)
            .map(|node| node.marker())
            .chain(subtasks().map(|open| open.marker));
        open.take(10).for_each(|span| _ = finding.relate(span, "Still open"));
    }
}
