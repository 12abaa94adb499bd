use crate::model::{Cx, ExampleFile, Report, Rule, Severity};
use crate::text::line_at;

pub static RULE: Rule = Rule {
    name: "merge-conflict",
    severity: Severity::Error,
    explanation: "The file holds the conflict markers of an unresolved merge. Keeping one side would lose \
        the other's work, so the quick-fix and `planls merge FILE` merge both sides, task by task. Until \
        then no other rule is reported, no task is counted twice, and planls makes no other edit inside \
        the conflict.",
    example_in: ExampleFile::at("tasks.md"),
    bad: "<<<<<<< ours\n- [x] Index the notes\n=======\n- [ ] Index the notes\n>>>>>>> theirs\n",
    good: "- [x] Index the notes\n",
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    for conflict in &cx.plan.conflicts {
        let first = line_at(cx.text, conflict.start).span();
        let last = line_at(cx.text, cx.text.floor_char_boundary(conflict.end - 1)).span();
        let message = "Unresolved merge conflict; merge both sides with `planls merge FILE` or the \
            quick-fix, or combine them by hand";
        let finding = report.add(first, message);
        if last != first {
            finding.relate(last, "The conflict ends here");
        }
    }
}
