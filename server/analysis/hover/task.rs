//! What a hover says about one task: its state, and then what it waits for or who has it.

use super::text::{Paragraph, Passage};
use crate::analysis::maybe_done::MaybeDone;
use crate::analysis::overview::Overview;
use crate::model::{Cx, Hold, Holder, Standing, TaskIndex, item_state};
use crate::text::words::{counted, excerpt};

/// `task` is one of the editor's buffer, which may lag behind the file.
pub fn about_latest(overview: &Overview, task: TaskIndex) -> Passage {
    let buffer = &overview.buffer;
    let mut passage = match buffer.latest_task(task) {
        Some(latest) => about(overview, latest),
        None => vec![Paragraph::new(excerpt(&buffer.title(task)), "")],
    };
    if let Some(change) = buffer.change_on_disk(task) {
        passage.push(Paragraph::bare(format!(
            "On disk it is {}; the editor does not show that yet",
            change.words()
        )));
    }
    passage
}

pub fn about(overview: &Overview, index: TaskIndex) -> Passage {
    let cx = &overview.cx;
    let (task, holder) = (cx.task(index), cx.last_holder(index));
    let mut state = format!("· {}", state(cx, index, holder.as_ref()));
    if task.criteria > 0 {
        state += &format!(", {} of {} criteria ticked", task.criteria - task.open_criteria, task.criteria);
    }
    let mut passage = vec![Paragraph::new(overview.label(index), state)];
    if let Some(note) = item_state::note(cx, index) {
        passage.push(Paragraph::new("Reason:", excerpt(&note)));
    }
    passage.extend(holder.as_ref().map(|holder| Paragraph::bare(about_holder(cx, holder))));
    let is_settled = task.state.is_finished() || holder.as_ref().is_some_and(Holder::is_settled);
    if !is_settled {
        passage.extend(about_order(overview, index));
    }
    if let Some(mark) = MaybeDone::of(cx, index) {
        passage.push(Paragraph::new("Maybe done", format!("in {}", mark.source())));
    }
    passage.extend(cx.behaviour.describe(cx, index).into_iter().map(Paragraph::bare));
    passage
}

/// A task that is finished on a branch, or was left, is held without being in progress.
fn state(cx: &Cx, task: TaskIndex, holder: Option<&Holder>) -> &'static str {
    match holder {
        Some(holder) if holder.has_finished() => "waiting to be merged",
        Some(holder) if holder.has_lapsed(cx) && !cx.is_blocked(task) => "left unfinished",
        _ => cx.state(task).name(),
    }
}

fn about_holder(cx: &Cx, holder: &Holder) -> String {
    let words = holder.describe(cx);
    match (&holder.hold, holder.time_left(cx)) {
        (Hold::Words(_), _) => format!("It is {words}, which counts as a claim until somebody releases it"),
        _ if holder.has_lapsed(cx) => format!("It was {words}, and that claim has lapsed"),
        (_, Some(left)) => format!("It is {words} ({left} left)"),
        (_, None) => format!("It is {words}"),
    }
}

/// Whether an unfinished task can start, or what is in its way.
fn about_order(overview: &Overview, task: TaskIndex) -> Passage {
    let (cx, schedule) = (&overview.cx, &overview.schedule);
    let mut passage = Vec::new();
    // The lines above give a task's own state and its reason.
    if cx.written_state(task) == cx.task(task).state
        && !cx.is_blocked(task)
        && let Some(words) = schedule.why_set_aside(task)
    {
        passage.push(Paragraph::bare(format!("It is {words}")));
    }
    if let Some(names) = schedule.awaited_names(task) {
        passage.push(Paragraph::new("Waits for", names));
    }
    let ahead = schedule.startable().iter().position(|&other| other == task);
    let sentence = match (schedule.standing(task), ahead) {
        (Standing::MovedPast, _) => "No task waits for this one, because later tasks are done already".into(),
        (Standing::ReadyToTick, _) => "Its sub-tasks are all finished, so it can be ticked".into(),
        (Standing::Taken(outer), _) if outer != task => match cx.holder(outer) {
            Some(holder) => {
                format!("It is part of {}, which is {}", cx.short_name(outer), holder.describe(cx))
            }
            None => return passage,
        },
        (Standing::Ready, Some(0)) => "It is the next task to start".into(),
        (Standing::Ready, Some(ahead)) => {
            format!("It can start, with {} ahead of it", counted(ahead, "task"))
        }
        _ => return passage,
    };
    passage.push(Paragraph::bare(sentence));
    passage
}
