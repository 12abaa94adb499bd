//! A fence that holds another of the same length. Markdown ends it with the inner one, and takes the line that
//! was meant to close it for the start of a new fence.

use super::{Hidden, Hider, boxes_in_block};
use crate::syntax::{self, Document, Fence, Kind, Mark, Node, NodeTest};
use crate::text::{Span, SpanOf, lines, lines_in};

/// Puts the blame for what such a fence hides on its own first line.
pub fn scan(doc: &Document, hidden: &mut Vec<Hidden>) {
    if doc.nodes_where::<HoldsOpener>().next().is_none() {
        return;
    }
    let Some(meant) = fences_as_meant(doc.as_str()) else { return };
    let outer: Vec<&MeantFence> = meant.iter().filter(|fence| fence.holds_another).collect();
    let Some(first) = outer.first() else { return };
    hidden.retain(|found| found.by != Hider::Fence || found.opener.end <= first.opener.start);
    let swallowed = swallowed_boxes(doc, &meant);
    for (position, fence) in outer.iter().enumerate() {
        let next_start = outer.get(position + 1).map_or(doc.as_str().len(), |next| next.opener.start);
        let first_from = |offset| swallowed.partition_point(|(_, marker)| marker.start < offset);
        let boxes = &swallowed[first_from(fence.opener.start)..first_from(next_start)];
        let inside = doc.outline().within(fence.opener.to(fence.closer));
        let exposed = inside.iter().find(|node| node.is_item() && matches!(node.mark, Mark::Box(_)));
        let Some(first) = boxes.first().map(|&(_, marker)| marker).or(exposed.map(Node::marker)) else {
            continue;
        };
        hidden.push(Hidden {
            by: Hider::InnerFence { closer: fence.closer },
            opener: fence.opener,
            first,
            boxes: boxes.len(),
            open: boxes.iter().filter(|(mark, _)| !mark.is_ticked()).count(),
            advice: "",
        });
    }
}

struct HoldsOpener;

impl NodeTest for HoldsOpener {
    fn holds(text: &str, node: &Node) -> bool {
        if !matches!(node.kind, Kind::Fence { .. }) {
            return false;
        }
        let mut fences = lines_in(text, node.span()).filter_map(|line| fence_on(line.text));
        let Some(opener) = fences.next() else { return false };
        fences.any(|inner| inner.run.starts_with(opener.run) && !inner.info.is_empty())
    }
}

fn fence_on(line: &str) -> Option<Fence<'_>> {
    syntax::fence(syntax::without_bullet(line.trim()))
}

/// A fence that lies in no other, as its writer saw it.
struct MeantFence {
    /// The backticks or tildes of its first line, and those of its last.
    opener: Span,
    closer: Span,
    holds_another: bool,
}

/// Pairs the fences as brackets. `None` where one is left over, since then a closing line is simply missing.
fn fences_as_meant(text: &str) -> Option<Vec<MeantFence>> {
    let mut meant = Vec::new();
    let mut open: Vec<&str> = Vec::new();
    let mut holds_another = false;
    for fence in lines(text).filter_map(|line| fence_on(line.text)) {
        if open.last().is_some_and(|run| !fence.run.starts_with(run)) {
            continue;
        }
        if open.is_empty() || !fence.info.is_empty() {
            holds_another = !open.is_empty();
            open.push(fence.run);
        } else if let Some(opener) = open.pop()
            && open.is_empty()
        {
            let (opener, closer) = (text.span_of(opener), text.span_of(fence.run));
            meant.push(MeantFence { opener, closer, holds_another });
        }
    }
    if open.is_empty() { Some(meant) } else { None }
}

/// The boxes that Markdown has in a fence, and the writer in none.
fn swallowed_boxes(doc: &Document, meant: &[MeantFence]) -> Vec<(Mark, Span)> {
    let mut boxes = Vec::new();
    for node in doc.nodes().iter().filter(|node| matches!(node.kind, Kind::Fence { .. })) {
        boxes.append(&mut boxes_in_block(doc.as_str(), node));
    }
    boxes.retain(|(_, marker)| {
        let next = meant.partition_point(|fence| fence.closer.start < marker.start);
        meant.get(next).is_none_or(|fence| marker.start < fence.opener.start)
    });
    boxes
}
