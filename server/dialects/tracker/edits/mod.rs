//! A tracker's edits. None of them changes the file's style.

pub mod add;
pub mod claim;
pub mod completion;
mod habits;
mod markers;
pub mod moves;
mod notes;
mod offers;
pub mod priority;
pub mod relocation;
mod reopening;

pub use markers::{keep_claim_words, remove_tag};
pub use notes::add_note;
pub use offers::actions;
pub use relocation::is_placeholder;

use super::section::{self, Purpose};
use super::{Tracker, TrackerCx, item, ralph_loop, repeat, upkeep};
use crate::model::edits::write_done_notes;
use crate::model::{
    Action, Cx, Editing, Finding, GroupIndex, NewTask, Outcome, State, TaskIndex, Upkeep, Verb,
};
use crate::text::Edit;

impl Editing for Tracker {
    fn apply_to_task(&self, cx: &Cx, task: TaskIndex, verb: &Verb) -> Outcome {
        let cx = &cx.with(self);
        if cx.data.schema && section::of(cx, task).purpose == Purpose::Notes {
            return Err(format!("{} is in the Notes section, which planls never edits", cx.name(task)));
        }
        if item::of(cx, task).is_repeat {
            return match verb {
                Verb::Done { note, .. } => {
                    let mut changes = vec![repeat::stamp(cx, task)];
                    changes.extend(write_done_notes(cx, task, note.as_ref()));
                    Ok(changes)
                }
                _ => Err(format!(
                    "{} is a recurring item; you can only mark it done, which notes when it was last done",
                    cx.name(task)
                )),
            };
        }
        let state = cx.task(task).state;
        match verb {
            Verb::Done { all, placement, note } => {
                completion::done(cx, task, *all, *placement, note.as_ref())
            }
            Verb::Release => claim::release(cx, task),
            Verb::Reopen => reopening::reopen(cx, task),
            Verb::Skip { .. } if state == State::Skipped => Ok(Vec::new()),
            _ if state.is_finished() => {
                Err(format!("{} is already {}; reopen it first", cx.name(task), state.name()))
            }
            Verb::Claim => claim::claim(cx, task),
            Verb::Priority(priority) => priority::set(cx, task, *priority),
            Verb::Block { note, priority, waits_on } => {
                let mut edits = priority::block(cx, task, *priority, *waits_on)?;
                if let Some(note) = note {
                    notes::add_blocked_note(cx, task, note, &mut edits);
                }
                Ok(edits)
            }
            Verb::Skip { note } => Ok(skip(cx, task, note)),
            _ => Err(cx.unsupported(verb)),
        }
    }

    fn apply_to_plan(&self, cx: &Cx, verb: &Verb) -> Outcome {
        let cx = &cx.with(self);
        match verb {
            Verb::Defer { title, reason, trigger, deliverable } => {
                add::draft(cx, title, [reason, trigger, deliverable])
            }
            _ => Err(cx.unsupported(verb)),
        }
    }

    fn upkeep(&self, cx: &Cx, findings: &[Finding], offset: usize) -> Vec<Upkeep> {
        upkeep::at(cx, findings, offset)
    }

    fn add(&self, cx: &Cx, anchor: Option<TaskIndex>, new: &NewTask) -> Outcome {
        add::item(&cx.with(self), anchor, new)
    }

    fn move_task(&self, cx: &Cx, task: TaskIndex, section: Option<GroupIndex>) -> Outcome {
        moves::apply(&cx.with(self), task, section)
    }

    fn actions(&self, cx: &Cx, offset: usize) -> Vec<Action> {
        match cx.plan.task_at(offset, cx.text) {
            Some(task) => actions(&cx.with(self), task),
            None => Vec::new(),
        }
    }

    fn moves(&self, cx: &Cx, task: TaskIndex) -> Vec<Action> {
        moves::all(&cx.with(self), task)
    }

    fn caution(&self, cx: &Cx, edits: &[Edit]) -> Option<String> {
        ralph_loop::caution(&cx.with(self), edits)
    }
}

fn skip(cx: &TrackerCx, task: TaskIndex, note: &str) -> Vec<Edit> {
    let mut edits = markers::mark(cx, task, "[-]");
    if let Some(edit) = add_note(cx, task, "Skipped", note) {
        edits.push(edit);
    }
    edits
}
