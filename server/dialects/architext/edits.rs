//! Changing a task's status. That one value changes, and every other byte is kept.

use super::evidence::Evidence;
use super::{Architext, status_name};
use crate::model::edits::box_actions;
use crate::model::{Action, Cx, Editing, Outcome, State, TaskIndex, Verb};
use crate::text::Edit;

impl Editing for Architext {
    fn apply_to_task(&self, cx: &Cx, index: TaskIndex, verb: &Verb) -> Outcome {
        let task = cx.task(index);
        let state = match verb {
            Verb::Claim if matches!(task.state, State::Active | State::Done) => {
                return Err(format!("{} is already {}", cx.name(index), status_name(task.state)));
            }
            Verb::Claim => State::Active,
            Verb::Done { all: false, .. } if task.state != State::Done => {
                require_evidence(cx, index)?;
                State::Done
            }
            Verb::Done { .. } => State::Done,
            Verb::Block { .. } => State::Blocked,
            Verb::Release if task.state != State::Active => task.state,
            Verb::Release | Verb::Reopen => State::Open,
            _ => return Err(cx.unsupported(verb)),
        };
        let lacks_status = task.marker.start == task.span.start;
        if lacks_status {
            return Err(format!("{} has no `status` to change", cx.name(index)));
        }
        if state == task.state {
            return Ok(Vec::new());
        }
        Ok(vec![Edit::replace(task.marker, status_name(state))])
    }

    fn actions(&self, cx: &Cx, offset: usize) -> Vec<Action> {
        let mut actions = box_actions(cx, offset);
        if let Some(task) = cx.plan.task_at(offset, cx.text)
            && cx.task(task).state != State::Done
            && require_evidence(cx, task).is_err()
        {
            let forced = Action::of_verb("Mark done without evidence", task, Verb::DONE);
            actions.push(forced.with_argument("without evidence"));
        }
        actions
    }
}

fn require_evidence(cx: &Cx, task: TaskIndex) -> Result<(), String> {
    let files = Evidence::new(cx).of(task);
    if files.is_complete() {
        return Ok(());
    }
    let name = cx.name(task);
    Err(format!("the evidence does not show {name} done: {}; finish it, or pass --all", files.summary()))
}
