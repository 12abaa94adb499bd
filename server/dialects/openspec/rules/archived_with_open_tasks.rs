use crate::model::{Cx, ExampleFile, Mend, Report, Rule, Severity};
use crate::rules::{EARLIER, EARLIER_PATH};

pub static RULE: Rule = Rule {
    name: "archived-with-open-tasks",
    severity: Severity::Warning,
    explanation: "An OpenSpec change has just been archived, and one of its tasks is still open. It is \
        reported only at that moment, by `check --since REV` and by the agents' hook. Older archives are left alone.",
    example_in: ExampleFile::at("openspec/changes/archive/2026-03-02-search/tasks.md").beside(&[
        (EARLIER, "- [ ] 1.1 Rank the hits\n"),
        (EARLIER_PATH, "openspec/changes/search/tasks.md"),
    ]),
    bad: "- [ ] 1.1 Rank the hits\n",
    good: "- [x] 1.1 Rank the hits\n",
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    let Some(earlier) = cx.earlier else { return };
    if !earlier.is_newly_archived {
        return;
    }
    for (index, task) in cx.plan.tasks.iter_enumerated() {
        // Deferring a task is a decision too.
        if task.holds_open() && task.parked.is_none() {
            let message =
                format!("The change is archived, but {} is still open; finish or skip it", cx.name(index));
            report.add(task.name_span(), message).mend = Some(Mend::Skip(index));
        }
    }
}
