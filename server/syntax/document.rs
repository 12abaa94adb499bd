use std::any::Any;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use typed_index_collections::TiSlice;

use super::outline::{MAX_BLOCK_LINES, Outline};
use super::{Kind, Node, NodeIndex};
use crate::text::{Span, Text};

pub const MAX_BYTES: usize = 16 << 20;
pub(super) const MAX_DEPTH: usize = 100;

pub fn too_large() -> String {
    format!("the file is larger than the limit of {} MiB; archive or split it", MAX_BYTES >> 20)
}

/// A text and its outline. The outline is made on first use, so other Markdown is never parsed.
#[derive(Default)]
pub struct Document {
    text: Text,
    outline: OnceLock<Outline>,
    derived: Mutex<Vec<Arc<dyn Any + Send + Sync>>>,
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

    pub fn outline(&self) -> &Outline {
        let oversized = self.as_str().len() > MAX_BYTES;
        self.outline.get_or_init(|| if oversized { Outline::default() } else { Outline::new(self.as_str()) })
    }

    pub fn nodes(&self) -> &TiSlice<NodeIndex, Node> {
        TiSlice::from_ref(self.outline().nodes())
    }

    /// With their levels. Front matter, which Markdown reads as an underlined heading, is left out.
    pub fn headings(&self) -> impl Iterator<Item = (u8, &Node)> {
        let body =
            super::yaml::front_matter(self.as_str()).and_then(Result::ok).map_or(0, |matter| matter.end);
        self.nodes().iter().filter_map(move |node| match node.kind {
            Kind::Heading(level) if node.span().start >= body => Some((level, node)),
            _ => None,
        })
    }

    pub fn edit(&mut self, span: Span, with: &str) {
        let fitted = self.as_str().len() <= MAX_BYTES;
        self.text.replace(span, with);
        self.derived = Mutex::default();
        let fits = fitted && self.as_str().len() <= MAX_BYTES;
        if let Some(mut outline) = self.outline.take().filter(|_| fits) {
            outline.update(self.as_str(), span, with.len());
            self.outline = outline.into();
        }
    }

    /// Replaces the whole text by editing only the part that differs.
    pub fn set_text(&mut self, new: &str) {
        let old = self.as_str();
        let same = |(a, b): &(u8, u8)| a == b;
        let start = old.floor_char_boundary(old.bytes().zip(new.bytes()).take_while(same).count());
        let tail = old[start..].bytes().rev().zip(new[start..].bytes().rev()).take_while(same).count();
        let end = old.ceil_char_boundary(old.len() - tail);
        self.edit(Span::new(start, end), &new[start..new.len() - (old.len() - end)]);
    }

    /// The limit that this document is past, and where.
    pub fn excess(&self) -> Option<(Span, String)> {
        if self.as_str().len() > MAX_BYTES {
            return Some((Span::at(0), too_large()));
        }
        let node = self.derived::<FirstPastLimit>().0.clone()?;
        let message = match node.kind {
            Kind::Unread => {
                format!("one item or code block is longer than the limit of {MAX_BLOCK_LINES} lines")
            }
            _ => format!("lists are nested deeper than the limit of {MAX_DEPTH} levels"),
        };
        Some((node.body(), message))
    }

    /// A value computed once for this text, so that a keystroke in one file re-reads no other.
    pub fn derived<T: Derived>(&self) -> Arc<T> {
        let lock = || self.derived.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = lock().iter().find_map(|value| value.clone().downcast().ok()) {
            return known;
        }
        let value = Arc::new(T::derive(self));
        lock().push(value.clone());
        value
    }
}

/// A value that depends on nothing but a text. A type has one such computation, so the type is its key.
pub trait Derived: Any + Send + Sync {
    fn derive(doc: &Document) -> Self;
}

struct FirstPastLimit(Option<Node>);

impl Derived for FirstPastLimit {
    fn derive(doc: &Document) -> Self {
        let is_too_deep = |node: &Node| node.is_item() && usize::from(node.depth) >= MAX_DEPTH;
        Self(doc.nodes().iter().find(|node| node.kind == Kind::Unread || is_too_deep(node)).cloned())
    }
}

impl Clone for Document {
    fn clone(&self) -> Self {
        Self { text: self.text.clone(), outline: self.outline.clone(), derived: Mutex::default() }
    }
}
