use crate::model::{Cx, Example, Report, Rule, RuleInfo, Severity};
use crate::text::{Span, line_at};

pub static RULE: Rule = Rule {
    info: RuleInfo {
        name: "merge-conflict",
        severity: Severity::Error,
        explanation: "The file holds the markers of an unresolved merge. Both sides are read as tasks, so no other \
        rule speaks until it is resolved, and no edit is made inside the conflict.",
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
        let [first, last] = [conflict.start, conflict.end - 1].map(|offset| {
            let line = line_at(cx.text, cx.text.floor_char_boundary(offset));
            Span::new(line.start, line.end())
        });
        let finding = report.add(first, "Unresolved merge conflict; keep one side and remove the markers");
        if last != first {
            finding.relate(last, "The conflict ends here");
        }
    }
}
