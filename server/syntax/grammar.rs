//! Runs tree-sitter over a mask, and keeps only the lines of each block.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::LazyLock;

use tree_sitter::{Parser, Query, QueryCursor, StreamingIterator, Tree};

use super::mask::{Mask, Shape};

static OUTLINE: LazyLock<Query> = LazyLock::new(|| {
    Query::new(&tree_sitter_md::LANGUAGE.into(), include_str!("../../queries/outline.scm"))
        .expect("the outline query fits the grammar")
});

thread_local! {
    static PARSER: RefCell<Parser> = {
        let mut parser = Parser::new();
        parser.set_language(&tree_sitter_md::LANGUAGE.into()).expect("the grammar fits tree-sitter");
        RefCell::new(parser)
    };
    static CURSOR: RefCell<QueryCursor> = RefCell::new(QueryCursor::new());
}

/// The captures of the outline query.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Capture {
    Item,
    Heading,
    Underlined,
    Fence,
    Html,
    Quote,
    Prose,
}

impl Capture {
    fn named(name: &str) -> Self {
        match name {
            "item" => Capture::Item,
            "heading" => Capture::Heading,
            "underlined" => Capture::Underlined,
            "fence" => Capture::Fence,
            "html" => Capture::Html,
            "quote" => Capture::Quote,
            _ => Capture::Prose,
        }
    }

    /// An item can hold any block, and a quote or an underlined heading holds prose.
    fn nesting_level(self) -> u8 {
        match self {
            Capture::Item => 0,
            Capture::Prose => 2,
            _ => 1,
        }
    }
}

pub struct Block {
    pub capture: Capture,
    /// Positions in the mask's lines.
    pub lines: Range<usize>,
}

/// In the order of their first lines. Of blocks that start on one line, the container goes first.
pub fn blocks(mask: &Mask) -> Vec<Block> {
    let Some(tree) = parse(mask) else { return Vec::new() };
    let mut blocks = CURSOR.with_borrow_mut(|cursor| captured_blocks(mask, &tree, cursor));
    blocks.sort_by_key(|block| (block.lines.start, block.capture.nesting_level()));
    blocks
}

pub fn parse(mask: &Mask) -> Option<Tree> {
    PARSER.with_borrow_mut(|parser| parser.parse(&mask.text, None))
}

fn captured_blocks(mask: &Mask, tree: &Tree, cursor: &mut QueryCursor) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut matches = cursor.matches(&OUTLINE, tree.root_node(), mask.text.as_bytes());
    while let Some(found) = matches.next() {
        for captured in found.captures() {
            let capture = Capture::named(OUTLINE.capture_names()[captured.index as usize]);
            add_blocks(&mut blocks, mask, capture, rows_of(mask, captured.node));
        }
    }
    blocks
}

fn rows_of(mask: &Mask, node: tree_sitter::Node) -> Range<usize> {
    let first = node.start_position().row;
    let end = node.end_position();
    // A nested block ends behind the indentation of the next row, which is not its own.
    let in_last_row = &mask.text[node.end_byte() - end.column..node.end_byte()];
    let end_row = if in_last_row.trim().is_empty() { end.row } else { end.row + 1 };
    first..end_row.max(first + 1)
}

/// Adds one block, or one for each sibling item that the first row stands for.
fn add_blocks(blocks: &mut Vec<Block>, mask: &Mask, capture: Capture, rows: Range<usize>) {
    let mut start = mask.line_of_row(rows.start);
    if capture == Capture::Item {
        let rest_of_row = start + 1..mask.line_of_row(rows.start + 1);
        for sibling in rest_of_row.filter(|&line| mask.lines[line].shape == Shape::Bullet) {
            blocks.push(Block { capture, lines: start..sibling });
            start = sibling;
        }
    }
    blocks.push(Block { capture, lines: start..mask.line_of_row(rows.end) });
}
