//! The outline of a whole document, kept current by parsing a window around each edit.
//!
//! Handing tree-sitter the old tree does not help with this grammar: it re-reads everything below
//! the edit, and the tree of a long plan takes hundreds of megabytes. So no tree is kept.

use super::derived::Ends;
use super::node::{Kind, Node, NodeIndex};
use super::window::{self, Window};
use crate::text::{ListIndex, Span, line_at};

/// Windows are measured in rows of the mask.
const FIRST_EDIT_WINDOW: usize = 24;
const OPENING_WINDOW: usize = 1024;
/// How much wider the next try is, where one block fills a whole window.
const WIDENING: usize = 4;
/// Bounds the memory of one tree.
pub const MAX_BLOCK_LINES: usize = 100_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outline {
    nodes: Vec<Node>,
}

impl Outline {
    pub fn new(source: &str) -> Self {
        Self { nodes: parse_until(source, 0, OPENING_WINDOW, |_| None).nodes }
    }

    /// `source` is the text after `replaced` gave way to `inserted` bytes. Returns the nodes that were kept.
    pub(super) fn update(&mut self, source: &str, replaced: Span, inserted: usize) -> Ends {
        let new_end = replaced.start + inserted;
        // An edit in a block's first line can join it to the block above.
        // The first line starts behind a BOM, which may be what was inserted.
        let edited_line = line_at(source, replaced.start).start.min(replaced.start);
        let above = &self.nodes[..self.count_before(edited_line)];
        let first = above.iter().rposition(|node| node.is_boundary);
        let start = first.map_or(0, |first| self.nodes[first].span().start);

        let parsed = parse_until(source, start, FIRST_EDIT_WINDOW, |offset| {
            if offset <= new_end {
                return None;
            }
            self.boundary_at(replaced.end + (offset - new_end))
        });
        let first_kept = parsed.rejoins_at.unwrap_or(self.nodes.len());
        for node in &mut self.nodes[first_kept..] {
            node.move_to(new_end + (node.span().start - replaced.end));
        }
        let outdated = first.unwrap_or(0)..first_kept;
        let kept = Ends::around(outdated.clone(), self.nodes.len());
        self.nodes.splice(outdated, parsed.nodes);
        kept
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

    /// The position of the boundary that starts at `offset`.
    fn boundary_at(&self, offset: usize) -> Option<usize> {
        let position = self.count_before(offset);
        let node = self.nodes.get(position)?;
        if node.is_boundary && node.span().start == offset { Some(position) } else { None }
    }

    fn count_before(&self, offset: usize) -> usize {
        self.nodes.partition_point(|node| node.span().start < offset)
    }

    /// Whether `offset` lies in a fence or a comment, where nothing counts.
    pub fn is_verbatim(&self, offset: usize) -> bool {
        let Some(node) = self.nodes[..self.count_before(offset + 1)].last() else { return false };
        node.kind.is_verbatim() && node.span().contains(offset)
    }
}

struct Parsed {
    nodes: Vec<Node>,
    /// The position of the old node that follows them, unless they reach the end of the text.
    rejoins_at: Option<usize>,
}

/// Parses window after window from `start`, until a boundary starts at an offset where `old_boundary` has one.
fn parse_until(
    source: &str,
    mut start: usize,
    mut rows: usize,
    old_boundary: impl Fn(usize) -> Option<usize>,
) -> Parsed {
    let mut done = Vec::new();
    loop {
        let Window { mut nodes, reaches_end } = window::parse(source, start, rows);
        for (position, node) in nodes.iter().enumerate() {
            if node.is_boundary
                && let Some(old) = old_boundary(node.span().start)
            {
                done.extend_from_slice(&nodes[..position]);
                return Parsed { nodes: done, rejoins_at: Some(old) };
            }
        }
        if reaches_end {
            done.append(&mut nodes);
            break;
        }
        // The last block may go on below the window, so the next window starts with it.
        if let Some(last) = nodes.iter().rposition(|node| node.is_boundary && node.span().start > start) {
            done.extend_from_slice(&nodes[..last]);
            start = nodes[last].span().start;
            rows = (rows * 2).min(OPENING_WINDOW);
        } else if rows < MAX_BLOCK_LINES {
            rows = (rows * WIDENING).min(MAX_BLOCK_LINES);
        } else {
            let rest = Span::new(start, source.len());
            done.push(Node::new(source, Kind::Unread, rest, &source[start..start]));
            break;
        }
    }
    Parsed { nodes: done, rejoins_at: None }
}
