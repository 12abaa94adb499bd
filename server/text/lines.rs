//! Lines end at LF, CRLF or a lone CR, as they do in the protocol.

use memchr::{memchr2, memrchr2};

use super::Span;

const TAB_STOP: usize = 4;

pub const BOM: &str = "\u{feff}";

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// The line without its line end, and without the BOM on the first line.
    pub text: &'a str,
    pub start: usize,
    /// Where the following line starts.
    pub next: usize,
}

impl Line<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn span(&self) -> Span {
        Span::new(self.start, self.end())
    }

    /// The line with its line end.
    pub fn whole(&self) -> Span {
        Span::new(self.start, self.next)
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }
}

pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines_in(text, Span::new(0, text.len()))
}

pub fn lines_in(text: &str, span: Span) -> impl Iterator<Item = Line<'_>> {
    let text = &text[..span.end];
    let mut start = span.start;
    std::iter::from_fn(move || {
        if start >= text.len() {
            return None;
        }
        let line = line_from(text, start);
        start = line.next;
        Some(line)
    })
}

/// The line that holds `offset`; its line end counts as part of it.
pub fn line_at(text: &str, offset: usize) -> Line<'_> {
    let (mut before, after) = text.as_bytes().split_at(offset);
    if after.starts_with(b"\n") {
        // The offset may lie between the two bytes of a CRLF.
        before = before.strip_suffix(b"\r").unwrap_or(before);
    }
    line_from(text, memrchr2(b'\n', b'\r', before).map_or(0, |at| at + 1))
}

/// The white space that `line` starts with.
pub fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

/// How many columns the start of a line takes up in Markdown, where a tab goes on to the next tab stop.
pub fn columns(lead: &str) -> usize {
    let mut column = 0;
    for c in lead.chars() {
        column += if c == '\t' { TAB_STOP - column % TAB_STOP } else { 1 };
    }
    column
}

/// The line end that new lines should use: that of the first line.
pub fn line_ending(text: &str) -> &'static str {
    let first = line_from(text, 0);
    match &text[first.end()..first.next] {
        "\r\n" => "\r\n",
        "\r" => "\r",
        _ => "\n",
    }
}

/// An editor hides the BOM, and may change line ends and the last line break.
pub fn has_same_lines(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|text| lines(text.trim_start_matches(BOM).trim_end()));
    one.map(|line| line.text).eq(other.map(|line| line.text))
}

/// The text with `ending` behind each line that has an end, and without a BOM.
pub fn with_uniform_line_ends(text: &str, ending: &str) -> String {
    let mut uniform = String::with_capacity(text.len());
    for line in lines(text) {
        uniform += line.text;
        if line.next > line.end() {
            uniform += ending;
        }
    }
    uniform
}

fn line_from(text: &str, start: usize) -> Line<'_> {
    let start = if start == 0 && text.starts_with(BOM) { BOM.len() } else { start };
    let rest = &text[start..];
    let length = memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
    let ending = match rest.as_bytes()[length..] {
        [] => "",
        [b'\r', b'\n', ..] => "\r\n",
        [b'\r', ..] => "\r",
        _ => "\n",
    };
    Line { text: &rest[..length], start, next: start + length + ending.len() }
}
