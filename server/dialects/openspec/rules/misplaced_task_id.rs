use crate::model::{Cx, ExampleFile, Report, Rule, Severity};
use crate::text::words::split_digits;

pub static RULE: Rule = Rule {
    name: "misplaced-task-id",
    severity: Severity::Warning,
    explanation: "A task's id does not start with the number of its `## N.` group. `openspec validate` \
    reports it too.",
    example_in: ExampleFile::at("openspec/changes/search/tasks.md"),
    bad: "## 2. Ranking\n- [ ] 1.3 Rank the hits\n",
    good: "## 2. Ranking\n- [ ] 2.1 Rank the hits\n",
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    for task in &cx.plan.tasks {
        let Some(id) = task.id_span else { continue };
        let Some(group) = task.group else { continue };
        let heading = cx.plan.groups[group].name;
        let Some(group_number) = group_number(&cx.text[heading]) else { continue };
        let (own_number, _) = split_digits(&task.id);
        if own_number.trim_start_matches('0') != group_number.trim_start_matches('0') {
            let message = format!(
                "Task {} is in group {group_number}, so its id should start with \
                {group_number}; renumber or move it",
                &cx.text[id]
            );
            report.add(id, message).relate(heading, "Its group");
        }
    }
}

/// The `2` of `2. Ranking`.
fn group_number(heading: &str) -> Option<&str> {
    let (number, rest) = split_digits(heading);
    let title = rest.strip_prefix('.')?;
    if !number.is_empty() && title.starts_with(char::is_whitespace) { Some(number) } else { None }
}
