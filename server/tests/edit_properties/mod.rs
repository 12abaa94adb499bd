//! Seeded properties of every edit, fix and tidy step.
//!
//! `changes` asks planls for its edits. `words` and `blocks` judge the results by what `leeway` grants each
//! verb, and know only the request and the texts.

mod blocks;
mod changes;
mod grammar;
mod leeway;
mod mangled;
mod request;
mod subject;
mod words;
mod written;

use proptest::prelude::*;
use proptest::sample::Index;

use super::fixture::Fixture;
use super::properties::{Sample, damaged_plans};
use super::seeds::seeded;
use crate::dialects::tracker;
use crate::model::{State, Task, Verb};
use request::Change;
use written::{phrases_in, written_plans};

seeded! {
    #[test]
    fn no_change_loses_a_word_that_it_is_not_about(
        Sample(plan) in prop_oneof![2 => damaged_plans(), 1 => written_plans()],
        place in any::<Index>(),
    ) {
        for change in changes::all(&plan, cursor(&plan, place)) {
            prop_assert_eq!(words::lost(&change), [""; 0], "{}", change);
        }
    }

    #[test]
    fn no_change_finishes_other_work_or_restyles_a_tracker(
        Sample(plan) in damaged_plans(),
        place in any::<Index>(),
    ) {
        for change in changes::all(&plan, cursor(&plan, place)) {
            let after = plan.rewritten(&change.after);
            prop_assert!(may_finish(&change) || unfinished(&after) >= unfinished(&plan), "{}", change);
            // Adding both Why and How to apply is what makes a file follow the schema.
            let may_restyle = change.request.verb == "missing-field";
            prop_assert!(may_restyle || tracker_style(&after) == tracker_style(&plan), "{}", change);
        }
    }

    #[test]
    fn writing_ids_parks_and_unparks_nothing(Sample(plan) in written_plans(), place in any::<Index>()) {
        for change in changes::all(&plan, cursor(&plan, place)) {
            if matches!(change.request.verb.as_str(), "add" | "write-ids" | "renumber") {
                prop_assert_eq!(parked(&plan.rewritten(&change.after)), parked(&plan), "{}", change);
            }
        }
    }

    #[test]
    fn fixing_twice_equals_fixing_once_and_changes_no_state(Sample(plan) in damaged_plans()) {
        let fixed = plan.rewritten(&plan.fixed());
        prop_assert_eq!(fixed.fixed(), fixed.text());
        prop_assert_eq!(states(&fixed), states(&plan));
    }

    #[test]
    fn claim_then_release_restores_the_bytes(Sample(plan) in damaged_plans()) {
        for line in unclaimed_lines(&plan) {
            if let Ok(claimed) = plan.verb(&format!(":{line}"), Verb::Claim) {
                let released = plan.rewritten(&claimed).verb(&format!(":{line}"), Verb::Release);
                prop_assert_eq!(released, Ok(plan.text().to_owned()));
            }
        }
    }

    #[test]
    fn a_commonmark_parser_sees_every_other_block_unchanged(
        Sample(plan) in written_plans(),
        place in any::<Index>(),
    ) {
        for change in changes::all(&plan, cursor(&plan, place)) {
            prop_assert_eq!(blocks::first_disturbed(&change), None, "{}", change);
        }
    }

    #[test]
    fn trigger_words_in_titles_and_prose_stay_as_they_are(
        Sample(plan) in written_plans(),
        place in any::<Index>(),
    ) {
        for change in changes::all(&plan, cursor(&plan, place)) {
            if !matches!(change.request.verb.as_str(), "done --one-line" | "already-done") {
                let kept = phrases_in(&format!("{}\n{}", change.after, change.archived));
                prop_assert_eq!(kept, phrases_in(plan.text()), "{}", change);
            }
        }
    }
}

fn cursor(plan: &Fixture, place: Index) -> usize {
    plan.text().floor_char_boundary(place.index(plan.text().len() + 1))
}

fn states(plan: &Fixture) -> Vec<State> {
    plan.cx(|cx| cx.plan.tasks.iter().map(|task| task.state).collect())
}

fn unfinished(plan: &Fixture) -> usize {
    states(plan).iter().filter(|state| !state.is_finished()).count()
}

/// The number of tasks that their own titles set aside.
fn parked(plan: &Fixture) -> usize {
    let is_parked = |task: &&Task| task.parked.as_ref().is_some_and(|parked| !parked.is_by_section);
    plan.cx(|cx| cx.plan.tasks.iter().filter(is_parked).count())
}

fn may_finish(change: &Change) -> bool {
    // A task that is a heading is done with its last criterion.
    let verbs = ["done", "done --one-line", "done --criterion", "criterion", "skip", "set"];
    let remedies = [
        "already-done",
        "done-with-open-criteria",
        "multiple-in-progress",
        "open-under-done-heading",
        "title-says-done",
        "unknown-status-marker",
    ];
    let verb = change.request.verb.as_str();
    verbs.contains(&verb) || remedies.contains(&verb)
}

fn tracker_style(plan: &Fixture) -> Option<&'static str> {
    plan.cx(|cx| if tracker::is_tracker(cx.place) { Some(cx.place.dialect.name) } else { None })
}

/// The lines of a tracker's items that can start and have no claim, not even a lapsed one.
fn unclaimed_lines(plan: &Fixture) -> Vec<usize> {
    plan.cx(|cx| {
        let mut lines = Vec::new();
        for &task in cx.schedule().startable() {
            if tracker::is_tracker(cx.place) && cx.behaviour.tags(cx, task).is_empty() {
                lines.push(cx.line(cx.task(task).span.start));
            }
        }
        lines
    })
}
