//! Parts Markdown into paragraphs and fences. The outline will not do, since it keeps no paragraph of an item.

use super::sentences;
use crate::syntax::fence;
use crate::text::indent_of;
use crate::text::words::pattern;

/// Text that is pasted from a web page often has these.
const NO_BREAK_SPACE: char = '\u{a0}';

pub enum Block<'a> {
    Prose(Prose),
    Fence(Fence<'a>),
}

impl Block<'_> {
    pub fn has_code(&self) -> bool {
        match self {
            Block::Prose(prose) => prose.text.contains('`'),
            Block::Fence(_) => true,
        }
    }
}

/// A paragraph, a heading or the first paragraph of an item, on one line.
pub struct Prose {
    /// The text has no bullet, box or hashes.
    pub text: String,
    pub indent: usize,
    pub shape: Shape,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// The first line of a task.
    Title,
    /// A heading, or a line such as `**Step 2: Test it**`. What follows belongs to it without being indented.
    Step,
    Box,
    Bullet,
    Paragraph,
}

pub struct Fence<'a> {
    pub language: &'a str,
    pub lines: Vec<&'a str>,
}

pub fn of<'a>(mut lines: impl Iterator<Item = &'a str>) -> Vec<Block<'a>> {
    let mut blocks = Vec::new();
    let mut may_wrap = false;
    while let Some(line) = lines.next() {
        let text = line.trim();
        if let Some(opening) = fence(text) {
            blocks.push(Block::Fence(read_fence(opening.run, opening.info, &mut lines)));
        } else if text.starts_with("<!--") {
            if !text.contains("-->") {
                lines.find(|line| line.contains("-->"));
            }
            may_wrap = false;
        } else if text.is_empty() || text.starts_with(['|', '>']) {
            may_wrap = false;
        } else {
            let prose = read_prose(line);
            let is_wrapped = may_wrap && prose.shape == Shape::Paragraph && !starts_anew(text);
            match blocks.last_mut() {
                Some(Block::Prose(last)) if is_wrapped => {
                    last.text.push(' ');
                    last.text.push_str(text);
                }
                _ => blocks.push(Block::Prose(prose)),
            }
            may_wrap = !text.starts_with('#') && !text.ends_with("**");
        }
    }
    for block in &mut blocks {
        if let Block::Prose(prose) = block {
            prose.text = sentences::with_commands_marked(&prose.text.replace(NO_BREAK_SPACE, " "));
        }
    }
    blocks
}

fn read_fence<'a>(marks: &str, language: &'a str, rest: &mut impl Iterator<Item = &'a str>) -> Fence<'a> {
    let mut lines = Vec::new();
    // Authors nest fences of one length in a document that they quote, although Markdown does not allow it.
    let mut inner_fences = 0;
    for line in rest {
        match fence(line.trim()).filter(|inner| inner.run.starts_with(marks)) {
            Some(inner) if !inner.info.is_empty() => inner_fences += 1,
            Some(_) if inner_fences > 0 => inner_fences -= 1,
            Some(_) => break,
            None => lines.push(line.trim()),
        }
    }
    Fence { language, lines }
}

fn read_prose(line: &str) -> Prose {
    let trimmed = line.trim();
    let start = pattern!(r"^(?:#{1,6}\s+|(?:[-*+]|[0-9]+[.)])\s+)?(?:\[.\](?:\\?\*)?\s+)?").find(trimmed);
    let (signs, text) = trimmed.split_at(start.map_or(0, |start| start.end()));
    let shape = if signs.starts_with('#') || pattern!(r"^\*\*Step [0-9]").is_match(text) {
        Shape::Step
    } else if signs.contains('[') {
        Shape::Box
    } else if signs.is_empty() {
        Shape::Paragraph
    } else {
        Shape::Bullet
    };
    Prose { text: text.to_owned(), indent: indent_of(line).len(), shape }
}

/// Fields such as `Run:` and `Expected:` stand on lines of their own, with no blank line between them.
fn starts_anew(text: &str) -> bool {
    pattern!(r"^(?:[*_]*(?:[A-Z][A-Za-z0-9 -]{0,30}|\p{Han}{1,4})[*_]*[:：]|Run\b|Expect)").is_match(text)
}
