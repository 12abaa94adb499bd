use super::{TASKS, WITH_PRD};
use crate::model::{Counter, Cx, Example, Report, Rule, RuleInfo, Severity, State};
use crate::text::Edit;

pub static RULE: Rule = Rule {
    info: RuleInfo {
        name: "statistics-drift",
        severity: Severity::Warning,
        explanation: "A statistics table, a phase counter or a header disagrees with the markers. The markers are \
        taken as the truth, and the fix is safe. A phase's total may count or leave out skipped tasks.",
        example: Example::new(
            TASKS,
            "## Phase 1 (0/1 tasks complete)\n\n- [x] **Index**\n",
            "## Phase 1 (1/1 tasks complete)\n\n- [x] **Index**\n",
        )
        .beside(WITH_PRD),
    },
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    // An unread task would explain the difference, and has its own finding.
    if !cx.plan.hidden.is_empty() {
        return;
    }
    for set in cx.plan.counters.chunk_by(|a, b| a.group == b.group) {
        let counts = set[0].counts(cx.plan);
        let correction = |counter| Some((counter, Counter::correction(counter, cx.text, counts, counts)?));
        let wrong: Vec<(&Counter, Edit)> = set.iter().filter_map(correction).collect();
        let Some((first, _)) = wrong.first().filter(|_| counts.of(State::Unknown) == 0) else { continue };
        let says = |(counter, edit): &(&Counter, Edit)| {
            format!("{} says {} but is {}", counter.name, &cx.text[counter.digits], edit.text)
        };
        let message =
            format!("{}; update the count", wrong.iter().take(6).map(says).collect::<Vec<_>>().join(", "));
        let finding = report.add(first.digits, message);
        wrong[1..].iter().take(6).for_each(|other| _ = finding.relate(other.0.digits, says(other)));
        finding.fix("Update the counts", wrong.into_iter().map(|(_, edit)| edit).collect());
    }
}
