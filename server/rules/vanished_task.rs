use crate::model::{Cx, Example, Report, Rule, RuleInfo, Severity};
use crate::text::{Span, line_at};

pub static RULE: Rule = Rule {
    info: RuleInfo {
        name: "vanished-task",
        severity: Severity::Warning,
        explanation: "Open work was deleted instead of being done, skipped, moved or archived. It is reported by \
        `check --since REV`, which compares with that commit. A reworded or reordered task has not vanished, nor \
        has one that went to another plan or to an archive.",
        example: Example::new(
            "tasks.md",
            "- [x] Index the notes\n",
            "- [x] Index the notes\n- [ ] Rank the hits\n",
        )
        .beside(&[(super::EARLIER, "- [ ] Index the notes\n- [ ] Rank the hits\n")]),
    },
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    let Some(earlier) = cx.earlier else { return };
    let mut nearest = None;
    for (old, now) in earlier.successors.iter().enumerate() {
        nearest = now.or(nearest);
        let task = earlier.cx.task(old);
        let is_lost = |old: usize| {
            earlier.successors[old].is_none()
                && !earlier.moved_away[old]
                && !earlier.cx.task(old).state.is_finished()
                && !earlier.cx.task(old).marker.is_empty()
        };
        // A parent that vanished speaks for its sub-tasks.
        if !is_lost(old) || task.parent.is_some_and(is_lost) {
            continue;
        }
        let line = line_at(cx.text, nearest.map_or(0, |task| cx.task(task).span.start));
        let span = nearest.map_or(Span::new(line.start, line.end()), |task| cx.task(task).name_span());
        let message = format!(
            "The open task {} (line {} in {}) is gone; restore it, or mark it done or skipped",
            earlier.cx.name(old),
            earlier.cx.line(task.span.start),
            earlier.revision
        );
        report.add(span, message);
    }
}
