use crate::model::{Action, Cx, Example, Report, Rule, RuleInfo, Severity, State, TaskIndex, edits};
use crate::text::words::excerpt;

pub static RULE: Rule = Rule {
    info: RuleInfo {
        name: "unknown-status-marker",
        severity: Severity::Warning,
        explanation: "A box holds a sign that this kind of plan does not define. Other tools skip such a \
            line, so unfinished work can pass for finished. planls counts it as unknown and keeps the plan \
            open.",
        example: Example::new("tasks.md", "- [?] Index the notes\n", "- [ ] Index the notes\n"),
    },
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    for task in cx.plan.in_state(State::Unknown) {
        let span = cx.task(task).marker;
        let message =
            format!("`{}` is no marker here; use one of {}", excerpt(&cx.text[span]), known_markers(cx));
        report.add(span, message).offer_with(|| choices(cx, task));
    }
}

fn known_markers(cx: &Cx) -> String {
    let markers = cx.place.dialect.markers.iter().map(|marker| format!("`[{}]`", marker.sign));
    markers.collect::<Vec<_>>().join(", ")
}

/// One for each state, with the first marker that means it.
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
