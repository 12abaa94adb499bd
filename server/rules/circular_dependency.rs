use super::{TASKS, WITH_PRD, unknown_dependency::removal};
use crate::model::{Cx, Dependency, Example, Report, Rule, RuleInfo, Severity};

pub static RULE: Rule = Rule {
info: RuleInfo {
    name: "circular-dependency",
    severity: Severity::Error,
    explanation: "Tasks wait for each other, so none of them can start. Each knot is reported once, with its shortest cycle.",
    example: Example::new(
        TASKS,
        "- [ ] **1.1 Index**\n  - **Depends on**: Task 1.2\n- [ ] **1.2 Rank**\n  - **Depends on**: Task 1.1\n",
        "- [ ] **1.1 Index**\n  - **Depends on**: None\n- [ ] **1.2 Rank**\n  - **Depends on**: Task 1.1\n",
    )
    .beside(WITH_PRD),
},
    check,
};

const SHOWN: usize = 12;

fn check(cx: &Cx, report: &mut Report) {
    for cycle in cx.plan.cycles() {
        let mut links =
            cycle.iter().zip(cycle.iter().cycle().skip(1)).filter_map(|(&from, &to)| link(cx, from, to));
        let Some(first) = links.next().cloned() else { continue };
        let mut path: Vec<String> = cycle.iter().take(SHOWN).map(|&task| cx.short_name(task)).collect();
        path.extend((cycle.len() > SHOWN).then(|| format!("… {} more", cycle.len() - SHOWN)));
        let message = format!("Circular dependency: {} → {}; remove one link", path.join(" → "), path[0]);
        let finding = report.add(first.span, message).offer_with(|| removal(cx, &first));
        for on in links.take(SHOWN) {
            finding.relate(on.span, format!("{} continues the cycle", cx.short_name(on.task)));
        }
    }
}

fn link<'a>(cx: &Cx<'a>, from: usize, to: usize) -> Option<&'a Dependency> {
    cx.plan.dependencies_of(from).iter().find(|on| cx.plan.graph.includes(on, to))
}
