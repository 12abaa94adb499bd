use super::TASKS;
use super::remove_dependency::removal;
use crate::model::{Cx, Dependency, Report, Rule, Severity, TaskIndex};

pub static RULE: Rule = Rule {
    name: "circular-dependency",
    severity: Severity::Error,
    explanation: "Tasks wait for each other, so none of them can start. Each group of such tasks is \
        reported once, with its shortest cycle.",
    example_in: TASKS,
    bad: "- [ ] **1.1 Index**\n  - **Depends on**: Task 1.2\n\
        - [ ] **1.2 Rank**\n  - **Depends on**: Task 1.1\n",
    good: "- [ ] **1.1 Index**\n  - **Depends on**: None\n\
        - [ ] **1.2 Rank**\n  - **Depends on**: Task 1.1\n",
    check,
};

const SHOWN: usize = 12;

fn check(cx: &Cx, report: &mut Report) {
    for cycle in cx.plan.cycles() {
        let links = first_links(cx, cycle);
        let Some((first, others)) = links.split_first() else { continue };
        let message = format!("Circular dependency: {}; remove one of these dependencies", path(cx, cycle));
        let finding = report.add(first.span, message).offer_with(|| removal(cx, first));
        for link in others {
            finding.relate(link.span, format!("{} continues the cycle", cx.short_name(link.task)));
        }
    }
}

/// The dependencies that lead round the cycle, as far as it is shown.
fn first_links<'a>(cx: &Cx<'a>, cycle: &[TaskIndex]) -> Vec<&'a Dependency> {
    let mut links = Vec::new();
    for (position, &task) in cycle.iter().enumerate().take(SHOWN + 1) {
        let next = cycle[(position + 1) % cycle.len()];
        let dependencies = cx.plan.dependencies_of(task);
        if let Some(link) = dependencies.iter().find(|link| cx.plan.graph.includes(link, next)) {
            links.push(link);
        }
    }
    links
}

/// `1.1 → 1.2 → 1.1`.
fn path(cx: &Cx, cycle: &[TaskIndex]) -> String {
    let mut names: Vec<String> = cycle.iter().take(SHOWN).map(|&task| cx.short_name(task)).collect();
    if cycle.len() > SHOWN {
        names.push(format!("… {} more", cycle.len() - SHOWN));
    }
    names.push(cx.short_name(cycle[0]));
    names.join(" → ")
}
