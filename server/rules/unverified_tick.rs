use super::{EARLIER, PROJECT_CHECK};
use crate::model::{Cx, ExampleFile, Mend, Report, Rule, Severity, edits};

pub static RULE: Rule = Rule {
    name: "unverified-tick",
    severity: Severity::Warning,
    explanation: "An agent has ticked a task by hand, but its checks have not passed on the current code. \
        Only the agents' hook reports it, and only where `planls.verify` or `planls.allow` is set in git's \
        configuration. `planls verify ITEM` runs the checks, and `planls done ITEM` runs them and ticks.",
    example_in: ExampleFile::at("tasks.md")
        .beside(&[(EARLIER, "- [ ] Index the notes\n"), (PROJECT_CHECK, "cargo test\n")]),
    bad: "- [x] Index the notes\n",
    good: "- [x] Index the notes\n  - Unverified: the test server is down\n",
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    let Some(earlier) = cx.earlier else { return };
    let Some(due_check) = earlier.due_check else { return };
    for (old, task) in earlier.newly_done(cx) {
        if edits::unverified_notes(cx, task) > edits::unverified_notes(&earlier.cx, old) {
            continue;
        }
        let Some(due) = due_check(cx, task) else { continue };
        let (advice, mend) = if due.has_failed_on_this_code() {
            ("reopen the task until it passes", Mend::Reopen(task))
        } else {
            ("run the check, and reopen the task if it fails", Mend::Verify(task))
        };
        let result = due.sentence(cx.facts.now.timestamp());
        let message = format!("{} is ticked, but its check {result}; {advice}", cx.name(task));
        report.add(cx.task(task).name_span(), message).mend = Some(mend);
    }
}
