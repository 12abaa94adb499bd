//! The `(none)` of an empty section.

use crate::dialects::tracker::TrackerCx;
use crate::dialects::tracker::section::{self, Purpose};
use crate::model::{GroupIndex, TaskIndex};
use crate::syntax::{Kind, Mark, Node};
use crate::text::{Edit, Span, line_ending};

pub const PLACEHOLDER: &str = "(none)";

pub fn is_placeholder(cx: &TrackerCx, node: &Node) -> bool {
    let content = cx.text[Span::new(node.body().start, node.span().end)].trim_end();
    node.depth == 0
        && matches!(node.kind, Kind::Prose | Kind::Item)
        && node.mark == Mark::None
        && content.trim_matches(['*', '_', '.']).eq_ignore_ascii_case(PLACEHOLDER)
}

/// The placeholder for a Progress that loses all its items and gets none. `taken` is sorted.
pub fn for_emptied_progress(cx: &TrackerCx, taken: &[TaskIndex], filled: &[GroupIndex]) -> Option<Edit> {
    let progress = section::find(cx, Purpose::Progress)?;
    if !cx.data.schema || filled.contains(&progress) {
        return None;
    }
    let mut first_item = None;
    for node in cx.doc.outline().within(section::extent(cx, progress)) {
        if node.depth > 0 || !(node.is_item() || is_placeholder(cx, node)) {
            continue;
        }
        let task = cx.plan.task_at(node.span().start, cx.text)?;
        if taken.binary_search(&task).is_err() {
            return None;
        }
        first_item = first_item.or(Some(node.span()));
    }
    let first_item = first_item?;
    let ending = line_ending(cx.text);
    let above = cx.doc.outline().within(Span::new(0, first_item.start)).last();
    let would_join_above = above
        .is_some_and(|above| above.span().end == first_item.start && !matches!(above.kind, Kind::Heading(_)));
    let gap = if would_join_above { ending } else { "" };
    Some(Edit::insert(first_item.end, format!("{gap}{PLACEHOLDER}{ending}")))
}
