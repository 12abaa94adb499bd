use super::changed_on_disk::{report_at_tasks, summary};
use super::{LOADED, OVERWRITTEN};
use crate::model::{Cause, Cx, ExampleFile, Incoming, Report, Rule, Severity};

pub static RULE: Rule = Rule {
    name: "overwritten-work",
    severity: Severity::Warning,
    explanation: "An undo or a forced save has removed a change that an agent or another person made to \
        the file. One quick-fix brings that work back, and the other leaves it out and ends this warning. \
        Only editors show this.",
    example_in: ExampleFile::at("tasks.md")
        .beside(&[(LOADED, "- [ ] Index the notes\n"), (OVERWRITTEN, "- [x] Index the notes\n")]),
    bad: "- [ ] Index the notes\n- [ ] Rank the hits\n",
    good: "- [x] Index the notes\n- [ ] Rank the hits\n",
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    if let Some(incoming) = cx.incoming.filter(|incoming| incoming.cause == Cause::Overwritten) {
        report_at_tasks(cx, incoming, message(incoming), "In the overwritten text this is", report);
    }
}

pub fn message(incoming: &Incoming) -> String {
    format!(
        "An undo or a save has overwritten someone else's work: {}; the quick-fix “Bring back the overwritten \
         work” restores it",
        summary(incoming)
    )
}
