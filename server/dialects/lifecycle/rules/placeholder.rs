use crate::dialects::lifecycle::skeleton;
use crate::model::{Cx, Report, Rule, Severity};
use crate::rules::TASKS;

pub static RULE: Rule = Rule {
    name: "placeholder",
    severity: Severity::Warning,
    explanation: "Part of the skeleton that `planls new` wrote is still in the task list or the PRD. A \
        task that is still called `<title>` is not offered and can't be claimed.",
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
    for span in spans {
        let written = &viewed.as_str()[span];
        report.add(span, format!("`{written}` is left from the skeleton; fill it in or remove it"));
    }
}
