use super::causes::{ByCause, report_once};
use crate::model::{Action, Cx, ExampleFile, Report, Rule, Severity, State, TaskIndex, edits};
use crate::syntax::Kind;
use crate::text::Span;
use crate::text::words::excerpt;

pub static RULE: Rule = Rule {
    name: "unknown-status-marker",
    severity: Severity::Warning,
    explanation: "A checkbox holds a character that this kind of plan does not define. Other tools skip \
        such a line, so unfinished work can pass for finished. planls counts the task's state as unknown \
        and keeps the plan open. `[~]`, `[-]` and `[!]` are taken as deliberate: each is reported once, \
        and not at all if the file explains it, as in a legend.",
    example_in: ExampleFile::at("tasks.md"),
    bad: "- [?] Index the notes\n",
    good: "- [ ] Index the notes\n",
    check,
};

/// Other kinds of plan define these, so they are no slips of the finger.
const DELIBERATE: [&str; 3] = ["[~]", "[-]", "[!]"];

fn check(cx: &Cx, report: &mut Report) {
    let mut deliberate = ByCause::new();
    let mut others = ByCause::new();
    for task in cx.plan.in_state(State::Unknown) {
        let marker = &cx.text[cx.task(task).marker];
        let by_marker = if DELIBERATE.contains(&marker) { &mut deliberate } else { &mut others };
        by_marker.add(marker, task);
    }
    for tasks in deliberate.groups() {
        if !is_explained(cx, &cx.text[cx.task(tasks[0]).marker]) {
            report_tasks(cx, tasks, report);
        }
    }
    for tasks in others.habits_and_slips() {
        report_tasks(cx, tasks, report);
    }
}

/// Whether the file speaks of `marker` outside its tasks. In a fence it is only a sample.
fn is_explained(cx: &Cx, marker: &str) -> bool {
    cx.text.match_indices(marker).any(|(offset, _)| {
        let block = cx.doc.outline().within(Span::new(0, offset + 1)).last();
        let is_sample = block.is_some_and(|block| matches!(block.kind, Kind::Fence { .. }));
        !is_sample && cx.plan.task_at(offset, cx.text).is_none()
    })
}

/// One finding for each task, however many have the marker.
pub fn check_each(cx: &Cx, report: &mut Report) {
    for task in cx.plan.in_state(State::Unknown) {
        report_tasks(cx, &[task], report);
    }
}

fn report_tasks(cx: &Cx, tasks: &[TaskIndex], report: &mut Report) {
    let markers: Vec<Span> = tasks.iter().map(|&task| cx.task(task).marker).collect();
    let written = excerpt(&cx.text[markers[0]]);
    let message =
        format!("`{written}` has no meaning in this kind of plan; use one of {}", known_markers(cx));
    report_once(report, &markers, message).offer_with(|| choices(cx, tasks[0]));
}

fn known_markers(cx: &Cx) -> String {
    let markers = cx.place.dialect.markers.iter().map(|marker| format!("`[{}]`", marker.sign));
    markers.collect::<Vec<_>>().join(", ")
}

/// An action for each state, with the first marker that means it.
fn choices(cx: &Cx, task: TaskIndex) -> Vec<Action> {
    let mut actions = Vec::new();
    let mut offered = Vec::new();
    for marker in cx.place.dialect.markers {
        if offered.contains(&marker.state) {
            continue;
        }
        offered.push(marker.state);
        let title = format!("Change to [{}] ({})", marker.sign, marker.state.name());
        if let Some(action) = Action::of_outcome(&title, edits::set_states(cx, &[task], marker.state)) {
            actions.push(action);
        }
    }
    actions
}
