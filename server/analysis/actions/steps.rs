//! "Mark Done" with the cursor on a step or a criterion, which means that box and not its task.

use super::selected_lines;
use crate::model::{Action, ActionId, Cx, TaskIndex, edits};
use crate::syntax::Node;
use crate::text::Span;
use crate::text::words::quoted;

/// The boxes of `task` that the selections are on. It is empty unless each of them starts on one.
pub fn selected<'a>(cx: &Cx<'a>, task: TaskIndex, selections: &[Span]) -> Vec<&'a Node> {
    let boxes = edits::own_criteria(cx, task);
    let mut steps = Vec::new();
    for &selection in selections {
        let lines = selected_lines(cx.text, selection);
        let starts_in = |node: &&&Node| {
            let own = node.span().to(node.wrapped_text());
            let end = own.start + cx.text[own].trim_end().len();
            cx.line(own.start) <= cx.line(lines.start) && lines.start <= end
        };
        let Some(first) = boxes.iter().rfind(starts_in) else { return Vec::new() };
        steps.push(*first);
        steps.extend(boxes.iter().filter(|node| lines.touches(node.marker().start)));
    }
    steps.sort_by_key(|node| node.span());
    steps.dedup_by_key(|node| node.span());
    steps
}

/// Ticks those of `steps` that are open.
pub fn action(cx: &Cx, task: TaskIndex, steps: &[&Node]) -> Result<Action, String> {
    let mut open: Vec<&Node> = edits::open_criteria(cx, task).collect();
    let all_open = open.len();
    open.retain(|node| steps.iter().any(|step| step.span() == node.span()));
    // A heading with no sign of its own is done with its last box, which also ends a claim on it.
    let has_only_boxes = cx.task(task).heading.as_ref().is_some_and(|heading| heading.signs.is_empty());
    let words = |node: &Node| quoted(&cx.text[node.wrapped_text()]);
    match open[..] {
        [] => Err(format!("{} is not open; to finish the task, go to its first line", words(steps[0]))),
        _ if has_only_boxes && open.len() == all_open => Ok(edits::done_action(cx, task)),
        [only] => Ok(edits::tick_action(cx, &format!("Tick {}", words(only)), task, only)),
        _ => Ok(tick_several(cx, task, &open)),
    }
}

pub fn tick_several(cx: &Cx, task: TaskIndex, criteria: &[&Node]) -> Action {
    let tick = |node: &&Node| edits::replace_marker(cx.text, node.marker(), edits::ticked_box(cx));
    let action =
        Action::new(format!("Tick {} criteria", criteria.len()), criteria.iter().map(tick).collect());
    Action { task: Some(task), ..action.with_id(ActionId::Criterion) }
}

/// Below a step, as in its code, the cursor may mean that step or the whole task.
pub fn question(cx: &Cx, task: TaskIndex, lines: Span) -> Option<String> {
    let first = edits::own_criteria(cx, task).into_iter().next()?;
    if lines.start < first.span().start {
        return None;
    }
    Some(format!("finishes all of {}, ticking {}", cx.name(task), edits::open_parts(cx, task)?))
}
