//! The outline of a whole document, kept current by parsing a window around each edit.
//!
//! Handing tree-sitter the old tree does not help with this grammar: it re-reads everything below
//! the edit, and the tree of a long plan takes hundreds of megabytes. So no tree is kept.

use super::node::{Kind, Node, NodeIndex};
use super::window;
use crate::text::{ListIndex, Span, line_at};

const FIRST_EDIT_WINDOW: usize = 24;
const OPENING_WINDOW: usize = 1024;
/// Bounds the memory of one tree.
pub const MAX_BLOCK_LINES: usize = 100_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outline {
    nodes: Vec<Node>,
}

impl Outline {
    pub fn new(source: &str) -> Self {
        Self { nodes: parse_until(source, 0, OPENING_WINDOW, |_| None).0 }
    }

    /// `source` is the text after `replaced` gave way to `inserted` bytes.
    pub fn update(&mut self, source: &str, replaced: Span, inserted: usize) {
        let shift = (inserted as u32).wrapping_sub(replaced.len() as u32);
        // An edit in a block's first line can join it to the block above.
        // The first line starts behind a BOM, which may be what was inserted.
        let edited_line = line_at(source, replaced.start).start.min(replaced.start);
        let above = &self.nodes[..self.count_before(edited_line)];
        let first = above.iter().rposition(|node| node.boundary);
        let start = first.map_or(0, |index| self.nodes[index].span().start);

        let (nodes, resumed) = parse_until(source, start, FIRST_EDIT_WINDOW, |node| {
            let old_start = node.start.wrapping_sub(shift) as usize;
            let index =
                (node.span().start > replaced.start + inserted).then(|| self.count_before(old_start))?;
            self.nodes.get(index).filter(|old| old.boundary && old.span().start == old_start).map(|_| index)
        });
        let kept = resumed.unwrap_or(self.nodes.len());
        for node in &mut self.nodes[kept..] {
            node.start = node.start.wrapping_add(shift);
        }
        self.nodes.splice(first.unwrap_or(0)..kept, nodes);
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn descendants(&self, index: NodeIndex) -> &[Node] {
        let index = index.position();
        &self.nodes[index + 1..=index + self.nodes[index].descendant_count()]
    }

    /// The items directly inside the node at `index`.
    pub fn children(&self, index: NodeIndex) -> impl Iterator<Item = &Node> {
        let depth = self.nodes[index.position()].depth.saturating_add(1);
        self.descendants(index).iter().filter(move |node| node.depth == depth && node.is_item())
    }

    /// The nodes that start inside `span`.
    pub fn within(&self, span: Span) -> &[Node] {
        &self.nodes[self.count_before(span.start)..self.count_before(span.end)]
    }

    /// The index of the first node that starts at or after `offset`.
    pub fn first_from(&self, offset: usize) -> NodeIndex {
        NodeIndex::from(self.count_before(offset))
    }

    fn count_before(&self, offset: usize) -> usize {
        self.nodes.partition_point(|node| node.span().start < offset)
    }

    /// Whether `offset` lies in a fence or a comment, where nothing counts.
    pub fn is_verbatim(&self, offset: usize) -> bool {
        self.nodes[..self.count_before(offset + 1)].last().is_some_and(|node| {
            matches!(node.kind, Kind::Fence { .. } | Kind::Comment { .. }) && node.span().contains(offset)
        })
    }
}

/// Parses window after window from `start`, until `resume` knows a boundary from the old outline.
fn parse_until(
    source: &str,
    mut start: usize,
    mut rows: usize,
    resume: impl Fn(&Node) -> Option<usize>,
) -> (Vec<Node>, Option<usize>) {
    let mut done = Vec::new();
    loop {
        let (mut nodes, reached_end) = window::parse(source, start, rows);
        let boundaries = || nodes.iter().enumerate().filter(|(_, node)| node.boundary);
        if let Some((at, old)) = boundaries().find_map(|(at, node)| Some((at, resume(node)?))) {
            done.extend(nodes.drain(..at));
            return (done, Some(old));
        }
        if reached_end {
            done.append(&mut nodes);
            return (done, None);
        }
        // The last block may go on below the window, so the next window starts with it.
        match boundaries().next_back().filter(|(_, node)| node.span().start > start) {
            Some((at, node)) => {
                start = node.span().start;
                done.extend(nodes.drain(..at));
                rows = (rows * 2).min(OPENING_WINDOW);
            }
            None if rows < MAX_BLOCK_LINES => rows = (rows * 4).min(MAX_BLOCK_LINES),
            None => {
                done.push(Node::new(
                    source,
                    Kind::Unread,
                    Span::new(start, source.len()),
                    &source[start..start],
                ));
                return (done, None);
            }
        }
    }
}
