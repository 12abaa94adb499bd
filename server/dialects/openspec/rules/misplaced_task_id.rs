use crate::model::{Cx, Example, Report, Rule, RuleInfo, Severity};
use crate::text::words::split_digits;

pub static RULE: Rule = Rule {
    info: RuleInfo {
        name: "misplaced-task-id",
        severity: Severity::Warning,
        explanation: "A task's id does not start with the number of its `## N.` group. `openspec validate` reports it too.",
        example: Example::new(
            "openspec/changes/search/tasks.md",
            "## 2. Ranking\n- [ ] 1.3 Rank the hits\n",
            "## 2. Ranking\n- [ ] 2.1 Rank the hits\n",
        ),
    },
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    for task in &cx.plan.tasks {
        let (Some(id), Some(group)) = (task.id_span, task.group.map(|group| &cx.plan.groups[group])) else {
            continue;
        };
        let (number, rest) = split_digits(&cx.text[group.name]);
        if !number.is_empty()
            && rest.strip_prefix('.').is_some_and(|title| title.starts_with(char::is_whitespace))
            && split_digits(&task.id).0.parse::<u64>().ok() != number.parse().ok()
        {
            report
                .add(id, format!("{} stands in group {number}; renumber or move it", &cx.text[id]))
                .relate(group.name, "Its group");
        }
    }
}
