use super::TASKS;
use crate::model::done_words;
use crate::model::{Action, Cx, Report, Rule, Severity, State, TaskIndex, Verb, edits};
use crate::syntax::Node;
use crate::text::Span;
use crate::text::words::counted;

pub static RULE: Rule = Rule {
    name: "done-with-open-criteria",
    severity: Severity::Warning,
    explanation: "A task is ticked while an acceptance criterion or a required sub-task below it is open. \
        Either the work is unfinished or the checkboxes were forgotten. `2.1` is a sub-task of `2.` even \
        if it is not indented. One that is set aside, or says that it is optional or a follow-up, does not \
        count.",
    example_in: TASKS,
    bad: "- [x] **Index**\n  - [ ] New notes are found\n",
    good: "- [x] **Index**\n  - [x] New notes are found\n",
    check,
};

const RELATED_SHOWN: usize = 10;
/// This limit, in bullets, keeps a task with a huge number of parts cheap.
const FARTHEST_LABEL: usize = 30;

fn check(cx: &Cx, report: &mut Report) {
    for task in cx.plan.in_state(State::Done) {
        // Where progress is kept in another file, nobody ticks the boxes.
        if matches!(&cx.text[cx.task(task).marker], "" | "[ ]") {
            continue;
        }
        check_task(cx, task, report);
    }
}

fn check_task(cx: &Cx, task: TaskIndex, report: &mut Report) {
    let criteria = edits::open_criteria(cx, task).filter(|open| !is_excused(cx, task, open));
    let mut markers: Vec<Span> = criteria.map(Node::marker).collect();
    let noun = if markers.is_empty() { "open sub-task" } else { "open criterion" };
    let mut subtasks = Vec::new();
    if markers.is_empty() {
        subtasks = open_subtasks(cx, task);
        markers = subtasks.iter().map(|&subtask| cx.task(subtask).marker).collect();
    }
    if markers.is_empty() {
        return;
    }
    let parts = counted(markers.len(), noun);
    let name = cx.short_name(task);
    let message =
        format!("{name} is marked done, but it has {parts}; tick what is finished, or reopen the task");
    let finding = report.add(cx.task(task).marker, message);
    match edits::open_parts(cx, task) {
        Some(all_parts) => finding.offer_verb(format!("Tick {all_parts}"), task, Verb::DONE),
        // `done` does not reach the parts that are not indented.
        None => finding.offer_with(|| {
            Action::of_outcome(&format!("Tick {parts}"), edits::set_states(cx, &subtasks, State::Done))
        }),
    };
    finding.offer_verb("Reopen", task, Verb::Reopen);
    for &marker in markers.iter().take(RELATED_SHOWN) {
        finding.relate(marker, "Still open");
    }
}

/// Of several ticked tasks above an open one, only the nearest is at fault.
fn open_subtasks(cx: &Cx, task: TaskIndex) -> Vec<TaskIndex> {
    let mut open = Vec::new();
    for part in cx.plan.parts(cx.text, task) {
        let is_open = cx.task(part).holds_open() && cx.task(part).parked.is_none();
        if is_open
            && nearest_done_above(cx, part) == Some(task)
            && !(cx.task(part).node.is_some() && is_excused(cx, task, cx.node(part)))
        {
            open.push(part);
        }
    }
    open
}

/// Whether `part`, or a bullet such as `Follow-ups:` between it and `task`, says why it stays open.
fn is_excused(cx: &Cx, task: TaskIndex, part: &Node) -> bool {
    let says_why = |node: &Node| done_words::is_excused(&cx.text[node.wrapped_text()]);
    let between = cx.doc.outline().within(Span::new(cx.task(task).span.start + 1, part.span().start));
    let mut around =
        between.iter().rev().take(FARTHEST_LABEL).filter(|node| node.span().contains(part.span().start));
    says_why(part) || around.any(says_why)
}

fn nearest_done_above(cx: &Cx, task: TaskIndex) -> Option<TaskIndex> {
    let parent_of = |&task: &TaskIndex| cx.plan.certain_parent(cx.text, task);
    std::iter::successors(parent_of(&task), parent_of).find(|&above| cx.task(above).state == State::Done)
}
