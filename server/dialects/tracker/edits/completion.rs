//! Mark done, and Move to Completed.

use jiff::civil::DateTime;

use super::relocation::{Destination, Relocation, block};
use super::{mark, remove_own_note};
use crate::dialects::tracker::read::{has_both_reasons, has_schema_heading};
use crate::dialects::tracker::section::{self, Purpose};
use crate::dialects::tracker::{TrackerCx, item};
use crate::model::edits::refuse_open_parts;
use crate::model::{Outcome, Placement, State};
use crate::syntax::inline;
use crate::text::{Edit, Span, line_ending};

pub fn done(cx: &TrackerCx, task: usize, all: bool, placement: Placement) -> Outcome {
    refuse_open_parts(cx, task, all)?;
    if placement != Placement::Stay && can_move(cx, task) {
        return move_to_completed(cx, &[task], placement == Placement::MoveAsOneLine);
    }
    let mut edits: Vec<Edit> =
        cx.plan.open_subtasks(task).flat_map(|open| mark(cx, open, "[x]", false)).collect();
    if cx.task(task).state != State::Done {
        edits.extend(tick(cx, task, cx.data.schema.then(|| (cx.timestamp(), cx.facts.owner))));
    }
    Ok(edits)
}

/// Ticks an item, noting when and by whom.
pub fn tick(cx: &TrackerCx, task: usize, note: Option<(String, &str)>) -> Vec<Edit> {
    let mut edits = mark(cx, task, "[x]", false);
    if let Some((time, owner)) = note {
        edits.extend(remove_own_note(cx, task));
        edits.push(Edit::insert(cx.node(task).wrapped_text().end, format!(" ({time} completed: {owner})")));
    }
    edits
}

/// A sub-item only leaves an open parent, and only if it cites a PR or issue.
pub fn can_move(cx: &TrackerCx, task: usize) -> bool {
    let stays = matches!(
        section::of(cx, task).purpose,
        Purpose::Completed | Purpose::IssueDrafts | Purpose::Notes | Purpose::Repeat | Purpose::FlowChart
    );
    let leaves_parent = || {
        cx.task(task).parent.is_some_and(|parent| cx.task(parent).holds_open())
            && !inline::tickets(&cx.text[cx.task(task).span]).is_empty()
    };
    !stays && (cx.node(task).depth == 0 || leaves_parent())
}

/// The finished items that wait to be moved.
pub fn pending(cx: &TrackerCx) -> Vec<usize> {
    let mut tasks: Vec<usize> = Vec::new();
    for task in cx.plan.in_state(State::Done).filter(|&task| can_move(cx, task)) {
        let is_inside_last =
            tasks.last().is_some_and(|&last| cx.task(last).span.contains(cx.task(task).span.start));
        let is_whole = cx.plan.subtasks(task).all(|subtask| cx.task(subtask).state.is_finished());
        tasks.extend((is_whole && !is_inside_last).then_some(task));
    }
    tasks
}

pub fn move_to_completed(cx: &TrackerCx, tasks: &[usize], one_line: bool) -> Outcome {
    let mut relocation = Relocation::new(cx);
    let mut moved: Vec<(DateTime, String)> = Vec::new();
    for &task in tasks {
        let noted = item::completed_at(&cx.text[cx.node(task).wrapped_text()])
            .filter(|_| cx.task(task).state == State::Done);
        let at = noted.unwrap_or(cx.facts.now.datetime());
        moved.push((at, relocation.take(task, completed_form(cx, task, at, one_line))));
    }
    if one_line && loses_style(cx, tasks) {
        relocation.create(Purpose::Progress, &format!("(none){}", line_ending(cx.text)));
    }
    let entries: Vec<(DateTime, usize)> =
        (0..cx.plan.tasks.len()).filter_map(|task| Some((item::of(cx, task).dated?, task))).collect();
    if cx.data.schema {
        moved.sort_by_key(|(at, _)| *at);
    }
    match (entries.first(), entries.last()) {
        (Some(first), Some(last)) => {
            let descends = first.0 > last.0;
            if descends {
                moved.reverse();
            }
            for (at, lines) in moved {
                let above =
                    entries.partition_point(|(other, _)| if descends { *other > at } else { *other <= at });
                let offset = above
                    .checked_sub(1)
                    .map_or(block(cx, first.1).start, |above| cx.task(entries[above].1).span.end);
                relocation.put(Destination::Offset(offset), lines);
            }
        }
        _ if moved.is_empty() => {}
        _ => relocation.put(
            Destination::Purpose(Purpose::Completed),
            moved.into_iter().map(|(_, lines)| lines).collect(),
        ),
    }
    relocation.finish()
}

/// The edits that turn an item into what Completed holds: a dated entry, or in a `ralph` file a ticked box.
fn completed_form(cx: &TrackerCx, task: usize, at: DateTime, one_line: bool) -> Vec<Edit> {
    let (node, detail) = (cx.node(task), cx.data);
    let ticked =
        |task: usize| if cx.node(task).mark.is_ticked() { &cx.text[cx.task(task).marker] } else { "[x]" };
    let mut edits = mark(
        cx,
        task,
        &if detail.schema { format!("{} —", at.strftime("%Y-%m-%d %H:%M")) } else { ticked(task).into() },
        false,
    );
    let sign = cx.text[node.bullet()].trim_end();
    if sign != "-" && (sign.len() > 1 || detail.ralph_loop.reads_it) {
        edits.push(Edit::replace(Span::new(node.bullet().start, node.bullet().start + sign.len()), "-"));
    }
    edits.extend(remove_own_note(cx, task).filter(|_| detail.schema));
    if one_line {
        edits.push(Edit::delete(Span::new(node.wrapped_text().end, node.span().end)));
        return edits;
    }
    // A dropped sub-item keeps its `[-]`, or it would read as done.
    for subtask in cx
        .plan
        .subtasks(task)
        .filter(|&subtask| cx.task(subtask).state != State::Skipped && !item::of(cx, subtask).is_repeat)
    {
        edits.extend(mark(cx, subtask, if detail.schema { "" } else { ticked(subtask) }, false));
    }
    edits
}

/// Whether only the details of these items show that the file follows the schema.
pub fn loses_style(cx: &TrackerCx, leaving: &[usize]) -> bool {
    let leaves = |index: usize| {
        cx.plan
            .ancestry(cx.plan.task_at(cx.doc.nodes()[index].span().start, cx.text))
            .any(|task| leaving.contains(&task))
    };
    cx.data.schema
        && !has_schema_heading(cx.doc)
        && (0..cx.doc.nodes().len()).filter(|&index| has_both_reasons(cx.doc, index)).all(leaves)
}
