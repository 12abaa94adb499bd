//! The digest of each task's first line, which is kept through edits of other tasks.

use std::sync::OnceLock;

use typed_index_collections::TiVec;

use super::{Cx, TaskIndex};
use crate::identity::Digest;
use crate::syntax::{Document, Mark, Node, NodeFact, NodeIndex, RelativeSpan};
use crate::text::Span;

pub fn of(cx: &Cx) -> TiVec<TaskIndex, Digest> {
    let kept = cx.doc.facts::<KeptDigest>();
    let mut kept = kept.cursor();
    let mut digests = TiVec::with_capacity(cx.plan.tasks.len());
    for task in &cx.plan.tasks {
        let known =
            task.node.and_then(|node| kept.advance_to(node)?.get(cx.text, &cx.doc.nodes()[node], task.title));
        digests.push(known.unwrap_or_else(|| Digest::of(&cx.text[task.title])));
    }
    digests
}

/// Only a dialect knows which part of an item is its title, so the first part that is asked for is kept.
struct KeptDigest(OnceLock<(RelativeSpan, Digest)>);

impl NodeFact for KeptDigest {
    fn of(_: &Document, _: NodeIndex, node: &Node) -> Option<Self> {
        if node.mark == Mark::None { None } else { Some(Self(OnceLock::new())) }
    }
}

impl KeptDigest {
    /// `None` for a title that is another part of the node than the one that is kept, or none at all.
    fn get(&self, text: &str, node: &Node, title: Span) -> Option<Digest> {
        if title.start < node.span().start || title.end > node.span().end {
            return None;
        }
        let &(part, digest) = self.0.get_or_init(|| (node.relative(title), Digest::of(&text[title])));
        if node.locate(part) == title { Some(digest) } else { None }
    }
}
