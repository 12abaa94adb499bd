//! The boxes below a task, one at a time.

use super::{
    append_children, box_below, child_prefix, field, insert_bullets, insert_lines, replace_marker, ticked_box,
};
use crate::model::{Cx, FieldContent, Outcome, Placement, TaskIndex, Verb};
use crate::syntax::{Mark, Node};
use crate::text::words::{plain, quoted};

const MOST_CANDIDATES: usize = 20;

/// `query` is a line as `:12`, the criterion's text or a piece of it. A sub-task counts as a criterion.
pub fn tick_criterion(cx: &Cx, task: TaskIndex, query: &str) -> Outcome {
    let criterion = find(cx, task, query.trim())?;
    if criterion.mark.is_ticked() {
        return Ok(Vec::new());
    }
    match cx.plan.task_starting_at(criterion.span().start) {
        Some(subtask) => {
            cx.apply(Some(subtask), &Verb::Done { all: false, placement: Placement::Stay, note: None })
        }
        None => Ok(vec![replace_marker(cx.text, criterion.marker(), ticked_box(cx))]),
    }
}

/// Adds an open box behind the task's others, or else under the dialect's field for them.
pub fn add_criterion(cx: &Cx, task: TaskIndex, text: &str) -> Outcome {
    let boxes = boxes_below(cx, task);
    let outermost = boxes.iter().map(|node| node.depth).min();
    if let Some(last) = boxes.iter().rfind(|node| Some(node.depth) == outermost) {
        let lead = cx.text[last.indent().to(last.bullet())].trim_end();
        return Ok(vec![insert_bullets(cx, last.span(), &format!("{lead} [ ] {text}\n"))]);
    }
    if !cx.node(task).is_item() {
        return Ok(vec![insert_lines(cx.text, cx.task(task).span.end, &format!("\n- [ ] {text}\n"))]);
    }
    let mut fields = cx.place.dialect.form.fields.iter();
    let Some(form) = fields.find(|form| form.content == FieldContent::Criterion) else {
        return Ok(vec![append_children(cx, task, &[format!("[ ] {text}")])]);
    };
    if let Some(list) = field(cx, task, &[form.name]) {
        let prefix = child_prefix(cx, cx.doc.outline().first_from(list.span().start));
        return Ok(vec![insert_bullets(cx, list.span(), &format!("{prefix}[ ] {text}\n"))]);
    }
    let criterion = box_below(&child_prefix(cx, cx.node_index(task)), text);
    Ok(vec![append_children(cx, task, &[format!("**{}**:\n{criterion}", form.name)])])
}

/// The boxes below a task that are no tasks, and belong to none of its sub-tasks.
pub fn own_criteria<'a>(cx: &Cx<'a>, task: TaskIndex) -> Vec<&'a Node> {
    let mut boxes = boxes_below(cx, task);
    boxes.retain(|node| cx.plan.task_at(node.span().start, cx.text) == Some(task));
    boxes
}

pub fn boxes_below<'a>(cx: &Cx<'a>, task: TaskIndex) -> Vec<&'a Node> {
    if cx.task(task).node.is_none() {
        return Vec::new();
    }
    let below = cx.doc.outline().within(cx.task(task).span).iter().skip(1);
    below.filter(|node| node.is_item() && matches!(node.mark, Mark::Box(_))).collect()
}

fn find<'a>(cx: &Cx<'a>, task: TaskIndex, query: &str) -> Result<&'a Node, String> {
    let all = boxes_below(cx, task);
    let wanted = plain(query);
    if wanted.is_empty() {
        return Err(format!("the text for {} is empty", cx.advice("--criterion", "the criterion")));
    }
    if all.is_empty() {
        let advice = cx.advice("leave out --criterion", "choose Mark done");
        return Err(format!("{} has no criteria; {advice} to finish it", cx.name(task)));
    }
    let words = |node: &Node| plain(&cx.text[node.wrapped_text()]);
    let mut found = all.clone();
    found.retain(|node| words(node) == wanted || query == format!(":{}", cx.line(node.span().start)));
    if found.is_empty() {
        found = all.iter().copied().filter(|node| words(node).contains(&wanted)).collect();
    }
    if found.iter().any(|node| !node.mark.is_ticked()) {
        found.retain(|node| !node.mark.is_ticked());
    }
    let (name, query) = (cx.name(task), quoted(query));
    match found[..] {
        [only] => Ok(only),
        [] => Err(format!("no criterion of {name} matches {query}; it has:{}", listing(cx, &all))),
        _ => Err(format!("several criteria match {query}; name one by its line:{}", listing(cx, &found))),
    }
}

fn listing(cx: &Cx, criteria: &[&Node]) -> String {
    let mut lines = String::new();
    for node in criteria.iter().take(MOST_CANDIDATES) {
        let text = quoted(&cx.text[node.wrapped_text()]);
        lines += &format!("\n  :{}  {} {text}", cx.line(node.span().start), &cx.text[node.marker()]);
    }
    lines
}
