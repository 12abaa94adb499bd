//! One edit for several selected tasks.

use super::{Offer, steps};
use crate::analysis::operation::{self, Decider, Decision};
use crate::model::{Action, ActionId, Cx, Subject, TaskIndex, VerbKind, edits};
use crate::text::words::{counted, listed};
use crate::text::{Edit, Span, apply, diff};

/// The plan is read again after the edit of each task.
pub const MOST_TASKS: usize = 100;

/// The task in which `lines` begin, and those that begin within them.
pub fn tasks(cx: &Cx, lines: Span) -> Vec<TaskIndex> {
    let mut tasks = Vec::new();
    for (index, task) in cx.plan.tasks.iter_enumerated() {
        if task.span.start > lines.end {
            break;
        }
        if task.span.start >= lines.start {
            tasks.push(index);
        }
    }
    let begins_with_task = tasks.first().is_some_and(|&first| is_on_first_line(cx, first, lines));
    if !begins_with_task
        && let Some(around) = cx.plan.task_at(lines.start, cx.text)
        && (tasks.is_empty() || !is_blank_from(cx, lines.start, around))
    {
        tasks.insert(0, around);
    }
    tasks
}

fn is_on_first_line(cx: &Cx, task: TaskIndex, lines: Span) -> bool {
    cx.line_of(task) == cx.line(lines.start)
}

/// The blank lines behind a task do not select it.
fn is_blank_from(cx: &Cx, offset: usize, task: TaskIndex) -> bool {
    cx.text[offset..cx.task(task).span.end].trim().is_empty()
}

/// Joins the offers for single tasks that are of one kind. The edits are left to [`combine`].
pub fn join(cx: &Cx, offers: Vec<Offer>, selected: usize) -> Vec<Offer> {
    let mut groups: Vec<Vec<Offer>> = Vec::new();
    for offer in offers {
        let Some(task) = offer.action.task else { continue };
        if !offer.decision.is_change() {
            continue;
        }
        match groups.iter_mut().find(|group| is_same_kind(&group[0].action, &offer.action)) {
            Some(group) if is_covered(cx, &group[group.len() - 1].action, task) => {}
            Some(group) => group.push(offer),
            None => groups.push(vec![offer]),
        }
    }
    groups.into_iter().map(|parts| for_all(cx, parts, selected)).collect()
}

fn is_same_kind(one: &Action, other: &Action) -> bool {
    one.id == other.id && one.argument == other.argument
}

/// A claim, a rank or a move of a task goes for its parts too.
fn is_covered(cx: &Cx, last: &Action, task: TaskIndex) -> bool {
    let covers_parts = matches!(
        last.id,
        ActionId::Move | ActionId::TakeOver | ActionId::Verb(VerbKind::Claim | VerbKind::Priority)
    );
    last.task == Some(task)
        || (covers_parts && cx.plan.ancestry(Some(task)).any(|above| last.task == Some(above)))
}

fn for_all(cx: &Cx, parts: Vec<Offer>, selected: usize) -> Offer {
    let first = &parts[0].action;
    let has_one_title = parts.iter().all(|part| part.action.title == first.title);
    let ticks_parts =
        |part: &Offer| part.action.task.is_some_and(|task| edits::open_parts(cx, task).is_some());
    let what = match first.id {
        ActionId::Verb(VerbKind::Done) if parts.iter().any(ticks_parts) => "Mark done, ticking all parts",
        ActionId::Verb(VerbKind::Reopen) if !has_one_title => "Reopen",
        ActionId::Verb(VerbKind::Claim) if !has_one_title => "Claim",
        ActionId::TakeOver if !has_one_title => "Take over",
        _ => &first.title,
    };
    let mut count = counted(selected, "task");
    if parts.len() < selected {
        count = format!("{} of {count}", parts.len());
    }
    let action = Action { title: format!("{what} ({count})"), ..first.clone() };
    let own_cautions = parts.iter().filter_map(|part| part.decision.caution.clone());
    let caution = summary(own_cautions.chain(joint_caution(cx, &parts)));
    let question = summary(parts.iter().filter_map(|part| part.decision.question.clone()));
    Offer { parts, ..Offer::new(action, Decision { caution, question, ..Decision::default() }) }
}

/// What the user should know of the parts' edits together, as far as it shows before they are combined.
fn joint_caution(cx: &Cx, parts: &[Offer]) -> Option<String> {
    let mut together: Vec<Edit> = Vec::new();
    for part in parts {
        // A parent's edits hold those of its parts.
        let is_held = |edit: &Edit| !edit.span.is_empty() && together.contains(edit);
        if !part.decision.edits.iter().any(is_held) {
            together.extend(part.decision.edits.iter().cloned());
        }
    }
    operation::approve(cx, None, together).ok()?.caution
}

/// The cautions as one, without repeats.
fn summary(cautions: impl IntoIterator<Item = String>) -> Option<String> {
    let mut distinct: Vec<String> = Vec::new();
    for caution in cautions {
        if !distinct.iter().any(|known| known.contains(&caution)) {
            distinct.push(caution);
        }
    }
    let count = distinct.len();
    if count == 0 { None } else { Some(listed(distinct, count)) }
}

/// Decides the parts one after another, since each may change a counter or a place that the next one needs.
pub fn combine(cx: &Cx, parts: &[Offer]) -> Result<Decision, String> {
    let files = cx.facts.files;
    let mut subject = Subject::new(cx.place.clone(), cx.viewed.clone(), files);
    let mut titles: Vec<Option<usize>> =
        parts.iter().map(|part| Some(cx.task(part.action.task?).title.start)).collect();
    let mut cautions = Vec::new();
    for (position, part) in parts.iter().enumerate() {
        let now = subject.cx(cx.facts);
        let Some(task) = titles[position].and_then(|title| now.plan.task_at(title, now.text)) else {
            continue;
        };
        let action = Action { task: Some(task), ..part.action.clone() };
        let Decision { edits, caution, .. } = Offer::decide(&Decider::new(&now), action, &[])?.decision;
        cautions.extend(caution);
        for title in &mut titles {
            *title = title.and_then(|offset| offset_after(offset, &edits));
        }
        subject = subject.with_text(apply(now.text, edits), files);
    }
    let edits = diff::difference(cx.text, subject.viewed.doc.as_str());
    Ok(Decision { edits, caution: summary(cautions), ..Decision::default() })
}

/// `None` where the edits replace that text.
fn offset_after(offset: usize, edits: &[Edit]) -> Option<usize> {
    let mut moved = offset;
    for edit in edits.iter().filter(|edit| edit.span.start <= offset) {
        if edit.span.end > offset {
            return None;
        }
        moved = moved + edit.text.len() - edit.span.len();
    }
    Some(moved)
}

/// Ticks the open criteria of `task` on `lines`, where they are several.
pub fn tick_criteria(cx: &Cx, task: TaskIndex, lines: Span) -> Option<Action> {
    let mut criteria = Vec::new();
    for criterion in edits::open_criteria(cx, task) {
        // With its title the task itself is meant.
        if lines.touches(criterion.marker().start) && !lines.touches(cx.task(task).title.start) {
            criteria.push(criterion);
        }
    }
    if criteria.len() < 2 || cx.is_outdated(task) {
        return None;
    }
    Some(steps::tick_several(cx, task, &criteria))
}
