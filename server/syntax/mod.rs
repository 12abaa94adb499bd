//! Text to outline: headings, list items with their markers and fields, fences and table rows.

mod block;
mod derived;
mod document;
mod facts;
mod grammar;
pub mod inline;
pub mod json;
mod lexer;
mod line_start;
mod mask;
mod node;
mod outline;
mod paths;
mod search;
mod section;
mod skeleton;
mod tickets;
mod window;
pub mod yaml;

pub use derived::Derived;
pub use document::{Document, MAX_BYTES, too_large};
pub use facts::{FactCursor, NodeFact, NodeTest};
pub use lexer::{Mark, bullet, field, marker, task_marker, without_bullet};
pub use line_start::{ConflictMarker, Fence, fence, is_ruler};
pub use node::{Kind, Node, NodeIndex, RelativeSpan};
pub use search::Search;
pub use section::Section;

use crate::text::Span;

/// Why a JSON or YAML text can't be read, and where.
#[derive(Clone, Debug)]
pub struct SyntaxError {
    pub span: Span,
    pub message: String,
}
