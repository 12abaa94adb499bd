use super::TASKS;
use crate::model::{Action, Counter, Counts, Cx, Report, Rule, Severity, State};

pub static RULE: Rule = Rule {
    name: "statistics-drift",
    severity: Severity::Warning,
    explanation: "A number in a statistics table, a phase's heading or the plan's header disagrees with \
        the tasks' checkboxes. The checkboxes are taken as the truth, so `check --fix` corrects the \
        number, unless the plan has no checkboxes. A phase's total may count skipped tasks or leave them out.",
    example_in: TASKS,
    bad: "## Phase 1 (0/1 tasks complete)\n\n- [x] **Index**\n",
    good: "## Phase 1 (1/1 tasks complete)\n\n- [x] **Index**\n",
    check,
};

const TITLE: &str = "Update the counts";
const SHOWN: usize = 6;

fn check(cx: &Cx, report: &mut Report) {
    // An unread task would explain the difference, and has its own finding.
    if !cx.plan.hidden.is_empty() {
        return;
    }
    for of_one_group in cx.plan.counters.chunk_by(|a, b| a.group == b.group) {
        check_counters(cx, of_one_group, report);
    }
}

/// One finding for all of `counters` that are wrong.
fn check_counters(cx: &Cx, counters: &[Counter], report: &mut Report) {
    let counts = counters[0].counts(cx.plan);
    if counts.of(State::Unknown) > 0 {
        return;
    }
    let mut corrections = Vec::new();
    let mut faults = Vec::new();
    for counter in counters {
        if let Some(correction) = counter.correction(cx.text, counts, counts) {
            let written = &cx.text[counter.digits];
            faults.push(format!("{} says {written} but should be {}", counter.name, correction.text));
            corrections.push(correction);
        }
    }
    let Some(first) = corrections.first() else { return };
    let shown = &faults[..faults.len().min(SHOWN)];
    let finding = report.add(first.span, format!("{}; update the count", shown.join(", ")));
    for (correction, fault) in corrections.iter().zip(faults).skip(1).take(SHOWN) {
        finding.relate(correction.span, fault);
    }
    // Where no task is read, the numbers may be all that is left of them.
    if counts == Counts::default() {
        finding.offer_with(|| [Action::new(TITLE, corrections)]);
    } else {
        finding.fix(TITLE, corrections);
    }
}
