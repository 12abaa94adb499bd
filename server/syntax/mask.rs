//! What the parser is shown: each line cut down to the part that decides block structure.
//!
//! Inline text is where tree-sitter-md spends its time and meets its errors (half-typed tables, NUL,
//! link definitions), so all of it becomes one letter. Every bullet becomes `-`, so that sub-items
//! nest as people mean them to under `10.` or `-[ ]`. A line's shape never depends on another line.

use super::{lexer, line_start};
use crate::text::{Line, Span, columns, indent_of, lines_in};

/// Keeps the parser's own nesting under the 255 levels that its scanner can hold.
const WIDEST_INDENT: usize = 420;
/// The scanner counts a fence's signs in one byte.
const LONGEST_FENCE: usize = 200;
/// A run of sibling bullets is cut short, so that an edit in a flat list re-reads little.
const LONGEST_RUN_OF_BULLETS: usize = 32;
const BULLET: &str = "- ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Blank,
    Text,
    TableRow,
    Bullet,
    Conflict,
    Other,
}

pub struct SourceLine<'a> {
    pub line: Line<'a>,
    /// The line without indentation or trailing space.
    pub content: &'a str,
    pub indent: usize,
    pub shape: Shape,
}

impl SourceLine<'_> {
    pub fn has_text(&self) -> bool {
        !matches!(self.shape, Shape::Blank | Shape::Conflict)
    }

    /// A bold line at the margin, such as `**Tests:**`.
    pub fn is_label(&self) -> bool {
        self.indent == 0
            && self.shape == Shape::Text
            && self.content.starts_with("**")
            && self.content.ends_with(['*', ':'])
    }
}

pub struct Mask<'a> {
    pub text: String,
    /// The source's lines, without the middle of a run of blank or plain lines.
    pub lines: Vec<SourceLine<'a>>,
    /// For each row of `text`, the first line it stands for: a run of like lines is one row.
    first_lines: Vec<usize>,
}

impl<'a> Mask<'a> {
    /// Reads lines from `start` until there are `row_limit` rows or the text ends.
    pub fn new(source: &'a str, start: usize, row_limit: usize) -> Self {
        Self::joining(source, start, row_limit, continues)
    }

    /// Gives a line no row of its own where `continues` says so.
    pub fn joining(
        source: &'a str,
        start: usize,
        row_limit: usize,
        continues: impl Fn(&str, &str, usize) -> bool,
    ) -> Self {
        // A leading blank row keeps `---` at the top of a window from opening front matter.
        let mut mask = Self { text: "\n".into(), lines: Vec::new(), first_lines: vec![0] };
        let mut above_start = 0;
        for line in lines_in(source, Span::new(start, source.len())) {
            let row_start = mask.text.len();
            let content = line.text.trim();
            let indent = columns(indent_of(line.text));
            let shape = write_row(&mut mask.text, content, indent);
            let (above, row) = mask.text[above_start..].split_at(row_start - above_start);
            let source_line = SourceLine { line, content, indent, shape };
            if continues(above, row, mask.lines_in_last_row()) {
                mask.text.truncate(row_start);
                if mask.can_forget_last_line(&source_line) {
                    mask.lines.pop();
                }
            } else if mask.first_lines.len() > row_limit {
                mask.text.truncate(row_start);
                break;
            } else {
                above_start = row_start;
                mask.first_lines.push(mask.lines.len());
            }
            mask.lines.push(source_line);
        }
        mask
    }

    pub fn line_of_row(&self, row: usize) -> usize {
        self.first_lines.get(row).copied().unwrap_or(self.lines.len())
    }

    /// Of a run of blank or plain lines only the ends matter, so a huge run takes no memory.
    fn can_forget_last_line(&self, next: &SourceLine) -> bool {
        let [.., before_last, last] = &self.lines[self.lines.len() - self.lines_in_last_row()..] else {
            return false;
        };
        // An item ends at its last line that is no label.
        let may_end_item = next.is_label() && !last.is_label();
        matches!(next.shape, Shape::Blank | Shape::Text)
            && before_last.shape == next.shape
            && last.shape == next.shape
            && !may_end_item
    }

    fn lines_in_last_row(&self) -> usize {
        self.lines.len() - self.line_of_row(self.first_lines.len() - 1)
    }
}

/// Whether the parser can do without `row`, because it can only go on with what the row above began.
fn continues(above: &str, row: &str, lines_above: usize) -> bool {
    let above_content = above.trim_start_matches(' ');
    let above_indent = above.len() - above_content.len();
    let content = row.trim_start_matches(' ');
    let indent = row.len() - content.len();
    match (above_content, content) {
        ("\n", "\n") => true,
        ("a\n", "a\n") => indent >= above_indent,
        ("- a\n", "a\n") => indent >= above_indent + BULLET.len(),
        ("- a\n", "- a\n") => indent == above_indent && lines_above < LONGEST_RUN_OF_BULLETS,
        _ => false,
    }
}

fn write_row(out: &mut String, content: &str, indent: usize) -> Shape {
    let shape = if content.is_empty() {
        Shape::Blank
    } else if indent == 0 && line_start::is_conflict_marker(content) {
        Shape::Conflict
    } else {
        out.extend(std::iter::repeat_n(' ', indent.min(WIDEST_INDENT)));
        let shape = write_start(out, content, indent);
        write_closers(out, content);
        shape
    };
    out.push('\n');
    shape
}

fn write_start(out: &mut String, content: &str, indent: usize) -> Shape {
    if let Some(ruler) = line_start::ruler(content) {
        out.push_str(ruler);
        Shape::Other
    } else if let Some((_, body)) = lexer::bullet(content) {
        out.push_str(BULLET);
        // Only a fence may open on a bullet's line: `- <b>` and `- # 3` are text to their writers.
        if !write_fence(out, body) {
            out.push('a');
        }
        Shape::Bullet
    } else if write_fence(out, content) || write_opener(out, content, indent) {
        Shape::Other
    } else {
        out.push('a');
        if content.starts_with('|') { Shape::TableRow } else { Shape::Text }
    }
}

/// False where `content` is no fence.
fn write_fence(out: &mut String, content: &str) -> bool {
    let Some(fence) = line_start::fence(content) else { return false };
    out.push_str(&fence.run[..fence.run.len().min(LONGEST_FENCE)]);
    if !fence.info.is_empty() {
        out.push('a');
    }
    true
}

/// False where `content` opens no heading, quote or HTML.
fn write_opener(out: &mut String, content: &str, indent: usize) -> bool {
    if line_start::heading(content).is_some() {
        out.push_str("# a");
    } else if content.starts_with('>') {
        out.push_str("> a");
    } else if content.starts_with("<!--") {
        out.push_str("<!--");
    } else if line_start::opens_verbatim_tag(content) {
        out.push_str("<pre>");
    } else if indent >= BULLET.len() && line_start::tag_name(content).is_some() {
        // The grammar loses a whole item if HTML in it is followed by a blank line and more of the item.
        out.push('a');
    } else if let Some(name) = line_start::tag_name(content) {
        let is_alone = content.find('>') == Some(content.len() - 1);
        out.extend(["<", name, if is_alone { ">" } else { "> a" }]);
    } else {
        return false;
    }
    true
}

/// The end of a comment or of verbatim HTML counts anywhere in a line.
fn write_closers(out: &mut String, content: &str) {
    if !content.contains('>') {
        return;
    }
    if content.contains("-->") {
        out.push_str(" -->");
    }
    if line_start::closes_verbatim_tag(content) {
        out.push_str(" </pre>");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_of_blank_or_plain_lines_keeps_only_its_ends() {
        for line in ["\n", "  \r\n", "words\n", "**Label:**\n"] {
            let source = line.repeat(1000);
            let starts: Vec<usize> =
                Mask::new(&source, 0, 10).lines.iter().map(|kept| kept.line.start).collect();
            assert_eq!(starts, [0, source.len() - line.len()], "{line:?}");
        }
    }
}
