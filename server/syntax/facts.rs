//! What single nodes say. After an edit only the nodes that were parsed again are asked again.

use std::marker::PhantomData;
use std::ops::Range;

use super::derived::{Derived, Untouched};
use super::{Document, Node, NodeIndex};

/// Something that is read from a node, and depends on nothing outside the node's top-level block.
/// The node may move, so a place in the text is kept as a [`RelativeSpan`](super::RelativeSpan).
pub trait NodeFact: Send + Sync + Sized + 'static {
    /// `node` is the one at `index`.
    fn of(doc: &Document, index: NodeIndex, node: &Node) -> Option<Self>;
}

/// A [`NodeFact`] that is only a yes or a no. `text` is the whole document.
pub trait NodeTest: Send + Sync + 'static {
    fn holds(text: &str, node: &Node) -> bool;
}

pub(super) struct Passes<T>(PhantomData<T>);

impl<T: NodeTest> NodeFact for Passes<T> {
    fn of(doc: &Document, _: NodeIndex, node: &Node) -> Option<Self> {
        if T::holds(doc.as_str(), node) { Some(Self(PhantomData)) } else { None }
    }
}

/// The nodes that have a fact of one type, in order, and those facts.
pub struct NodeFacts<T> {
    pub(super) nodes: Vec<NodeIndex>,
    facts: Vec<T>,
    /// The length of the outline that they were read from.
    node_count: usize,
}

impl<T: NodeFact> NodeFacts<T> {
    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    pub fn cursor(&self) -> FactCursor<'_, T> {
        FactCursor { all: self, next: 0 }
    }

    fn read(doc: &Document, positions: Range<usize>) -> Self {
        let outline = doc.outline().nodes();
        let mut read = Self { nodes: Vec::new(), facts: Vec::new(), node_count: outline.len() };
        for position in positions {
            if let Some(fact) = T::of(doc, position.into(), &outline[position]) {
                read.nodes.push(position.into());
                read.facts.push(fact);
            }
        }
        read
    }

    fn count_before(&self, position: usize) -> usize {
        self.nodes.partition_point(|&node| usize::from(node) < position)
    }
}

impl<T: NodeFact> Derived for NodeFacts<T> {
    fn derive(doc: &Document) -> Self {
        Self::read(doc, 0..doc.nodes().len())
    }

    fn update(&mut self, doc: &Document, untouched: Untouched) {
        let old = untouched.nodes.middle(self.node_count);
        let new = untouched.nodes.middle(doc.nodes().len());
        let outdated = self.count_before(old.start)..self.count_before(old.end);
        for node in &mut self.nodes[outdated.end..] {
            *node = NodeIndex::from(new.end + (usize::from(*node) - old.end));
        }
        let read = Self::read(doc, new);
        self.nodes.splice(outdated.clone(), read.nodes);
        self.facts.splice(outdated, read.facts);
        self.node_count = read.node_count;
    }
}

/// Finds facts without a search, for a caller that goes down the document.
pub struct FactCursor<'a, T> {
    all: &'a NodeFacts<T>,
    next: usize,
}

impl<'a, T> FactCursor<'a, T> {
    /// `None` also for a node above one that was asked about before.
    pub fn advance_to(&mut self, node: NodeIndex) -> Option<&'a T> {
        while *self.all.nodes.get(self.next)? < node {
            self.next += 1;
        }
        if self.all.nodes[self.next] == node { Some(&self.all.facts[self.next]) } else { None }
    }
}
