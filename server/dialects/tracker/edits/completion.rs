//! Mark done, and Move to Completed.

use jiff::civil::DateTime;

use super::habits::moves_finished_items;
use super::markers::mark;
use super::notes::remove_completion_note;
use super::relocation::{Destination, Relocation, block};
use crate::dialects::tracker::section::{self, Purpose};
use crate::dialects::tracker::{TrackerCx, item};
use crate::model::edits::{refuse_open_parts, ticked_box, write_done_notes};
use crate::model::{Note, Outcome, Placement, State, TaskIndex};
use crate::syntax::inline;
use crate::text::{Edit, Span, SpanOf, indices};

/// Stands for the ticked box of a sub-item in the schema's Completed, which holds no boxes.
/// The sign tells the sub-item from a note if the entry is reopened.
pub const FINISHED_PART: &str = "✓";

pub fn done(
    cx: &TrackerCx,
    task: TaskIndex,
    all: bool,
    placement: Placement,
    note: Option<&Note>,
) -> Outcome {
    refuse_open_parts(cx, task, all)?;
    let keeps_details = placement != Placement::MoveAsOneLine;
    let below = if keeps_details { write_done_notes(cx, task, note) } else { Vec::new() };
    let moves = match placement {
        Placement::ByHabit => moves_finished_items(cx),
        Placement::Stay => false,
        Placement::Move | Placement::MoveAsOneLine => true,
    };
    if moves && can_move(cx, task) {
        return move_with(cx, &[task], placement == Placement::MoveAsOneLine, below);
    }
    let mut edits = Vec::new();
    for subtask in cx.plan.open_subtasks(task) {
        edits.extend(tick(cx, subtask, None));
    }
    if cx.task(task).state != State::Done {
        let note = if cx.data.schema { Some((cx.timestamp(), cx.facts.owner)) } else { None };
        edits.extend(tick(cx, task, note));
    }
    edits.extend(below);
    Ok(edits)
}

/// Ticks an item, noting when and by whom.
pub fn tick(cx: &TrackerCx, task: TaskIndex, note: Option<(String, &str)>) -> Vec<Edit> {
    let mut edits = mark(cx, task, ticked_box(cx));
    if let Some((time, owner)) = note {
        remove_completion_note(cx, task, &mut edits);
        edits.push(Edit::insert(cx.node(task).wrapped_text().end, item::completion_note(&time, owner)));
    }
    edits
}

pub fn can_move(cx: &TrackerCx, task: TaskIndex) -> bool {
    let stays = matches!(
        section::of(cx, task).purpose,
        Purpose::Completed | Purpose::IssueDrafts | Purpose::Notes | Purpose::Repeat | Purpose::FlowChart
    );
    !stays && (cx.node(task).depth == 0 || can_leave_parent(cx, task))
}

/// A sub-item only leaves an open parent, and only if it cites a PR or issue.
fn can_leave_parent(cx: &TrackerCx, task: TaskIndex) -> bool {
    let Some(parent) = cx.task(task).parent else { return false };
    cx.task(parent).holds_open() && !inline::tickets(&cx.text[cx.task(task).span]).is_empty()
}

/// The finished items that wait to be moved.
pub fn pending(cx: &TrackerCx) -> Vec<TaskIndex> {
    let mut tasks = Vec::new();
    let mut last_end = 0;
    for task in cx.plan.in_state(State::Done) {
        let span = cx.task(task).span;
        let moves_with_parent = span.start < last_end;
        if moves_with_parent || !can_move(cx, task) {
            continue;
        }
        if indices(cx.plan.subtasks(task)).all(|subtask| cx.task(subtask).state.is_finished()) {
            tasks.push(task);
            last_end = span.end;
        }
    }
    tasks
}

/// An item on its way to Completed.
struct NewEntry {
    at: DateTime,
    lines: String,
}

/// A dated entry that Completed already holds.
struct OldEntry {
    at: DateTime,
    task: TaskIndex,
}

pub fn move_to_completed(cx: &TrackerCx, tasks: &[TaskIndex], one_line: bool) -> Outcome {
    move_with(cx, tasks, one_line, Vec::new())
}

/// `further` are edits within the first of `tasks`, which move with it.
fn move_with(cx: &TrackerCx, tasks: &[TaskIndex], one_line: bool, mut further: Vec<Edit>) -> Outcome {
    let mut relocation = Relocation::new(cx);
    let mut entries = Vec::new();
    for &task in tasks {
        let at = completion_time(cx, task);
        let mut edits = completed_form(cx, task, at, one_line);
        edits.append(&mut further);
        let lines = relocation.take(task, edits);
        entries.push(NewEntry { at, lines });
    }
    if one_line {
        relocation.keep_style_without(tasks);
    }
    if cx.data.schema {
        entries.sort_by_key(|entry| entry.at);
    }
    put_in_date_order(cx, &mut relocation, entries);
    relocation.finish()
}

/// What a ticked item's own note says, or else now.
fn completion_time(cx: &TrackerCx, task: TaskIndex) -> DateTime {
    let now = cx.facts.now.local().datetime();
    if cx.task(task).state != State::Done {
        return now;
    }
    let line = &cx.text[cx.node(task).wrapped_text()];
    // A bare date that is still to come is a deadline.
    item::completed_at(line).or_else(|| item::date_in_brackets(line).filter(|&at| at <= now)).unwrap_or(now)
}

/// Follows the direction in which Completed already runs. `entries` come oldest first.
fn put_in_date_order(cx: &TrackerCx, relocation: &mut Relocation, mut entries: Vec<NewEntry>) {
    let old_entries = old_entries(cx);
    let (Some(first), Some(last)) = (old_entries.first(), old_entries.last()) else {
        if !entries.is_empty() {
            let lines = entries.into_iter().map(|entry| entry.lines).collect();
            relocation.put(Destination::Purpose(Purpose::Completed), lines);
        }
        return;
    };
    let is_newest_first = first.at > last.at;
    if is_newest_first {
        entries.reverse();
    }
    for entry in entries {
        let count_above = if is_newest_first {
            old_entries.partition_point(|old| old.at > entry.at)
        } else {
            old_entries.partition_point(|old| old.at <= entry.at)
        };
        let offset = match old_entries[..count_above].last() {
            Some(above) => block(cx, above.task).end,
            None => block(cx, first.task).start,
        };
        relocation.put(Destination::Offset(offset), entry.lines);
    }
}

fn old_entries(cx: &TrackerCx) -> Vec<OldEntry> {
    let mut entries = Vec::new();
    for (task, item) in cx.data.items.iter_enumerated() {
        if let Some(at) = item.dated {
            entries.push(OldEntry { at, task });
        }
    }
    entries
}

/// The edits that turn an item into what Completed holds: a dated entry, or in a `ralph` file a ticked box.
fn completed_form(cx: &TrackerCx, task: TaskIndex, at: DateTime, one_line: bool) -> Vec<Edit> {
    let node = cx.node(task);
    let mut edits = Vec::new();
    if cx.data.schema {
        edits.extend(mark(cx, task, &format!("{} —", at.strftime("%Y-%m-%d %H:%M"))));
        remove_completion_note(cx, task, &mut edits);
        let owner = match cx.task(task).state {
            State::Done => item::noted_owner(&cx.text[node.wrapped_text()]),
            _ => Some(cx.facts.owner),
        };
        if let Some(owner) = owner {
            edits.push(Edit::insert(node.wrapped_text().end, item::owner_note(owner)));
        }
    } else {
        edits.extend(mark(cx, task, finished_box(cx, task)));
    }
    let bullet = cx.text[node.bullet()].trim_end();
    let is_numbered = bullet.len() > 1;
    if is_numbered || (bullet != "-" && cx.data.ralph_loop.reads_it) {
        edits.push(Edit::replace(cx.text.span_of(bullet), "-"));
    }
    if one_line {
        let details = Span::new(node.wrapped_text().end, node.span().end);
        edits.retain(|edit| edit.span.start <= details.start);
        edits.push(Edit::delete(details));
        return edits;
    }
    for subtask in indices(cx.plan.subtasks(task)) {
        // A dropped sub-item keeps its `[-]`, or it would read as done.
        if cx.task(subtask).state == State::Skipped || item::of(cx, subtask).is_repeat {
            continue;
        }
        let marker = if cx.data.schema { FINISHED_PART } else { finished_box(cx, subtask) };
        edits.extend(mark(cx, subtask, marker));
    }
    edits
}

/// A box that is ticked already stays as it is written.
fn finished_box<'a>(cx: &TrackerCx<'a>, task: TaskIndex) -> &'a str {
    if cx.node(task).mark.is_ticked() { &cx.text[cx.task(task).marker] } else { ticked_box(cx) }
}
