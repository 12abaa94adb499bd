//! Where the roadmap and each of its tasks stand, and the command that comes next.

use super::evidence::{Evidence, TaskFiles};
use super::read::parsed;
use super::{Architext, schema};
use crate::model::{Cx, Presentation, Rank, State, Status, TaskIndex, Workflow};
use crate::syntax::SyntaxError;
use crate::text::words::excerpt;

impl Workflow for Architext {
    fn status(&self, cx: &Cx) -> Status {
        if cx.text.is_empty() && !cx.facts.files.exists(&cx.place.main) {
            Status::new("Empty", Rank::Unstarted, "there is no roadmap").with_next("/archi.init")
        } else if parsed(cx.doc).json.is_err() {
            Status::new("Unknown", Rank::Idle, "the roadmap is not valid JSON")
        } else if parsed(cx.doc).json.as_ref().is_ok_and(schema::is_seed) {
            Status::new("Empty", Rank::Unstarted, "the roadmap is still the template")
                .with_next("/archi.init")
        } else if cx.plan.tasks.is_empty() {
            Status::new("Empty", Rank::Unstarted, "the roadmap has no tasks").with_next("/archi.plan")
        } else if !cx.plan.is_open() {
            Status::new("Done", Rank::Unstarted, "every task is done").with_next("/archi.plan")
        } else {
            open_status(cx)
        }
    }

    /// Active tasks come first, as they are nearest to done, unless they wait for another.
    fn offers(&self, cx: &Cx, ready: Vec<TaskIndex>) -> Vec<TaskIndex> {
        let (mut tasks, waiting): (Vec<_>, Vec<_>) =
            cx.plan.in_state(State::Active).partition(|&task| cx.plan.has_dependencies_met(task));
        tasks.extend(ready);
        tasks.extend(waiting);
        tasks
    }

    fn checks_elsewhere(&self, cx: &Cx, task: TaskIndex) -> Vec<String> {
        Evidence::new(cx).checks(task)
    }

    fn syntax_error(&self, cx: &Cx) -> Option<SyntaxError> {
        if cx.viewed.is_markdown() {
            return None;
        }
        parsed(&cx.viewed.doc).json.as_ref().err().cloned()
    }
}

fn open_status(cx: &Cx) -> Status {
    let reason = "every open task is blocked or waits for another";
    let mut status = if cx.plan.counts.of(State::Active) > 0 {
        Status::new("In build", Rank::InBuild, reason)
    } else {
        Status::new("Planning", Rank::Designed, reason)
    };
    let schedule = cx.schedule();
    let Some(&task) = schedule.startable().first() else { return status };
    if let Some(step) = next_step(cx, task, &Evidence::new(cx).of(task)) {
        status.reason = format!("{} {}", cx.name(task), step.reason);
        status.next = Some(step.command);
    }
    status
}

impl Presentation for Architext {
    fn describe(&self, cx: &Cx, task: TaskIndex) -> Vec<String> {
        vec![format!("Its {}", Evidence::new(cx).of(task).summary())]
    }

    fn command_for(&self, cx: &Cx, task: TaskIndex) -> Option<String> {
        Some(next_step(cx, task, &Evidence::new(cx).of(task))?.command)
    }
}

struct Step {
    command: String,
    /// The reason is worded to follow the task's name.
    reason: &'static str,
}

/// `None` for a task that can't go on.
fn next_step(cx: &Cx, task: TaskIndex, files: &TaskFiles) -> Option<Step> {
    let (command, reason) = match cx.task(task).state {
        _ if files.is_stub => ("/archi.change", "has a spec that is only a stub"),
        State::Done => ("/archi.review", "is done"),
        State::Blocked | State::Unknown => return None,
        State::Open if !cx.plan.has_dependencies_met(task) => return None,
        State::Open => ("/archi.plan", "can be planned, since it waits for no other task"),
        _ if !files.has_both() => ("/archi.plan", "is active, but lacks its spec.md or plan.json"),
        _ => ("/archi.code", "is active, and its spec and plan are written"),
    };
    Some(Step { command: format!("{command} {}", excerpt(&cx.task(task).id)), reason })
}
