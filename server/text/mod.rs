//! Byte spans, lines, positions and edits. Nothing above this folder counts columns.

pub mod diff;
mod edit;
mod index;
mod lines;
mod position;
mod shift;
mod span;
pub mod words;

pub use edit::{Edit, apply, apply_within, coalesce, first_overlap, inserted_spans};
pub(crate) use index::index_type;
pub use index::{ListIndex, indices};
pub use lines::{
    BOM, Line, columns, has_same_lines, indent_of, line_at, line_ending, lines, lines_in,
    with_uniform_line_ends,
};
pub use position::{Encoding, Position, Text};
pub use shift::Shift;
pub use span::{Span, SpanOf, any_contains};
