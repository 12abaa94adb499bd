use crate::dialects::lifecycle::{Lifecycle, LifecycleCx};
use crate::model::{DialectRule, Placement, Report, Severity, Verb, edits};
use crate::rules::TASKS;

pub static RULE: DialectRule<Lifecycle> = DialectRule {
    name: "multiple-in-progress",
    severity: Severity::Warning,
    explanation: "More than one task is marked `[~]`, in progress. A lifecycle plan is worked on one task \
        at a time, so an agent probably stopped without updating its task. Tasks that different owners \
        have claimed, or that were claimed in different worktrees, are not reported.",
    example_in: TASKS,
    bad: "- [~] **Index**\n- [~] **Rank**\n",
    good: "- [x] **Index**\n- [~] **Rank**\n",
    check,
};

const RELATED_SHOWN: usize = 10;

fn check(cx: &LifecycleCx, report: &mut Report) {
    let active = cx.started_side_by_side();
    let [first, second, ..] = active[..] else { return };
    let message = format!(
        "{} tasks are in progress ({}), but this plan allows only one; finish or reopen the others",
        active.len(),
        edits::names(cx, &active)
    );
    let finding = report.add(cx.task(second).marker, message);
    for &other in active.iter().filter(|&&task| task != second).take(RELATED_SHOWN) {
        finding.relate(cx.task(other).marker, "Also in progress");
    }
    let name = cx.short_name(first);
    finding.offer_verb(format!("Reopen {name}"), first, Verb::Reopen);
    let complete = Verb::Done { all: false, placement: Placement::Stay, note: None };
    finding.offer_verb(format!("Mark {name} done"), first, complete);
}
