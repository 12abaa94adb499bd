//! Runs tree-sitter over the text of a mask, and keeps only the rows of each block.

use std::cell::RefCell;
use std::ops::Range;

use tree_sitter::{Parser, Tree};

thread_local! {
    static PARSER: RefCell<Parser> = {
        let mut parser = Parser::new();
        parser.set_language(&tree_sitter_md::LANGUAGE.into()).expect("the grammar fits tree-sitter");
        RefCell::new(parser)
    };
}

/// The kinds of block that planls reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    fn of(node: tree_sitter::Node) -> Option<Self> {
        match node.kind() {
            "list_item" => Some(Capture::Item),
            "atx_heading" => Some(Capture::Heading),
            "setext_heading" => Some(Capture::Underlined),
            "fenced_code_block" => Some(Capture::Fence),
            "html_block" => Some(Capture::Html),
            "block_quote" => Some(Capture::Quote),
            "paragraph" | "thematic_break" | "indented_code_block" => Some(Capture::Prose),
            _ => None,
        }
    }

    /// An item can hold any block, and a quote or an underlined heading holds prose.
    pub fn nesting_level(self) -> u8 {
        match self {
            Capture::Item => 0,
            Capture::Prose => 2,
            _ => 1,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Captured {
    pub capture: Capture,
    pub rows: Range<usize>,
}

/// In document order. A query would do the same, but takes longer to compile than a plan takes to read.
pub fn captures(text: &str) -> Vec<Captured> {
    let mut captures = Vec::new();
    let Some(tree) = parse(text) else { return captures };
    let mut cursor = tree.walk();
    loop {
        if let Some(capture) = Capture::of(cursor.node()) {
            captures.push(Captured { capture, rows: rows_of(text, cursor.node()) });
        }
        if cursor.goto_first_child() {
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return captures;
            }
        }
    }
}

pub fn parse(text: &str) -> Option<Tree> {
    PARSER.with_borrow_mut(|parser| parser.parse(text, None))
}

fn rows_of(text: &str, node: tree_sitter::Node) -> Range<usize> {
    let first = node.start_position().row;
    let end = node.end_position();
    // A nested block ends behind the indentation of the next row, which is not its own.
    let in_last_row = &text[node.end_byte() - end.column..node.end_byte()];
    let end_row = if in_last_row.trim().is_empty() { end.row } else { end.row + 1 };
    first..end_row.max(first + 1)
}
