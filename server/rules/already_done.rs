use crate::model::{Action, Cx, ExampleFile, Leftover, Report, Rule, Severity, TaskIndex, edits};
use crate::text::{Edit, Span, line_at};

pub static RULE: Rule = Rule {
    name: Leftover::RULE,
    severity: Severity::Warning,
    explanation: "A task is open, but the same task is done elsewhere in the file. Merges leave such \
        copies, and `planls next` passes over them unless this rule is off. Two tasks are the same in \
        either of two cases. They have the same id, and the finished one says what the open one does. Or \
        they have the same title, and the finished one is in Completed or has the same headings and \
        parents. A routine step such as \"Run the tests\" may appear many times.",
    example_in: ExampleFile::at("fix_plan.md"),
    bad: "## Next\n- [ ] Retry failed uploads\n## Done\n- [x] Retry failed uploads\n",
    good: "## Next\n## Done\n- [x] Retry failed uploads\n",
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    for &Leftover { open, done } in cx.leftovers() {
        if cx.plan.parents(cx.text)[open].is_some_and(|parent| cx.original_of(parent).is_some()) {
            continue;
        }
        let line = cx.line_of(done);
        let message = format!(
            "{} is already done on line {line}; remove this copy, or reword it if it is new work",
            cx.name(open)
        );
        let finding = report.add(cx.task(open).name_span(), message);
        finding.relate(cx.task(done).name_span(), "Done here");
        finding.offer_with(|| [Action::new("Remove the open copy", vec![removal(cx, open)])]);
        finding.offer_with(|| [edits::done_action(cx, open)]);
    }
}

/// Removes the task, the sub-tasks that belong to it by their ids, and one of the blank lines around them.
fn removal(cx: &Cx, task: TaskIndex) -> Edit {
    let mut lines = cx.task(task).span;
    for part in cx.plan.parts(cx.text, task) {
        lines.end = lines.end.max(cx.task(part).span.end);
    }
    let has_gap_above = lines.start > 0 && line_at(cx.text, lines.start - 1).is_blank();
    if has_gap_above && lines.end < cx.text.len() && line_at(cx.text, lines.end).is_blank() {
        lines = Span::new(lines.start, line_at(cx.text, lines.end).next);
    }
    edits::delete_lines(cx.text, lines)
}
