use super::EARLIER;
use crate::model::{Cx, Earlier, ExampleFile, Mend, Report, Rule, Severity, TaskIndex};
use crate::text::{Span, line_at};

pub static RULE: Rule = Rule {
    name: "vanished-task",
    severity: Severity::Warning,
    explanation: "An open task was deleted instead of being done, skipped, moved or archived. It is \
        reported by `check --since REV` and by the agents' hook. A task that was reworded or reordered, or \
        that went to another plan or to an archive, is not reported. One whose id now belongs to unrelated \
        work is reported.",
    example_in: ExampleFile::at("tasks.md")
        .beside(&[(EARLIER, "- [ ] Index the notes\n- [ ] Rank the hits\n")]),
    bad: "- [x] Index the notes\n",
    good: "- [x] Index the notes\n- [ ] Rank the hits\n",
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    let Some(earlier) = cx.earlier else { return };
    if cx.behaviour.deletes_finished_tasks(cx) {
        return;
    }
    // A finding stands on the nearest task above that is still there, or else on the first line.
    let first_line = line_at(cx.text, 0);
    let mut span = Span::new(first_line.start, first_line.end());
    for (old, &successor) in earlier.pairs.successors.iter_enumerated() {
        if let Some(successor) = successor {
            span = cx.task(successor).name_span();
        }
        let task = earlier.cx.task(old);
        // A parent that vanished speaks for its sub-tasks.
        if !has_vanished(earlier, old) || task.parent.is_some_and(|parent| has_vanished(earlier, parent)) {
            continue;
        }
        let message = format!(
            "The open task {} (line {} in {}) is gone; restore it, or mark it done or skipped",
            earlier.cx.name(old),
            earlier.line_of(old),
            earlier.revision
        );
        report.add(span, message).mend = Some(Mend::Restore { line: earlier.line_of(old) });
    }
}

fn has_vanished(earlier: &Earlier, old: TaskIndex) -> bool {
    let task = earlier.cx.task(old);
    let was_open = !task.state.is_finished() && task.records_state();
    was_open && earlier.pairs.successors[old].is_none() && !earlier.moved_away[old]
}
