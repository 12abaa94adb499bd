//! The lines that move with an item.

use crate::dialects::tracker::TrackerCx;
use crate::dialects::tracker::edits::add::DRAFT_FIELDS;
use crate::model::{TaskIndex, edits};
use crate::syntax::{Kind, Node};
use crate::text::words::is_any_word;
use crate::text::{ListIndex, Span};

const ITEM_FIELDS: &[&str] =
    &["why", "how", "how to apply", "blocked", "was blocked", "skipped", "was skipped", "period", "last run"];

/// An item's lines, with its ignore comment above and its under-indented details below.
pub fn block(cx: &TrackerCx, task: TaskIndex) -> Span {
    Span::new(start_with_comment(cx, task), end_with_details(cx, task))
}

/// Where another item can follow. A fence at the margin stays with the item above it.
pub fn place_behind(cx: &TrackerCx, task: TaskIndex) -> usize {
    edits::end_behind(cx, cx.node(task), end_with_details(cx, task))
}

fn start_with_comment(cx: &TrackerCx, task: TaskIndex) -> usize {
    let item = cx.node(task);
    let Some(previous) = cx.node_index(task).previous() else { return item.span().start };
    let above = &cx.doc.nodes()[previous];
    let is_own_comment = above.kind == Kind::Comment { closed: true }
        && above.depth == item.depth
        && above.span().end == item.span().start
        && cx.text[above.span()].contains("planls:");
    if is_own_comment { above.span().start } else { item.span().start }
}

/// Markdown makes siblings of details that are not indented far enough. Left behind, they would read as
/// those of the item above.
fn end_with_details(cx: &TrackerCx, task: TaskIndex) -> usize {
    let item = cx.node(task);
    let mut end = item.span().end;
    let mut next = cx.node_index(task).plus(1 + item.descendant_count());
    while let Some(node) = cx.doc.nodes().get(next) {
        let follows_closely = node.span().start >= end && cx.text[end..node.span().start].trim().is_empty();
        if !follows_closely || !is_detail_of(cx, item, node) || holds_task(cx, node) {
            break;
        }
        end = node.span().end;
        next = next.plus(1 + node.descendant_count());
    }
    end
}

fn is_detail_of(cx: &TrackerCx, item: &Node, node: &Node) -> bool {
    if !node.is_item() || node.depth != item.depth {
        return false;
    }
    let name = node.field_name().map_or("", |name| &cx.text[name]);
    let is_field = is_any_word(name, ITEM_FIELDS) || is_any_word(name, &DRAFT_FIELDS);
    // Beside a sub-item, a field is its parent's.
    node.indent().len() > item.indent().len() || (is_field && item.depth == 0)
}

fn holds_task(cx: &TrackerCx, node: &Node) -> bool {
    let next = cx.plan.tasks.partition_point(|task| task.span.start < node.span().start);
    cx.plan.tasks.get(next).is_some_and(|task| node.span().contains(task.span.start))
}
