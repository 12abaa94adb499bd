//! Gives tasks back what they had in an earlier version, and keeps every other change.

mod reinsert;

use rustc_hash::FxHashSet;

use super::{check, fix, operation};
use crate::compare;
use crate::identity::Likeness;
use crate::model::{Cx, Earlier, State, Subject, TaskIndex, Verb, edits};
use crate::rules::{lost_tick, shifted_dependency, statistics_drift};
use crate::text::{Edit, apply};

/// The tasks of the earlier version that are to be restored.
pub type Wanted = FxHashSet<TaskIndex>;

type Step = fn(&Cx, &Earlier, &Wanted) -> Result<Vec<Edit>, String>;

/// `now` with the lines, ticks and dependencies of the tasks that start on `lines` of `old`.
pub fn tasks(now: &Subject, old: Cx, lines: &[usize]) -> Result<Subject, String> {
    let mut wanted = Wanted::default();
    for &line in lines {
        match old.plan.tasks.binary_search_by_key(&line, |task| old.line(task.span.start)) {
            Ok(task) => wanted.insert(task),
            Err(_) => return Err(format!("no task starts on line {line} of that version")),
        };
    }
    // A heading's status is set once its boxes are back.
    let steps: [Step; 6] = [refuse_doubtful, reinsert::edits, ticks, ticks, dependencies, counters];
    let mut subject = now.clone();
    for step in steps {
        let cx = subject.cx(old.facts);
        let edits = step(&cx, &compare::between(old, &cx), &wanted)?;
        let edits = operation::approve(&cx, None, edits)?.edits;
        if !edits.is_empty() {
            subject = subject.with_text(apply(cx.text, edits), old.facts.files);
        }
    }
    Ok(subject)
}

/// Putting a task back would double it if it was only reworded, and leaving it would lose it if it was replaced.
fn refuse_doubtful(cx: &Cx, earlier: &Earlier, wanted: &Wanted) -> Result<Vec<Edit>, String> {
    for (old, &successor) in earlier.pairs.successors.iter_enumerated() {
        if let Some(task) = successor
            && earlier.pairs.likeness[old] == Likeness::Unsure
            && wanted.contains(&old)
        {
            return Err(format!(
                "can't tell whether {} became {} on line {}, or was replaced by it; correct that task by hand",
                earlier.cx.name(old),
                cx.name(task),
                cx.line_of(task)
            ));
        }
    }
    Ok(Vec::new())
}

fn ticks(cx: &Cx, earlier: &Earlier, wanted: &Wanted) -> Result<Vec<Edit>, String> {
    let mut edits = Vec::new();
    for loss in lost_tick::losses(cx, earlier) {
        if !wanted.contains(&loss.old) {
            continue;
        }
        let marker = cx.task(loss.task).marker;
        if loss.is_own_tick && is_box(&cx.text[marker]) {
            let earlier_marker = &earlier.cx.text[earlier.cx.task(loss.old).marker];
            let tick = if is_box(earlier_marker) { earlier_marker } else { edits::ticked_box(cx) };
            edits.push(Edit::replace(marker, tick));
        } else if loss.is_own_tick && loss.criteria.is_empty() && cx.task(loss.task).state != State::Done {
            edits.extend(cx.apply(Some(loss.task), &Verb::DONE)?);
        }
        for criterion in loss.criteria {
            edits.push(Edit::replace(criterion.marker(), edits::ticked_box(cx)));
        }
    }
    Ok(edits)
}

fn is_box(marker: &str) -> bool {
    marker.starts_with('[') && marker.ends_with(']')
}

fn dependencies(cx: &Cx, earlier: &Earlier, wanted: &Wanted) -> Result<Vec<Edit>, String> {
    let mut edits = Vec::new();
    for shift in shifted_dependency::shifts(cx, earlier) {
        if wanted.contains(&shift.old_task)
            && let Some(meant) = earlier.pairs.successors[shift.meant]
        {
            edits.push(Edit::replace(shift.span, cx.task(meant).id.as_str()));
        }
    }
    Ok(edits)
}

fn counters(cx: &Cx, _: &Earlier, _: &Wanted) -> Result<Vec<Edit>, String> {
    Ok(fix::safe_edits(&check::only(cx, &statistics_drift::RULE)).0)
}
