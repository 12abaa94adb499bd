//! Tasks that are headings, and the conventions that are little more than a description.

mod editing;
mod lists;
mod reading;
mod stages;
mod tracker_headings;

use super::fixture::{Fixture, file};
use crate::model::{NewTask, Placement, Verb};

const NONE: [&str; 0] = [];
const DONE: Verb = Verb::Done { all: false, placement: Placement::Stay, note: None };

fn superpowers(text: &str) -> Fixture {
    file("docs/superpowers/plans/2026-03-01-cart.md", text)
}

fn ralphex(text: &str) -> Fixture {
    file("docs/plans/cart.md", text)
}

fn phases(text: &str) -> Fixture {
    file("task_plan.md", text)
}

fn add(title: &str) -> Verb {
    Verb::Add(NewTask { title: title.into(), ..NewTask::default() })
}

fn block(note: &str) -> Verb {
    Verb::Block { note: Some(note.into()), priority: None, waits_on: None }
}

/// Each task as `id|title|state`.
fn tasks(fixture: &Fixture) -> Vec<String> {
    fixture.cx(|cx| {
        let shown = |task| format!("{}|{}|{:?}", cx.task(task).id, cx.title(task), cx.task(task).state);
        cx.plan.tasks.keys().map(shown).collect()
    })
}
