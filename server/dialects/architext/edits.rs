//! Changing a task's status as `archi task --status` does. Only values change, and every other byte is kept.

use super::evidence::Evidence;
use super::read::{parsed, string_span};
use super::{Architext, status_name};
use crate::model::edits::box_actions;
use crate::model::{Action, Cx, Editing, Outcome, State, TaskIndex, Verb};
use crate::text::Edit;
use crate::text::words::pattern;

impl Editing for Architext {
    fn apply_to_task(&self, cx: &Cx, index: TaskIndex, verb: &Verb) -> Outcome {
        let task = cx.task(index);
        let state = match verb {
            Verb::Claim if matches!(task.state, State::Active | State::Done) => {
                return Err(format!("{} is already {}", cx.name(index), status_name(task.state)));
            }
            Verb::Claim => State::Active,
            Verb::Done { note: Some(_), .. } => {
                return Err(format!(
                    "{} has no place for a note, since Architext's roadmap takes none",
                    cx.name(index)
                ));
            }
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
        Ok(set_status(cx, index, state))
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

pub fn set_status(cx: &Cx, task: TaskIndex, state: State) -> Vec<Edit> {
    let mut edits = vec![Edit::replace(cx.task(task).marker, status_name(state))];
    if state == State::Done {
        for blocked in cx.plan.in_state(State::Blocked) {
            if blocked != task && waits_only_for(cx, blocked, task) {
                edits.push(Edit::replace(cx.task(blocked).marker, status_name(State::Open)));
            }
        }
    }
    edits.extend(stamp(cx));
    edits
}

fn waits_only_for(cx: &Cx, dependant: TaskIndex, finished: TaskIndex) -> bool {
    let mut has_waited = false;
    for dependency in cx.plan.dependencies_of(dependant) {
        match cx.plan.graph.targets(dependency).next() {
            Some(task) if task == finished => has_waited = true,
            Some(task) if cx.task(task).state == State::Done => {}
            _ => return false,
        }
    }
    has_waited
}

/// Architext writes the day in UTC. A value that is no date is somebody's own, and stays.
fn stamp(cx: &Cx) -> Option<Edit> {
    let value = string_span(parsed(cx.doc).json.as_ref().ok()?, "lastUpdated")?;
    let today = cx.facts.now.timestamp().strftime("%Y-%m-%d").to_string();
    let written = &cx.text[value];
    let is_stale = pattern!(r"^[0-9]{4}-[0-9]{2}-[0-9]{2}").is_match(written) && !written.starts_with(&today);
    if is_stale { Some(Edit::replace(value, today)) } else { None }
}

fn require_evidence(cx: &Cx, task: TaskIndex) -> Result<(), String> {
    let files = Evidence::new(cx).of(task);
    if files.is_complete() {
        return Ok(());
    }
    let name = cx.name(task);
    let advice = cx.advice("pass --all", "choose “Mark done without evidence” in the action menu");
    Err(format!("the evidence does not show {name} done: {}; finish it, or {advice}", files.summary()))
}
