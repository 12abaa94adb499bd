use crate::model::done_words::PossibleSigns;
use crate::model::done_words::titles::sign;
use crate::model::{Cx, ExampleFile, Report, Role, Rule, Severity, State, edits};
use crate::text::SpanOf;
use crate::text::words::quoted;

pub static RULE: Rule = Rule {
    name: "title-says-done",
    severity: Severity::Info,
    explanation: "A checkbox is open, but its text says that the work is done, with a remark such as \
        `(done)` or `- COMPLETED`, or a closing ✅. Agents and tools go by the checkbox, and would do the \
        work again.",
    example_in: ExampleFile::at("tasks.md"),
    bad: "- [ ] Index the notes (DONE)\n",
    good: "- [x] Index the notes\n",
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    let signs = cx.doc.matches::<PossibleSigns>();
    if signs.starts().is_empty() {
        return;
    }
    for (index, task) in cx.plan.tasks.iter_enumerated() {
        let is_open = matches!(task.state, State::Open | State::Active) && task.parked.is_none();
        if !is_open || task.role == Role::Uncounted || !signs.any_starts_in(task.span) {
            continue;
        }
        if !task.is_heading()
            && let Some(sign) = sign(cx.text, cx.node(index), task.title.start)
        {
            let finding = report.add(cx.text.span_of(sign), message(&cx.short_name(index), sign));
            finding.offer_with(|| [edits::done_action(cx, index)]);
        }
        for criterion in edits::open_criteria(cx, index) {
            if let Some(sign) = sign(cx.text, criterion, criterion.text().start) {
                let tick = edits::replace_marker(cx.text, criterion.marker(), edits::ticked_box(cx));
                report.add(cx.text.span_of(sign), message("This criterion", sign)).offer("Tick it", tick);
            }
        }
    }
}

fn message(subject: &str, sign: &str) -> String {
    format!("{subject} says {}, but its checkbox is open; tick it if the work is done", quoted(sign))
}
