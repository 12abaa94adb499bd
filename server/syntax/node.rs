use super::lexer::{self, Mark};
use crate::text::{Span, SpanOf, index_type};

/// What Markdown takes for a space.
const SPACES: [char; 2] = [' ', '\t'];

index_type! {
    /// A node's position in its outline.
    NodeIndex
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Heading(u8),
    Item,
    Fence {
        closed: bool,
    },
    Comment {
        closed: bool,
    },
    /// `verbatim` for a closed `<pre>` and its like, whose content is an example.
    Html {
        verbatim: bool,
    },
    Quote,
    /// A top-level paragraph, ruler or indented block.
    Prose,
    TableRow,
    /// One line of a merge conflict's markers.
    Conflict,
    /// The rest of a text in which one block outgrew the parser's window.
    Unread,
}

impl Kind {
    /// Whether the block is a fence or a comment, in which nothing counts.
    pub fn is_verbatim(self) -> bool {
        matches!(self, Kind::Fence { .. } | Kind::Comment { .. })
    }
}

/// One block. Only `start` is absolute, so an edit above it changes one number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    start: u32,
    len: u32,
    indent_end: u32,
    marker: RelativeSpan,
    text: RelativeSpan,
    wrapped_end: u32,
    field_name: RelativeSpan,
    field_value_start: u32,
    /// How many of the following nodes lie inside this one.
    pub(super) descendants: u32,
    pub mark: Mark,
    pub kind: Kind,
    pub depth: u8,
    /// The item has a box that is spelled or spaced so that Markdown shows none.
    pub is_malformed: bool,
    /// The parser's state is fresh here, so a window may start or end at this node.
    pub(super) is_boundary: bool,
}

/// A span, counted from the start of its node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RelativeSpan {
    start: u32,
    end: u32,
}

impl RelativeSpan {
    fn of(span: Span, node_start: usize) -> Self {
        Self { start: (span.start - node_start) as u32, end: (span.end - node_start) as u32 }
    }
}

impl Node {
    /// `first_line` is without its indentation.
    pub(super) fn new(source: &str, kind: Kind, span: Span, first_line: &str) -> Self {
        let text = RelativeSpan::of(source.span_of(first_line), span.start);
        Self {
            start: span.start as u32,
            len: span.len() as u32,
            indent_end: text.start,
            marker: RelativeSpan { start: text.start, end: text.start },
            text,
            wrapped_end: text.end,
            field_name: RelativeSpan::default(),
            field_value_start: 0,
            descendants: 0,
            mark: Mark::None,
            kind,
            depth: 0,
            is_malformed: false,
            is_boundary: false,
        }
    }

    /// Reads the marker and field of `body`, the first line behind its bullet or hashes.
    pub(super) fn with_body(mut self, source: &str, body: &str) -> Self {
        let (mark, marker) = lexer::marker(body).unwrap_or((Mark::None, &body[..0]));
        let text = body[marker.len()..].trim_start();
        self.mark = mark;
        self.marker = self.part(source, marker);
        self.text = self.part(source, text);
        if let Mark::Box(sign) = mark {
            self.is_malformed = self.is_item() && !self.is_proper_box(source, sign);
        }
        if mark == Mark::None
            && let Some((name, value)) = lexer::field(text)
        {
            self.field_name = self.part(source, name);
            self.field_value_start = self.part(source, value).start;
        }
        self
    }

    pub(super) fn wrapped_to(self, end: usize) -> Self {
        Self { wrapped_end: end as u32 - self.start, ..self }
    }

    pub(super) fn move_to(&mut self, start: usize) {
        self.start = start as u32;
    }

    fn part(&self, source: &str, slice: &str) -> RelativeSpan {
        self.relative(source.span_of(slice))
    }

    /// Whether the box holds just its sign, and has plain spaces on both sides.
    fn is_proper_box(&self, source: &str, sign: char) -> bool {
        let marker = self.marker();
        let before = &source[self.span().start..marker.start];
        let gap = &source[marker.end..self.text().start];
        let is_spaced_before = before.is_ascii() && before.ends_with(SPACES);
        let is_spaced_after = !gap.is_empty() && gap.trim_start_matches(SPACES).is_empty();
        source[marker].chars().eq(['[', sign, ']'])
            && is_spaced_before
            && (is_spaced_after || self.text().is_empty() || self.is_starred(source))
    }

    /// Whether a star stands right behind the box, as in `[ ]*`.
    pub fn is_starred(&self, source: &str) -> bool {
        let behind = source[self.marker().end..self.text().end].trim_start_matches('\\');
        behind.strip_prefix('*').is_some_and(|title| title.starts_with(char::is_whitespace))
    }

    /// Whole lines, from the indentation to the end of the last one that is not blank.
    pub fn span(&self) -> Span {
        self.absolute(0, self.len)
    }

    pub fn indent(&self) -> Span {
        self.absolute(0, self.indent_end)
    }

    /// An item's bullet with the space behind it.
    pub fn bullet(&self) -> Span {
        self.absolute(self.indent_end, self.marker.start)
    }

    /// Empty, at the start of the text, where there is no marker.
    pub fn marker(&self) -> Span {
        self.absolute(self.marker.start, self.marker.end)
    }

    /// The rest of the first line, behind any bullet and marker.
    pub fn text(&self) -> Span {
        self.absolute(self.text.start, self.text.end)
    }

    /// The first line behind its bullet or hashes.
    pub fn body(&self) -> Span {
        self.absolute(self.marker.start, self.text.end)
    }

    /// [`Self::text`] with the lines that it wraps onto.
    pub fn wrapped_text(&self) -> Span {
        self.absolute(self.text.start, self.wrapped_end)
    }

    pub fn field_name(&self) -> Option<Span> {
        let name = self.absolute(self.field_name.start, self.field_name.end);
        if name.is_empty() { None } else { Some(name) }
    }

    /// Everything behind a field's name, sub-bullets included.
    pub fn field_value<'a>(&self, source: &'a str) -> &'a str {
        source[self.absolute(self.field_value_start, self.len)].trim()
    }

    pub fn is_item(&self) -> bool {
        self.kind == Kind::Item
    }

    pub fn descendant_count(&self) -> usize {
        self.descendants as usize
    }

    /// `span` must not start above the node.
    pub fn relative(&self, span: Span) -> RelativeSpan {
        RelativeSpan::of(span, self.start as usize)
    }

    /// Where a part of this node is now.
    pub fn locate(&self, part: RelativeSpan) -> Span {
        self.absolute(part.start, part.end)
    }

    fn absolute(&self, start: u32, end: u32) -> Span {
        Span::new((self.start + start) as usize, (self.start + end) as usize)
    }
}
