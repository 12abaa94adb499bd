//! Splits Markdown into the pieces that each say one thing. The outline has no node for a paragraph in an item.

use crate::syntax::{self, Document, Kind, Mark, yaml};
use crate::text::words::{is_any_word, pattern};
use crate::text::{Line, columns, indent_of, lines};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Heading(u8),
    Item,
    Paragraph,
    Row,
    /// A line of a fenced Gherkin scenario.
    Step,
}

pub struct Block {
    pub shape: Shape,
    /// Where its first line starts, and where its last one ends.
    pub start: usize,
    pub end: usize,
    pub indent: usize,
    pub mark: Mark,
    /// Its lines without indentation, quote signs, bullet and box.
    pub text: String,
}

/// Comments, front matter and code are left out.
pub fn of(doc: &Document) -> Vec<Block> {
    let body_start = yaml::end_of_front_matter(doc.as_str());
    let mut headings = doc.headings().peekable();
    let mut blocks: Vec<Block> = Vec::new();
    let mut can_wrap = false;
    for line in lines(doc.as_str()).filter(|line| line.start >= body_start) {
        let content = line.text.trim_start_matches([' ', '\t', '>']).trim_end();
        let could_wrap = std::mem::take(&mut can_wrap);
        if let Some((level, heading)) = headings.next_if(|(_, heading)| heading.span().start < line.next) {
            blocks.push(Block::new(Shape::Heading(level), line, &doc.as_str()[heading.body()]));
        } else if doc.outline().is_verbatim(line.start) {
            if is_in_scenario(doc, line) && content.starts_with(|c: char| c.is_alphabetic() || c == '|') {
                blocks.push(Block::new(Shape::Step, line, content));
            }
        } else if content.chars().all(|sign| "-=*_|: ".contains(sign)) {
            // A blank line, a ruler and the line below a table's header only end a block.
        } else if content.starts_with('|') {
            blocks.push(Block::new(Shape::Row, line, content));
        } else if let Some((_, body)) = syntax::bullet(content) {
            blocks.push(Block::new(Shape::Item, line, body));
            can_wrap = true;
        } else if let Some(last) = blocks.last_mut().filter(|_| could_wrap && !starts_anew(content)) {
            last.text.extend(["\n", content]);
            last.end = line.end();
            can_wrap = true;
        } else {
            blocks.push(Block::new(Shape::Paragraph, line, content));
            can_wrap = true;
        }
    }
    blocks
}

impl Block {
    fn new(shape: Shape, line: Line, body: &str) -> Self {
        let (mark, marker) = match syntax::marker(body) {
            Some((mark @ Mark::Box(_), marker)) => (mark, marker),
            _ => (Mark::None, ""),
        };
        let indent = columns(indent_of(line.text));
        let text = body[marker.len()..].trim_start().to_owned();
        Self { shape, start: line.start, end: line.end(), indent, mark, text }
    }
}

/// A line that opens with a field's name or a requirement's number does not go on with the one above it.
fn starts_anew(line: &str) -> bool {
    pattern!(
        r"(?x) ^ (?: \*\*[^*]+ (?:\*\*\s*[:：] | [:：]\*\*) | _?[A-Z][a-z]+(?:\ [A-Za-z]+)?: (?:\s|$)
        | \**[A-Z]{2,4}-?[0-9]+\**: | [0-9]+\.[0-9]+\ [A-Z] )"
    )
    .is_match(line)
}

fn is_in_scenario(doc: &Document, line: Line) -> bool {
    let above = doc.nodes()[..doc.outline().first_from(line.start + 1)].last();
    let Some(fence) = above.filter(|node| matches!(node.kind, Kind::Fence { .. })) else { return false };
    let opener = syntax::fence(&doc.as_str()[fence.body()]);
    opener.is_some_and(|opener| is_any_word(opener.info, &["gherkin", "feature", "cucumber"]))
}
