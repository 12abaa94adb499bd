//! Adding a step, and setting its tier.

use super::fields::{AcField, TIERS};
use super::flat::is_flat;
use super::{Ac, AcCx, read};
use crate::model::{
    Action, Cx, Editing, FieldContent, FieldForm, NestedBoxes, NewTask, Outcome, Role, TaskForm, TaskIndex,
    Verb, edits,
};
use crate::text::{Edit, SpanOf, line_at};

const ONLY_BY_HAND: &str = "planls does not know the old format of this plan's steps; edit it by hand";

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

impl Editing for Ac {
    fn apply_to_task(&self, cx: &Cx, task: TaskIndex, verb: &Verb) -> Outcome {
        match verb {
            Verb::Set { .. } if is_flat(cx.place) => Err(ONLY_BY_HAND.into()),
            Verb::Set { name, value } if name == "tier" => set_tier(&cx.with(self), task, value),
            Verb::Set { .. } => Err(only_tier(cx)),
            _ => edits::apply_to_box(cx, task, verb),
        }
    }

    fn apply_to_plan(&self, cx: &Cx, _: &Verb) -> Outcome {
        Err(only_tier(cx))
    }

    fn add(&self, cx: &Cx, anchor: Option<TaskIndex>, new: &NewTask) -> Outcome {
        if is_flat(cx.place) {
            return Err(ONLY_BY_HAND.into());
        }
        add_step(&cx.with(self), anchor, new)
    }

    fn actions(&self, cx: &Cx, offset: usize) -> Vec<Action> {
        let mut actions = edits::box_actions(cx, offset);
        if let Some(task) = cx.plan.task_at(offset, cx.text)
            && cx.task(task).holds_open()
        {
            actions.extend(Action::settings(Some(task), "tier", &TIERS));
        }
        actions
    }
}

fn only_tier(cx: &Cx) -> String {
    let advice = cx.advice("name the step with --item", "put the cursor on a step and choose a value");
    format!("an ac plan has only a step's `tier` to set; {advice}")
}

fn add_step(cx: &AcCx, anchor: Option<TaskIndex>, new: &NewTask) -> Outcome {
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

fn set_tier(cx: &AcCx, task: TaskIndex, tier: &str) -> Outcome {
    if !TIERS.contains(&tier) {
        return Err(format!("the tier must be one of {}", TIERS.join(", ")));
    }
    let fields = &cx.data.steps[task].fields;
    if cx.task(task).role != Role::Required || fields.is_verification(cx.text) {
        return Err(format!("{} has no tier, since only a code or infra step has one", cx.name(task)));
    }
    let edit = match fields.get("Tier") {
        None => edits::append_children(cx, task, &[format!("**Tier**: {tier}")]),
        Some(old) if old.value.is_empty() => Edit::insert(old.value.end, format!(" {tier}")),
        Some(old) if old.word(cx.text) == tier => return Ok(Vec::new()),
        Some(old) if is_other_text(cx.text, old) => {
            return Err(format!(
                "the Tier field of {} is followed by text that is not a tier; set it by hand",
                cx.name(task)
            ));
        }
        Some(old) => Edit::replace(cx.text.span_of(old.word(cx.text)), tier),
    };
    Ok(vec![edit])
}

/// A field's value may stand on the next line, but so may anything else.
fn is_other_text(text: &str, tier: AcField) -> bool {
    let starts_line = text[line_at(text, tier.value.start).start..tier.value.start].trim().is_empty();
    starts_line && !TIERS.contains(&tier.word(text))
}
