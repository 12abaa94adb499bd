//! Byte spans, lines, positions and edits. Nothing above this folder counts columns.

mod edit;
mod lines;
mod position;
mod span;
pub mod words;

pub use edit::{Edit, apply, coalesce};
pub use lines::{BOM, Line, line_at, line_ending, lines, lines_in};
pub use position::{Encoding, Position, Text};
pub use span::{Span, SpanOf};
