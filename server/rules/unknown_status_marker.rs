use crate::model::{Action, Cx, Example, Report, Rule, RuleInfo, Severity, State, edits};
use crate::text::words::excerpt;

pub static RULE: Rule = Rule {
    info: RuleInfo {
        name: "unknown-status-marker",
        severity: Severity::Warning,
        explanation: "A box holds a sign that this kind of plan does not define. Other tools skip such a line, so \
        unfinished work can pass for finished. planls counts it as unknown and keeps the plan open.",
        example: Example::new("tasks.md", "- [?] Index the notes\n", "- [ ] Index the notes\n"),
    },
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    let markers = cx.place.dialect.markers;
    for task in cx.plan.in_state(State::Unknown) {
        let span = cx.task(task).marker;
        let known: Vec<String> = markers.iter().map(|marker| format!("`[{}]`", marker.sign)).collect();
        let message =
            format!("`{}` is no marker here; use one of {}", excerpt(&cx.text[span]), known.join(", "));
        report.add(span, message).offer_with(|| {
            let choice = |marker: &crate::model::Marker| {
                let title = format!("Change to [{}] ({})", marker.sign, marker.state.name());
                let first = markers.iter().find(|other| other.state == marker.state)?;
                Action::of_outcome(&title, edits::set_states(cx, &[task], marker.state))
                    .filter(|_| first.sign == marker.sign)
            };
            markers.iter().filter_map(choice).collect::<Vec<_>>()
        });
    }
}
