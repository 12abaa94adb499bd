//! Where an ac plan stands.

use super::rules::placeholder;
use super::{AcCx, checkpoint, read};
use crate::dialects::shared::stage::uncounted_boxes_note;
use crate::dialects::shared::{placeholders, tracking};
use crate::model::{Cx, Rank, Role, State, Status, Task};

pub fn status(cx: &AcCx) -> Status {
    let mut status = stage(cx);
    if let Some(note) = review_note(cx) {
        status.notes.push(note);
    }
    let open_checks = cx.plan.tasks.iter().filter(|task| is_open_check(task)).count();
    status.noting(uncounted_boxes_note(open_checks, "outside the steps"))
}

fn stage(cx: &AcCx) -> Status {
    if cx.has("abandoned.md") {
        return Status::new("Abandoned", Rank::Idle, "the plan's folder has an abandoned.md");
    }
    if cx.has("checkpoint.json") || !has_plan_file(cx) {
        return Status::new("Planning", Rank::Scoped, checkpoint::resumption(cx)).with_next("/ac:plan");
    }
    let has_steps = read::steps(cx).next().is_some();
    if has_steps && read::steps(cx).all(|(step, _)| read::is_unwritten(cx, step)) {
        let status = Status::new("Planning", Rank::Scoped, "the steps are still placeholders");
        return with_placeholders(cx, status.with_next("/ac:plan"));
    }
    if has_steps && !cx.plan.is_open() {
        return Status::new("Done", Rank::Idle, "every step is ticked");
    }
    let execute = format!("/ac:execute {}", cx.place.slug());
    if cx.plan.counts.of(State::Done) > 0 || cx.has("report.md") || tracking::has_holder(cx) {
        return Status::new("Executing", Rank::InBuild, next_step(cx)).with_next(execute);
    }
    with_placeholders(cx, Status::new("Ready", Rank::Ready, next_step(cx)).with_next(execute))
}

fn with_placeholders(cx: &AcCx, mut status: Status) -> Status {
    status.before.extend(placeholders::first_step(&placeholder::find(cx)));
    status
}

/// On disk, or in an editor and not saved yet.
fn has_plan_file(cx: &Cx) -> bool {
    cx.has("plan.md") || (cx.views_main() && !cx.text.is_empty())
}

fn is_open_check(task: &Task) -> bool {
    task.role == Role::Uncounted && task.state == State::Open
}

fn next_step(cx: &AcCx) -> String {
    let Some((first_open, _)) = read::steps(cx).find(|(task, _)| cx.task(*task).holds_open()) else {
        return "the plan has no open step that planls can read".into();
    };
    let schedule = cx.schedule();
    let Some(&task) = schedule.startable().first() else {
        if read::is_unwritten(cx, first_open) {
            return format!(
                "Step {} is a placeholder; write the step or remove it",
                cx.id_and_title(first_open)
            );
        }
        return schedule.outlook();
    };
    match cx.data.steps[task].wave {
        Some(wave) => format!("{}, Step {} is next", &cx.text[wave], cx.id_and_title(task)),
        None => format!("Step {} is next", cx.id_and_title(task)),
    }
}

fn review_note(cx: &AcCx) -> Option<String> {
    let complexity = cx.data.headers.get("Complexity")?.word(cx.text).to_lowercase();
    let review = match complexity.as_str() {
        "simple" => "no review",
        "standard" => "the standard reviewer",
        "complex" => "the deep reviewer",
        _ => return None,
    };
    Some(format!("A {complexity} plan calls for {review}"))
}
