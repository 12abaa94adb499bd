//! Adding a task in the style of its neighbour. The dialect's [`TaskForm`](crate::model::TaskForm) says the rest.

mod details;
mod id;
mod spot;
mod title_line;

use spot::Spot;

use super::{add_criterion, escape_text, insert_lines, update_date};
use crate::model::{
    Action, Cx, Measure, NestedBoxes, NewTask, Outcome, Relation, State, TaskForm, TaskIndex, Verb,
    stated_totals,
};
use crate::text::Edit;

/// What an editor's action leaves to be typed over.
pub const UNWRITTEN_TITLE: &str = "New task";

/// Without an `anchor` the task goes behind the last one.
pub fn add_task(cx: &Cx, anchor: Option<TaskIndex>, new: &NewTask) -> Outcome {
    let title = escape_text(cx, &new.title);
    if title.is_empty() {
        return Err("the title is empty".into());
    }
    if let Some(parent) = anchor
        && new.relation == Relation::Under
    {
        require_unfinished(cx, parent)?;
        let form = if cx.task(parent).is_heading() { &TaskForm::HEADINGS } else { &cx.place.dialect.form };
        match form.nested_boxes {
            NestedBoxes::Tasks => {}
            NestedBoxes::Criteria if new.is_only_title() => return add_criterion(cx, parent, &title),
            NestedBoxes::Criteria => {
                return Err(
                    "a box under a task is a criterion here, and has only a title; use --after".into()
                );
            }
            NestedBoxes::Unread => {
                return Err(format!("{} plans have no sub-tasks; use --after", cx.place.dialect.name));
            }
        }
    }
    let spot = Spot::find(cx, anchor, new.relation)?;
    if let Some(parent) = spot.parent {
        require_unfinished(cx, parent)?;
    }
    let dependencies = details::dependency_ids(cx, &new.depends_on)?;
    let id = id::choose(cx, &spot);

    let mut lines = String::new();
    if spot.has_gap_above {
        lines.push('\n');
    }
    lines += &title_line::write(cx, &spot, id.written.as_deref(), &title, &dependencies);
    lines += &details::write(cx, &spot, new, &title, &dependencies)?;
    if spot.needs_gap_below(cx) {
        lines.push('\n');
    }
    let mut edits = id.edits;
    edits.push(insert_lines(cx.text, spot.offset, &lines));
    edits.append(&mut count_one_more(cx, &spot));
    if let Some(date) = update_date(cx) {
        edits.push(date);
    }
    Ok(edits)
}

pub fn add_action(cx: &Cx, task: TaskIndex) -> Option<Action> {
    let new = NewTask { title: UNWRITTEN_TITLE.into(), is_unwritten: true, ..NewTask::default() };
    Action::of_verb(cx, "Add a task below", task, &Verb::Add(new))
}

fn require_unfinished(cx: &Cx, parent: TaskIndex) -> Result<(), String> {
    let state = cx.task(parent).state;
    if state.is_finished() {
        return Err(format!(
            "this would be a part of {}, which is {}; reopen it first",
            cx.name(parent),
            state.name()
        ));
    }
    Ok(())
}

fn count_one_more(cx: &Cx, spot: &Spot) -> Vec<Edit> {
    // With tasks out of sight the numbers in the file may be truer than ours.
    if !cx.plan.hidden.is_empty() || !cx.plan.conflicts.is_empty() {
        return Vec::new();
    }
    let mut edits = Vec::new();
    for counter in &cx.plan.counters {
        let before = counter.counts(cx.plan);
        let is_elsewhere = counter.group.is_some() && counter.group != spot.group;
        if is_elsewhere || before.of(State::Unknown) > 0 || matches!(counter.measure, Measure::Exactly(_)) {
            continue;
        }
        let mut after = before;
        after.add(State::Open);
        if let Some(correction) = counter.correction(cx.text, before, after) {
            edits.push(correction);
        }
    }
    if cx.plan.counters.is_empty() {
        let all = cx.plan.counts.total();
        for total in stated_totals(cx).iter().filter(|total| total.number == all) {
            edits.push(Edit::replace(total.digits, (all + 1).to_string()));
        }
    }
    edits
}
