//! Runs tree-sitter over the text of a mask, and keeps only the rows of each block.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::LazyLock;

use tree_sitter::{Parser, Query, QueryCursor, StreamingIterator, Tree};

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

pub fn captures(text: &str) -> Vec<Captured> {
    let mut captures = Vec::new();
    let Some(tree) = parse(text) else { return captures };
    CURSOR.with_borrow_mut(|cursor| {
        let mut matches = cursor.matches(&OUTLINE, tree.root_node(), text.as_bytes());
        while let Some(found) = matches.next() {
            for captured in found.captures() {
                let capture = Capture::named(OUTLINE.capture_names()[captured.index as usize]);
                captures.push(Captured { capture, rows: rows_of(text, captured.node) });
            }
        }
    });
    captures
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
