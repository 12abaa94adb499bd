//! The lists at the end of a report: what was skipped, and what to do next.

use super::report::{LabelledRow, Skipped, TidyReport};
use super::{Options, Step, TidyRole};
use crate::analysis::{check, fix};
use crate::dialects::tracker::tidy::{self, archive, issue_drafts, sort, sync};
use crate::dialects::tracker::{TrackerCx, triage};
use crate::model::{State, TaskIndex, WaitsOn};

const SECONDS_A_DAY: i64 = 24 * 60 * 60;

pub fn fill(cx: &TrackerCx, options: &Options, report: &mut TidyReport) {
    for step in [Step::Move, Step::Format, Step::Sync, Step::Priority, Step::Flowchart] {
        if !options.runs(step) {
            report.skipped.push(Skipped { step, backlog: backlog(cx, step) });
        }
    }
    if options.runs(Step::Priority) {
        report.triage = listed(cx, triage::blocked(cx));
    }
    if options.runs(Step::Flowchart) {
        report.uncharted = listed(cx, tidy::uncharted(cx));
    }
    let schedule = cx.schedule();
    let selfable = schedule.startable().iter().copied().filter(|&task| is_selfable(cx, task));
    match options.role {
        TidyRole::Pm => {
            report.repeats_due = listed(cx, tidy::repeats_due(cx, 0));
            report.selfable = listed(cx, selfable.take(1));
        }
        TidyRole::Impl => {
            report.repeats_due = listed(cx, tidy::repeats_due(cx, SECONDS_A_DAY));
            report.selfable = listed(cx, selfable);
        }
        TidyRole::Deep => {}
    }
}

/// How many things a step would deal with.
fn backlog(cx: &TrackerCx, step: Step) -> usize {
    match step {
        Step::Move | Step::Archive => {
            tidy::pending(cx).len() + archive::due(cx).len() + issue_drafts::published(cx).len()
        }
        Step::Format => {
            let (_, fixes) = fix::safe_edits(&check::findings(cx));
            fixes
        }
        Step::Sync => sync::citing(cx).len(),
        Step::Priority => sort::misplaced(cx).len(),
        Step::Flowchart => tidy::drifted_node_ids(cx).len(),
    }
}

fn is_selfable(cx: &TrackerCx, task: TaskIndex) -> bool {
    cx.task(task).state == State::Blocked && matches!(triage::key(cx, task), Some((_, WaitsOn::Nobody)))
}

fn listed(cx: &TrackerCx, tasks: impl IntoIterator<Item = TaskIndex>) -> Vec<LabelledRow> {
    tasks.into_iter().map(|task| LabelledRow::of(cx, task)).collect()
}
