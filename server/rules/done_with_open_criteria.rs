use super::TASKS;
use crate::model::done_words;
use crate::model::{Action, Cx, Report, Rule, Severity, State, TaskIndex, Verb, edits};
use crate::text::words::counted;

pub static RULE: Rule = Rule {
    name: "done-with-open-criteria",
    severity: Severity::Warning,
    explanation: "A task is ticked while a criterion or a required sub-task below it is open. Either \
        the work is unfinished or the boxes were forgotten. `2.1` is a sub-task of `2.` even where it is \
        not indented.",
    example_in: TASKS,
    bad: "- [x] **Index**\n  - [ ] New notes are found\n",
    good: "- [x] **Index**\n  - [x] New notes are found\n",
    check,
};

const RELATED_SHOWN: usize = 10;

fn check(cx: &Cx, report: &mut Report) {
    for task in cx.plan.in_state(State::Done) {
        // Where progress is kept in another file, nobody ticks the boxes.
        if matches!(&cx.text[cx.task(task).marker], "" | "[ ]") {
            continue;
        }
        let Some(parts) = edits::open_parts(cx, task) else {
            check_unindented_parts(cx, task, report);
            continue;
        };
        if !is_at_fault(cx, task) {
            continue;
        }
        let finding = report.add(cx.task(task).marker, message(cx, task, &parts));
        finding.offer_verb(format!("Tick {parts}"), task, Verb::DONE);
        finding.offer_verb("Reopen", task, Verb::Reopen);
        let criteria = edits::open_criteria(cx, task).map(|node| node.marker());
        let subtasks = cx.plan.open_subtasks(task).map(|subtask| cx.task(subtask).marker);
        for marker in criteria.chain(subtasks).take(RELATED_SHOWN) {
            finding.relate(marker, "Still open");
        }
    }
}

fn check_unindented_parts(cx: &Cx, task: TaskIndex, report: &mut Report) {
    let mut open = Vec::new();
    for part in cx.plan.parts(cx.text, task) {
        let is_open = cx.task(part).holds_open() && cx.task(part).parked.is_none();
        if is_open && nearest_done_above(cx, part) == Some(task) {
            open.push(part);
        }
    }
    if open.is_empty() {
        return;
    }
    let parts = counted(open.len(), "open sub-task");
    let finding = report.add(cx.task(task).marker, message(cx, task, &parts));
    finding.offer_with(|| {
        Action::of_outcome(&format!("Tick {parts}"), edits::set_states(cx, &open, State::Done))
    });
    finding.offer_verb("Reopen", task, Verb::Reopen);
    for &part in open.iter().take(RELATED_SHOWN) {
        finding.relate(cx.task(part).marker, "Still open");
    }
}

fn message(cx: &Cx, task: TaskIndex, parts: &str) -> String {
    format!("{} is marked done with {parts}; tick what is finished, or reopen it", cx.short_name(task))
}

/// Of several ticked tasks above an open one, only the nearest is at fault.
fn is_at_fault(cx: &Cx, task: TaskIndex) -> bool {
    if cx.task(task).is_heading() {
        return edits::open_criteria(cx, task)
            .any(|open| !done_words::is_excused(&cx.text[open.wrapped_text()]));
    }
    cx.task(task).open_criteria > 0
        || cx.plan.open_subtasks(task).any(|subtask| nearest_done_above(cx, subtask) == Some(task))
}

fn nearest_done_above(cx: &Cx, task: TaskIndex) -> Option<TaskIndex> {
    let parent_of = |&task: &TaskIndex| cx.plan.certain_parent(cx.text, task);
    std::iter::successors(parent_of(&task), parent_of).find(|&above| cx.task(above).state == State::Done)
}
