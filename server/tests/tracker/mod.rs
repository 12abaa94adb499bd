mod adding;
mod claims;
mod completing;
mod loops;
mod menu;
mod moving;
mod priorities;
mod reading;
mod repeats;
mod skill;
mod tidying;
mod words;

use super::fixture::{Fixture, file};
use crate::model::{Placement, Verb};

const MOVE: Verb = Verb::Done { all: false, placement: Placement::Move, note: None };
const NOTHING: [&str; 0] = [];

fn tracker(text: &str) -> Fixture {
    file("fix_plan.md", text)
}

/// The text after each of `verbs` in turn on one item.
#[track_caller]
fn after(text: &str, item: &str, verbs: &[Verb]) -> String {
    let mut text = text.to_owned();
    for verb in verbs {
        text = tracker(&text).verb(item, verb.clone()).unwrap();
    }
    text
}

#[track_caller]
fn refusal(text: &str, item: &str, verb: Verb) -> String {
    tracker(text).verb(item, verb).unwrap_err()
}

fn offers(fixture: &Fixture, title: &str) -> bool {
    fixture.titles().iter().any(|offered| offered.starts_with(title))
}
