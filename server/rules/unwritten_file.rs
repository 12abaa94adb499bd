use super::EARLIER;
use crate::model::{Cx, ExampleFile, Mend, Report, Rule, Severity, missing_files};
use crate::text::SpanOf;

pub static RULE: Rule = Rule {
    name: "unwritten-file",
    severity: Severity::Warning,
    explanation: "A task has just been ticked, but a file that it says to create does not exist. It is \
        reported by `check --since REV` and by the agents' hook, so old ticks whose files have moved are \
        left alone. A file that git ignores, or that another finished task removes or renames, is not \
        reported.",
    example_in: ExampleFile::at("tasks.md").beside(&[(EARLIER, "- [ ] Create `src/index.rs`\n")]),
    bad: "- [x] Create `src/index.rs`\n",
    good: "- [ ] Create `src/index.rs`\n",
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    let Some(earlier) = cx.earlier else { return };
    for (_, task) in earlier.newly_done(cx) {
        for path in missing_files::of(cx, task) {
            let message = format!(
                "{} is ticked, but `{path}` does not exist; write it, correct the path, or reopen the task",
                cx.name(task)
            );
            report.add(cx.text.span_of(path), message).mend = Some(Mend::Reopen(task));
        }
    }
}
