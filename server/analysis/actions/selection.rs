//! One edit for several selected tasks.

use crate::analysis::operation;
use crate::model::{Action, ActionId, Cx, Outcome, Subject, TaskIndex, VerbKind, edits};
use crate::text::words::counted;
use crate::text::{Edit, Span, apply, diff};

/// The plan is read again after each.
pub const MOST_TASKS: usize = 100;

/// What can be done to one task.
pub type Lister<'a> = &'a dyn Fn(&Cx, TaskIndex) -> Vec<Action>;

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

/// An action for each edit that any of `tasks` takes. Its own edits are left to [`combine`].
pub fn actions(cx: &Cx, tasks: &[TaskIndex], list: Lister) -> Vec<Action> {
    let mut groups: Vec<Vec<Action>> = Vec::new();
    for &task in tasks.iter().filter(|&&task| !cx.is_outdated(task)) {
        for action in list(cx, task) {
            if action.task != Some(task) {
                continue;
            }
            match groups.iter_mut().find(|group| is_same_edit(&group[0], &action)) {
                Some(group) if is_covered(cx, group, task) => {}
                Some(group) => group.push(action),
                None => groups.push(vec![action]),
            }
        }
    }
    groups.into_iter().map(|parts| for_all(cx, parts, tasks.len())).collect()
}

fn is_same_edit(one: &Action, other: &Action) -> bool {
    one.id == other.id && one.argument == other.argument
}

/// A claim, a rank or a move of a task goes for its parts too.
fn is_covered(cx: &Cx, group: &[Action], task: TaskIndex) -> bool {
    let last = &group[group.len() - 1];
    let covers_parts = matches!(
        last.id,
        ActionId::Move | ActionId::TakeOver | ActionId::Verb(VerbKind::Claim | VerbKind::Priority)
    );
    last.task == Some(task)
        || (covers_parts && cx.plan.ancestry(Some(task)).any(|above| last.task == Some(above)))
}

fn for_all(cx: &Cx, parts: Vec<Action>, selected: usize) -> Action {
    let first = &parts[0];
    let has_one_title = parts.iter().all(|part| part.title == first.title);
    let has_open_parts = |part: &Action| part.task.is_some_and(|task| edits::open_parts(cx, task).is_some());
    let what = match first.id {
        ActionId::Verb(VerbKind::Done) if parts.iter().any(has_open_parts) => "Mark done, ticking all parts",
        ActionId::Verb(VerbKind::Reopen) if !has_one_title => "Reopen",
        ActionId::Verb(VerbKind::Claim) if !has_one_title => "Claim",
        ActionId::TakeOver if !has_one_title => "Take over",
        _ => &first.title,
    };
    let mut count = counted(selected, "task");
    if parts.len() < selected {
        count = format!("{} of {count}", parts.len());
    }
    let action = Action::new(format!("{what} ({count})"), Vec::new()).with_id(first.id);
    Action { argument: first.argument.clone(), parts, ..action }
}

/// What the user should know of the parts together, as far as it shows before they are combined.
pub fn caution(cx: &Cx, parts: &[Action]) -> Option<String> {
    for part in parts {
        if let (Some(task), ActionId::Verb(verb @ VerbKind::Done)) = (part.task, part.id)
            && let Some(caution) = cx.holder_caution(task, verb)
        {
            return Some(caution);
        }
    }
    let mut together: Vec<Edit> = Vec::new();
    for part in parts {
        // A parent's edits hold those of its parts.
        let is_held = |edit: &Edit| !edit.span.is_empty() && together.contains(edit);
        if !part.edits.iter().any(is_held) {
            together.extend(part.edits.iter().cloned());
        }
    }
    operation::approve(cx, None, together).ok()?.caution
}

/// Makes the edits one after another, since each may change a counter or a place that the next one needs.
pub fn combine(cx: &Cx, parts: &[Action], list: Lister) -> Outcome {
    let files = cx.facts.files;
    let mut subject = Subject::new(cx.place.clone(), cx.viewed.clone(), files);
    let tasks = parts.iter().filter_map(|part| part.task);
    let mut titles: Vec<usize> = tasks.rev().map(|task| cx.task(task).title.start).collect();
    while let Some(title) = titles.pop() {
        let now = subject.cx(cx.facts);
        let Some(task) = now.plan.task_at(title, now.text) else { continue };
        let is_wanted = |action: &Action| action.task == Some(task) && is_same_edit(action, &parts[0]);
        let Some(action) = list(&now, task).into_iter().find(is_wanted) else { continue };
        let edits = operation::approve(&now, Some(task), action.edits)?.edits;
        titles = titles.into_iter().filter_map(|offset| offset_after(offset, &edits)).collect();
        subject = subject.with_text(apply(now.text, edits), files);
    }
    Ok(diff::difference(cx.text, subject.viewed.doc.as_str()))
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
    let mut ticks = Vec::new();
    for criterion in edits::open_criteria(cx, task) {
        // With its title the task itself is meant.
        if lines.touches(criterion.marker().start) && !lines.touches(cx.task(task).title.start) {
            ticks.push(edits::replace_marker(cx.text, criterion.marker(), edits::ticked_box(cx)));
        }
    }
    if ticks.len() < 2 {
        return None;
    }
    let action = Action::new(format!("Tick {} criteria", ticks.len()), ticks).with_id(ActionId::Criterion);
    Some(Action { task: Some(task), ..action })
}
