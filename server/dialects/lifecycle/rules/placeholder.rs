use crate::dialects::lifecycle::skeleton;
use crate::dialects::shared::placeholders;
use crate::model::{Cx, Report, Rule, Severity};
use crate::rules::TASKS;

pub static RULE: Rule = Rule {
    name: "placeholder",
    severity: Severity::Warning,
    explanation: "Part of the template that `planls new` wrote is still in the task list or in `prd.md`. A \
        task that is still called `<title>` can't start and can't be claimed.",
    example_in: TASKS,
    bad: "- [ ] **1.1 <title>**\n",
    good: "- [ ] **1.1 Index the notes**\n",
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    let viewed = &cx.viewed.doc;
    let spans = if cx.views_main() {
        skeleton::placeholders_in_tasks(cx)
    } else {
        skeleton::placeholders_in_prose(viewed)
    };
    placeholders::report(viewed.as_str(), &spans, report);
}
