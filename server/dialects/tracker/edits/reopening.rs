//! Unblocking, promoting a draft and reopening.

use super::completion::FINISHED_PART;
use super::markers::{mark, rewrite};
use super::notes::{remove_completion_note, retire_reasons};
use super::priority::ranked_sections;
use super::relocation::{Destination, move_item, work_section};
use crate::dialects::tracker::section::{self, Purpose};
use crate::dialects::tracker::{TrackerCx, item};
use crate::model::edits::{ticked_box, unpark};
use crate::model::{Outcome, State, TaskIndex};
use crate::text::{Edit, Span, SpanOf};

/// What stands in Hold, the drafts or Completed returns to the active work.
pub fn reopen(cx: &TrackerCx, task: TaskIndex) -> Outcome {
    let mut edits = if item::of(cx, task).is_entry { entry_as_item(cx, task) } else { open_box(cx, task) };
    remove_completion_note(cx, task, &mut edits);
    let purpose = section::of(cx, task).purpose;
    let is_out_of_work = matches!(purpose, Purpose::Hold | Purpose::Drafts | Purpose::Completed);
    let moves = is_out_of_work && cx.node(task).depth == 0;
    if edits.is_empty()
        && cx.task(task).parked.as_ref().is_some_and(|parked| !(moves && parked.is_by_section))
    {
        edits = unpark(cx, task)?;
    }
    if moves {
        move_item(cx, task, edits, destination(cx, task))
    } else if edits.is_empty() && cx.is_blocked(task) {
        Err(format!("{} is set aside with the item that it is part of; reopen that one", cx.name(task)))
    } else {
        Ok(edits)
    }
}

fn open_box(cx: &TrackerCx, task: TaskIndex) -> Vec<Edit> {
    match cx.task(task).state {
        State::Open => Vec::new(),
        State::Done | State::Skipped => mark(cx, task, "[ ]"),
        _ => {
            let mut edits = rewrite(cx, task, "[ ]", &[]);
            retire_reasons(cx, task, &mut edits);
            edits
        }
    }
}

/// Gives an entry and its finished sub-items their boxes back.
fn entry_as_item(cx: &TrackerCx, task: TaskIndex) -> Vec<Edit> {
    let entry = cx.task(task);
    let words_start = entry.id_span.map_or(entry.title.start, |id| id.start - "[".len());
    let date = Span::new(entry.marker.start, words_start);
    let mut edits = vec![Edit::replace(date, "[ ] ")];
    for node in cx.doc.outline().descendants(cx.node_index(task)) {
        if node.is_item()
            && let Some(first_word) = cx.text[node.body()].split_whitespace().next()
            && first_word == FINISHED_PART
        {
            edits.push(Edit::replace(cx.text.span_of(first_word), ticked_box(cx)));
        }
    }
    edits
}

/// Where headings give ranks, an item returns to the rank that it still shows, or else to none.
fn destination(cx: &TrackerCx, task: TaskIndex) -> Destination {
    let ranked = ranked_sections(cx, task);
    if ranked.is_empty() {
        return work_section(cx);
    }
    match ranked.iter().find(|section| Some(section.rank) == cx.task(task).priority) {
        Some(section) => Destination::Section(section.group),
        None => Destination::Purpose(Purpose::Work),
    }
}
