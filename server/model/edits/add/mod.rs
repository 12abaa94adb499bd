//! Adding a task in the style of its neighbour. The dialect's [`TaskForm`](crate::model::TaskForm) says the rest.

mod details;
mod id;
mod numerals;
mod open_work;
mod samples;
mod spot;
mod title_line;

pub use id::write_id;
pub use open_work::starts_of_closed_sections;
pub use samples::end_behind;
use spot::Spot;

use super::counters::{count_new_task, update_date};
use super::{add_criterion, escape_text, insert_lines};
use crate::model::{Cx, NestedBoxes, NewTask, Outcome, Relation, TaskForm, TaskIndex};

/// Without an `anchor` the task goes with the open work.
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
        let advice = cx.advice("use --after", "add a task below it instead");
        match form.nested_boxes {
            NestedBoxes::Tasks => {}
            NestedBoxes::Criteria if new.is_only_title() => return add_criterion(cx, parent, &title),
            NestedBoxes::Criteria => {
                return Err(format!(
                    "a checkbox under a task is a criterion here, and has only a title; {advice}"
                ));
            }
            NestedBoxes::Unread => {
                return Err(format!("{} plans have no sub-tasks; {advice}", cx.place.dialect.name));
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
    edits.append(&mut count_new_task(cx, spot.group));
    if let Some(date) = update_date(cx) {
        edits.push(date);
    }
    Ok(edits)
}

fn require_unfinished(cx: &Cx, parent: TaskIndex) -> Result<(), String> {
    let state = cx.task(parent).state;
    if state.is_finished() {
        return Err(format!(
            "the new task would be a part of {}, which is {}; reopen that first",
            cx.name(parent),
            state.name()
        ));
    }
    Ok(())
}
