use std::sync::{Arc, OnceLock};

use typed_index_collections::TiSlice;

use super::derived::{Derived, DerivedValues, Ends, Untouched};
use super::facts::{NodeFact, NodeFacts, NodeTest, Passes};
use super::outline::{MAX_BLOCK_LINES, Outline};
use super::search::{Matches, Search};
use super::{Kind, Node, NodeIndex, yaml};
use crate::text::words::is_any_word;
use crate::text::{Span, Text, diff};

const MAX_MEBIBYTES: usize = 16;
pub const MAX_BYTES: usize = MAX_MEBIBYTES * 1024 * 1024;
pub(super) const MAX_DEPTH: usize = 100;

pub fn too_large() -> String {
    format!("the file is larger than the limit of {MAX_MEBIBYTES} MiB; archive or split it")
}

/// A text and its outline. The outline is made on first use, so other Markdown is never parsed.
#[derive(Default)]
pub struct Document {
    text: Text,
    outline: OnceLock<Outline>,
    derived: DerivedValues,
}

impl Document {
    pub fn new(text: Text) -> Self {
        Self { text, ..Self::default() }
    }

    pub fn from_file(text: impl Into<String>) -> Self {
        Self::new(Text::from_file(text.into()))
    }

    pub fn text(&self) -> &Text {
        &self.text
    }

    pub fn as_str(&self) -> &str {
        self.text.as_str()
    }

    /// The number of the line that holds `offset`, counted from 1 as people do.
    pub fn line(&self, offset: usize) -> usize {
        self.text.line_of(offset) + 1
    }

    pub fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| {
            if self.is_too_large() { Outline::default() } else { Outline::new(self.as_str()) }
        })
    }

    pub fn nodes(&self) -> &TiSlice<NodeIndex, Node> {
        TiSlice::from_ref(self.outline().nodes())
    }

    /// With their levels. Front matter, which Markdown reads as an underlined heading, is left out.
    pub fn headings(&self) -> impl Iterator<Item = (u8, &Node)> {
        let body_start = yaml::end_of_front_matter(self.as_str());
        self.nodes_where::<IsHeading>().filter_map(move |node| match node.kind {
            Kind::Heading(level) if node.span().start >= body_start => Some((level, node)),
            _ => None,
        })
    }

    /// The sub-bullet of `item` that has one of these field names.
    pub fn field(&self, item: NodeIndex, names: &[&str]) -> Option<&Node> {
        let is_wanted = |name: Span| is_any_word(&self.as_str()[name], names);
        self.outline().children(item).find(|child| child.field_name().is_some_and(is_wanted))
    }

    pub fn edit(&mut self, span: Span, with: &str) {
        let was_too_large = self.is_too_large();
        let bytes = Ends::around(span.range(), self.as_str().len());
        self.text.replace(span, with);
        let mut nodes = Ends::default();
        if was_too_large || self.is_too_large() {
            self.outline = OnceLock::new();
        } else if let Some(outline) = self.outline.get_mut() {
            nodes = outline.update(self.text.as_str(), span, with.len());
        }
        self.derived.note_edit(Untouched { bytes, nodes });
    }

    /// Replaces the whole text by editing only the part that differs.
    pub fn set_text(&mut self, new: &str) {
        let (span, inserted) = diff::changed_part(self.as_str(), new);
        self.edit(span, inserted);
    }

    /// The limit that this document is past, and where.
    pub fn excess(&self) -> Option<(Span, String)> {
        if self.is_too_large() {
            return Some((Span::at(0), too_large()));
        }
        let node = self.nodes_where::<IsPastLimit>().next()?;
        let message = match node.kind {
            Kind::Unread => {
                format!(
                    "one list item or code block is longer than the limit of {MAX_BLOCK_LINES} lines; split it"
                )
            }
            _ => format!("lists are nested deeper than the limit of {MAX_DEPTH} levels"),
        };
        Some((node.body(), message))
    }

    pub fn derived<T: Derived>(&self) -> Arc<T> {
        self.derived.get(self)
    }

    pub fn facts<T: NodeFact>(&self) -> Arc<NodeFacts<T>> {
        self.derived()
    }

    /// The nodes that pass a test, without a look at the others.
    pub fn nodes_where<T: NodeTest>(&self) -> impl Iterator<Item = &Node> {
        let facts = self.facts::<Passes<T>>();
        (0..facts.count()).map(move |position| &self.nodes()[facts.nodes[position]])
    }

    pub fn matches<S: Search>(&self) -> Arc<Matches<S>> {
        self.derived()
    }

    fn is_too_large(&self) -> bool {
        self.as_str().len() > MAX_BYTES
    }
}

struct IsHeading;

impl NodeTest for IsHeading {
    fn holds(_: &str, node: &Node) -> bool {
        matches!(node.kind, Kind::Heading(_))
    }
}

struct IsPastLimit;

impl NodeTest for IsPastLimit {
    fn holds(_: &str, node: &Node) -> bool {
        let is_too_deep = node.is_item() && usize::from(node.depth) >= MAX_DEPTH;
        node.kind == Kind::Unread || is_too_deep
    }
}

impl Clone for Document {
    fn clone(&self) -> Self {
        Self { text: self.text.clone(), outline: self.outline.clone(), derived: DerivedValues::default() }
    }
}
