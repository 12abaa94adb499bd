use crate::model::{Cx, Example, Report, Rule, RuleInfo, Severity};
use crate::text::{Span, line_at};

pub static RULE: Rule = Rule {
    info: RuleInfo {
        name: "merge-conflict",
        severity: Severity::Error,
        explanation: "The file holds the markers of an unresolved merge. Both sides are read as tasks, so \
            no other rule speaks until it is resolved, and no edit is made inside the conflict.",
        example: Example::new(
            "tasks.md",
            "<<<<<<< ours\n- [x] Index the notes\n=======\n- [ ] Index the notes\n>>>>>>> theirs\n",
            "- [x] Index the notes\n",
        ),
    },
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    for conflict in &cx.plan.conflicts {
        let first = line_span(cx.text, conflict.start);
        let last = line_span(cx.text, cx.text.floor_char_boundary(conflict.end - 1));
        let finding = report.add(first, "Unresolved merge conflict; keep one side and remove the markers");
        if last != first {
            finding.relate(last, "The conflict ends here");
        }
    }
}

fn line_span(text: &str, offset: usize) -> Span {
    let line = line_at(text, offset);
    Span::new(line.start, line.end())
}
