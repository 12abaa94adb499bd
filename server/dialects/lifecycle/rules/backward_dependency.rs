use rustc_hash::FxHashSet;

use crate::dialects::lifecycle::{Lifecycle, LifecycleCx};
use crate::model::{DialectRule, Example, Report, RuleInfo, Severity, id_order};
use crate::rules::{TASKS, WITH_PRD};

pub static RULE: DialectRule<Lifecycle> = DialectRule {
    info: RuleInfo {
        name: "backward-dependency",
        severity: Severity::Warning,
        explanation: "A task depends on one with a later id. Someone who works from the top meets it too early.",
        example: Example::new(
            TASKS,
            "- [ ] **1.1 Rank**\n  - **Depends on**: Task 1.2\n- [ ] **1.2 Index**\n",
            "- [ ] **1.1 Index**\n- [ ] **1.2 Rank**\n  - **Depends on**: Task 1.1\n",
        )
        .beside(WITH_PRD),
    },
    check,
};

fn check(cx: &LifecycleCx, report: &mut Report) {
    // A cycle always has such a link, and is reported as a cycle.
    let in_cycle: FxHashSet<usize> = cx.plan.cycles().iter().flatten().copied().collect();
    check_each(cx, report, |task| !in_cycle.contains(&task));
}

pub fn check_each(cx: &LifecycleCx, report: &mut Report, is_judged: impl Fn(usize) -> bool) {
    for on in cx.plan.dependencies.iter().filter(|on| is_judged(on.task)) {
        let (own, Some(last)) = (&cx.task(on.task).id, on.written_ids().last()) else { continue };
        if id_order(&cx.text[last]) <= id_order(own) || own.starts_with('L') {
            continue;
        }
        let Some(later) = cx.plan.graph.find(&cx.text[last]) else { continue };
        let message = format!("{own} depends on the later task {}; move it below that one", &cx.text[last]);
        report.add(last, message).relate(cx.task(later).name_span(), "The later task");
    }
}
