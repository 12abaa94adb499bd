//! Setting a step's tier.

use super::AcCx;
use super::fields::TIERS;
use crate::model::{Outcome, Role, TaskIndex, edits};
use crate::text::{Edit, SpanOf};

pub fn set(cx: &AcCx, task: TaskIndex, tier: &str) -> Outcome {
    if !TIERS.contains(&tier) {
        return Err(format!("the tier is one of {}", TIERS.join(", ")));
    }
    let fields = &cx.data.steps[task].fields;
    if cx.task(task).role != Role::Required || fields.is_verification(cx.text) {
        return Err(format!("{} is no worker step, and has no tier", cx.name(task)));
    }
    let edit = match fields.get("Tier") {
        None => edits::append_children(cx, task, &[format!("**Tier**: {tier}")]),
        Some(old) if old.value.is_empty() => Edit::insert(old.value.end, format!(" {tier}")),
        Some(old) if old.word(cx.text) == tier => return Ok(Vec::new()),
        Some(old) => Edit::replace(cx.text.span_of(old.word(cx.text)), tier),
    };
    Ok(vec![edit])
}
