//! A new step, and the header that counts the steps.

use super::{AcCx, read};
use crate::model::{FieldContent, FieldForm, NestedBoxes, NewTask, Outcome, TaskForm, TaskIndex, edits};
use crate::text::{Edit, SpanOf};

const UNFILLED: FieldContent = FieldContent::Fixed("<fill>");

pub const FORM: TaskForm = TaskForm {
    first_lead: "**Step 1**: ",
    nested_boxes: NestedBoxes::Unread,
    has_unindented_details: true,
    fields: &[
        FieldForm::new("Type", FieldContent::Fixed("code")),
        FieldForm::new("Tier", FieldContent::Fixed("junior")),
        FieldForm::new("Why this tier", UNFILLED),
        FieldForm::new("Files", UNFILLED),
        FieldForm::new("Description", FieldContent::Description),
        FieldForm::new("References", UNFILLED),
        FieldForm::new("Done when", UNFILLED),
        FieldForm::new("QA", UNFILLED),
        FieldForm::new("Must NOT", UNFILLED),
    ],
    ..TaskForm::PLAIN
};

pub fn add_step(cx: &AcCx, anchor: Option<TaskIndex>, new: &NewTask) -> Outcome {
    let mut changes = edits::add_task(cx, anchor, new)?;
    // `ac plan-check` counts every box, and people count the steps. The header keeps to whichever it did.
    let counts = [read::steps(cx).count(), cx.plan.tasks.len()];
    if let Some(header) = cx.data.headers.get("Steps")
        && let Ok(written) = header.word(cx.text).parse::<usize>()
        && counts.contains(&written)
    {
        changes.push(Edit::replace(cx.text.span_of(header.word(cx.text)), (written + 1).to_string()));
    }
    Ok(changes)
}
