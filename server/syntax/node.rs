use super::lexer::{self, Mark};
use crate::text::{Span, SpanOf};

crate::text::index_type! {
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

/// One block. Only `start` is absolute, so an edit above it costs one addition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    pub(super) start: u32,
    len: u32,
    lead: u32,
    marker: [u32; 2],
    text: [u32; 2],
    wrapped_end: u32,
    field_name: [u8; 2],
    field_value: u32,
    /// How many of the following nodes lie inside this one.
    pub(super) descendants: u32,
    pub mark: Mark,
    pub kind: Kind,
    pub depth: u8,
    /// It has a box that is spelled or spaced so that Markdown shows none.
    pub is_malformed: bool,
    /// The parser's state is fresh here, so a window may start or end at this node.
    pub(super) boundary: bool,
}

impl Node {
    /// `first` is the block's first line without its indentation.
    pub(super) fn new(source: &str, kind: Kind, span: Span, first: &str) -> Self {
        let first = source.span_of(first);
        let [lead, end] = [first.start, first.end].map(|offset| (offset - span.start) as u32);
        Self {
            start: span.start as u32,
            len: span.len() as u32,
            lead,
            marker: [lead; 2],
            text: [lead, end],
            wrapped_end: end,
            field_name: [0; 2],
            field_value: 0,
            descendants: 0,
            mark: Mark::None,
            kind,
            depth: 0,
            is_malformed: false,
            boundary: false,
        }
    }

    /// Reads the marker and field of `body`, the first line behind its bullet or hashes.
    pub(super) fn read_body(&mut self, source: &str, body: &str, wrapped_end: usize) {
        let (mark, marker) = lexer::marker(body).unwrap_or((Mark::None, &body[..0]));
        let text = body[marker.len()..].trim_start();
        let start = self.start as usize;
        let relative = |part| {
            let span = source.span_of(part);
            [(span.start - start) as u32, (span.end - start) as u32]
        };
        (self.mark, self.marker, self.text) = (mark, relative(marker), relative(text));
        self.wrapped_end = (wrapped_end - start) as u32;
        self.is_malformed =
            self.is_item() && matches!(mark, Mark::Box(sign) if !self.is_proper_box(source, sign));
        if mark == Mark::None
            && let Some((name, value)) = lexer::field(text)
        {
            let name = text.span_of(name);
            self.field_name = [name.start as u8, name.end as u8];
            self.field_value = relative(value)[0];
        }
    }

    fn is_proper_box(&self, source: &str, sign: char) -> bool {
        let (bytes, marker, rest) = (source.as_bytes(), self.marker(), self.text());
        let is_plain = |gap: &[u8]| !gap.is_empty() && gap.iter().all(|byte| matches!(byte, b' ' | b'\t'));
        let lead = &bytes[self.span().start..marker.start];
        let spaced_bullet = lead.is_ascii() && is_plain(&lead[lead.len() - 1..]);
        let spaced_text =
            rest.is_empty() || is_plain(&bytes[marker.end..rest.start]) || self.is_starred(source);
        spaced_bullet
            && spaced_text
            && marker.len() == 2 + sign.len_utf8()
            && source[marker][1..].starts_with(sign)
    }

    /// Kiro's optional `[ ]*` has a star right behind the box.
    pub fn is_starred(&self, source: &str) -> bool {
        let behind = source[self.marker().end..self.text().end].trim_start_matches('\\');
        behind.strip_prefix('*').is_some_and(|title| title.starts_with(char::is_whitespace))
    }

    /// Whole lines, from the indentation to the end of the last one that is not blank.
    pub fn span(&self) -> Span {
        self.absolute(0, self.len)
    }

    pub fn indent(&self) -> Span {
        self.absolute(0, self.lead)
    }

    /// An item's bullet with the space behind it.
    pub fn bullet(&self) -> Span {
        self.absolute(self.lead, self.marker[0])
    }

    /// Empty, at the start of the text, where there is no marker.
    pub fn marker(&self) -> Span {
        self.absolute(self.marker[0], self.marker[1])
    }

    /// The rest of the first line, behind any bullet and marker.
    pub fn text(&self) -> Span {
        self.absolute(self.text[0], self.text[1])
    }

    /// The first line behind its bullet or hashes.
    pub fn body(&self) -> Span {
        self.absolute(self.marker[0], self.text[1])
    }

    /// [`Self::text`] with the lines that it wraps onto.
    pub fn wrapped_text(&self) -> Span {
        self.absolute(self.text[0], self.wrapped_end)
    }

    pub fn field_name(&self) -> Option<Span> {
        let [start, end] = self.field_name.map(|offset| self.text[0] + u32::from(offset));
        (start < end).then(|| self.absolute(start, end))
    }

    /// Everything behind a field's name, sub-bullets included.
    pub fn field_value<'a>(&self, source: &'a str) -> &'a str {
        source[self.absolute(self.field_value, self.len)].trim()
    }

    pub fn is_item(&self) -> bool {
        self.kind == Kind::Item
    }

    pub fn descendant_count(&self) -> usize {
        self.descendants as usize
    }

    fn absolute(&self, start: u32, end: u32) -> Span {
        Span::new((self.start + start) as usize, (self.start + end) as usize)
    }
}
