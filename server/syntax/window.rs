//! Parses one window of lines with tree-sitter and keeps only its outline.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::LazyLock;

use tree_sitter::{Parser, Query, QueryCursor, StreamingIterator};

use super::lexer;
use super::node::{Kind, Node};
use super::skeleton::{self, Shape, Skeleton, SourceLine};
use crate::text::{Span, SpanOf, words::is_any_word};

static OUTLINE: LazyLock<Query> = LazyLock::new(|| {
    Query::new(&tree_sitter_md::LANGUAGE.into(), include_str!("../../queries/outline.scm"))
        .expect("the outline query fits the grammar")
});

thread_local! {
    static PARSER: RefCell<(Parser, QueryCursor)> = {
        let mut parser = Parser::new();
        parser.set_language(&tree_sitter_md::LANGUAGE.into()).expect("the grammar fits tree-sitter");
        RefCell::new((parser, QueryCursor::new()))
    };
}

/// A capture of the outline query, as a range of the window's lines.
struct Block {
    capture: &'static str,
    lines: Range<usize>,
}

/// The nodes of up to `row_limit` rows from `start`, and whether they reach the end of the text.
pub fn parse(source: &str, start: usize, row_limit: usize) -> (Vec<Node>, bool) {
    let skeleton = Skeleton::new(source, start, row_limit);
    (nodes(source, &skeleton), skeleton.lines.last().is_none_or(|last| last.line.next == source.len()))
}

fn nodes(source: &str, skeleton: &Skeleton) -> Vec<Node> {
    let lines = &skeleton.lines;
    let mut blocks = blocks(skeleton).into_iter().peekable();
    let mut tree = Nesting::default();
    let mut opaque_until = 0;
    for (index, line) in lines.iter().enumerate() {
        tree.close_before(line.line.start);
        let mut parsed_as_item = false;
        while let Some(block) = blocks.next_if(|block| block.lines.start == index) {
            // A quote and an underlined heading each hold a paragraph, which is no block of its own.
            let is_inner = tree.nodes.last().is_some_and(|last| last.span().contains(line.line.start));
            if line.line.start < opaque_until
                || (block.capture == "prose" && (is_inner || !tree.open.is_empty()))
            {
                continue;
            }
            let Some(mut node) = node(source, block.capture, &lines[block.lines.clone()]) else { continue };
            // An item's underlined text is as much its own as any other.
            if node.kind == Kind::Prose && !tree.open.is_empty() {
                continue;
            }
            node.boundary = tree.open.is_empty();
            parsed_as_item |= node.is_item();
            match node.kind {
                // Left open, these also hold the conflict markers behind their last line of text.
                Kind::Fence { .. } | Kind::Comment { .. } => {
                    opaque_until = lines[block.lines.end - 1].line.next
                }
                Kind::Html { .. } => opaque_until = node.span().end,
                _ => {}
            }
            tree.push(node);
        }
        if line.line.start < opaque_until {
            continue;
        }
        match line.shape {
            Shape::Bullet if !parsed_as_item => {
                // Indented too far for CommonMark, but an item to whoever typed it.
                let room = tree.open_end();
                let inside = |next: &&SourceLine| {
                    next.line.start < room && (next.indent > line.indent || next.shape == Shape::Blank)
                };
                let length = 1 + lines[index + 1..].iter().take_while(inside).count();
                tree.extend(node(source, "item", &lines[index..index + length]));
            }
            Shape::TableRow => tree.push(Node::new(source, Kind::TableRow, line.line.whole(), line.content)),
            Shape::Conflict => tree.push(Node::new(source, Kind::Conflict, line.line.whole(), line.content)),
            _ => {}
        }
    }
    tree.close_before(usize::MAX);
    tree.nodes
}

fn blocks(skeleton: &Skeleton) -> Vec<Block> {
    let mut blocks = Vec::new();
    PARSER.with_borrow_mut(|(parser, cursor)| {
        let Some(tree) = parser.parse(&skeleton.text, None) else { return };
        let mut matches = cursor.matches(&OUTLINE, tree.root_node(), skeleton.text.as_bytes());
        while let Some(found) = matches.next() {
            for capture in found.captures() {
                let (first, end) = (capture.node.start_position().row, capture.node.end_position());
                // A nested block ends behind the indentation of the next row, which is not its own.
                let tail = &skeleton.text[capture.node.end_byte() - end.column..capture.node.end_byte()];
                let last = end.row + usize::from(!tail.trim().is_empty());
                let lines = skeleton.line_of_row(first)..skeleton.line_of_row(last.max(first + 1));
                let capture = OUTLINE.capture_names()[capture.index as usize];
                // One row may stand for several sibling items.
                let is_sibling =
                    |&line: &usize| capture == "item" && skeleton.lines[line].shape == Shape::Bullet;
                let mut start = lines.start;
                for sibling in (start + 1..skeleton.line_of_row(first + 1)).filter(is_sibling) {
                    blocks.push(Block { capture, lines: std::mem::replace(&mut start, sibling)..sibling });
                }
                blocks.push(Block { capture, lines: start..lines.end });
            }
        }
    });
    // Of blocks that start on one line, the container goes first.
    blocks.sort_by_key(|block| (block.lines.start, block.capture != "item", block.capture == "prose"));
    blocks
}

fn node(source: &str, capture: &str, lines: &[SourceLine]) -> Option<Node> {
    let filled = |line: &SourceLine| !matches!(line.shape, Shape::Blank | Shape::Conflict);
    // CommonMark joins a bold label at the margin to the item above it; its writer meant the list below.
    let is_label = |line: &SourceLine| {
        capture == "item"
            && line.indent == 0
            && line.shape == Shape::Text
            && line.content.starts_with("**")
            && line.content.ends_with(['*', ':'])
    };
    let lines = &lines[..=lines.iter().rposition(|line| filled(line) && !is_label(line))?];
    let (first, last) = (lines.first().filter(|first| filled(first))?, lines.last()?);
    let span = Span::new(first.line.start, last.line.next);
    let mut wrapped_end = source.span_of(first.content).end;
    let (kind, body) = match capture {
        "item" => {
            let wrapped = lines[1..].iter().take_while(|line| line.shape == Shape::Text).last();
            wrapped_end = wrapped.map_or(wrapped_end, |line| source.span_of(line.content).end);
            (Kind::Item, Some(lexer::bullet(first.content)?.1))
        }
        "heading" => {
            let (level, title) = skeleton::heading(first.content)?;
            (Kind::Heading(level), Some(title))
        }
        // A sentence with `---` under it was meant as text above a ruler.
        "underlined" if lines.len() == 2 && first.shape == Shape::Text && is_title(first.content) => {
            (Kind::Heading(if last.content.starts_with('=') { 1 } else { 2 }), Some(first.content))
        }
        "fence" => (Kind::Fence { closed: is_closed_fence(lines) }, None),
        "html" if first.content.starts_with("<!--") => {
            (Kind::Comment { closed: last.content.contains("-->") }, None)
        }
        "html" => {
            let verbatim =
                skeleton::is_verbatim_tag(first.content) && skeleton::closes_verbatim_tag(last.content);
            (Kind::Html { verbatim }, None)
        }
        "quote" => (Kind::Quote, None),
        _ => (Kind::Prose, None),
    };
    let mut node = Node::new(source, kind, span, first.content);
    if let Some(body) = body {
        node.read_body(source, body, wrapped_end);
    }
    Some(node)
}

fn is_title(line: &str) -> bool {
    !line.ends_with(['.', ':', '*', '_', '!', '。']) && !line.starts_with(['*', '_'])
}

/// A fence that holds the opener of another was left open and took that one's closer.
fn is_closed_fence(lines: &[SourceLine]) -> bool {
    let first = lines[0].content;
    let Some((run, language)) = skeleton::fence(lexer::bullet(first).map_or(first, |(_, body)| body)) else {
        return false;
    };
    let info = |line: &SourceLine| {
        skeleton::fence(line.content).filter(|(other, _)| other.starts_with(run)).map(|(_, info)| info.len())
    };
    let quotes_markdown = is_any_word(language, &["markdown", "md"]);
    let reopened =
        |line: &SourceLine| line.indent <= lines[0].indent && info(line).is_some_and(|len| len > 0);
    lines[1..].last().is_some_and(|last| info(last) == Some(0))
        && (quotes_markdown || !lines[1..].iter().any(reopened))
}

/// Nodes in document order, with the items that are still open.
#[derive(Default)]
struct Nesting {
    nodes: Vec<Node>,
    open: Vec<usize>,
}

impl Nesting {
    fn push(&mut self, mut node: Node) {
        node.depth = u8::try_from(self.open.len()).unwrap_or(u8::MAX);
        if node.is_item() {
            self.open.push(self.nodes.len());
        }
        self.nodes.push(node);
    }

    fn extend(&mut self, node: Option<Node>) {
        node.into_iter().for_each(|node| self.push(node));
    }

    /// Where the block that holds the current line ends.
    fn open_end(&self) -> usize {
        let top_level = || self.nodes.iter().rev().find(|node| node.boundary);
        self.open.last().map(|&index| &self.nodes[index]).or_else(top_level).map_or(0, |node| node.span().end)
    }

    fn close_before(&mut self, offset: usize) {
        while let Some(index) = self.open.pop_if(|index| self.nodes[*index].span().end <= offset) {
            self.nodes[index].descendants = (self.nodes.len() - index - 1) as u32;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;

    #[rustfmt::skip]
    const LINES: &[&str] = &[
        "- a", "- a", "- a", "- [ ] a", "1. a", "a", "a", "a", "", "", "**a**:", "| a |", "---", "===", "***", "# a", "> a",
        "```", "- ```", "<!--", "a -->", "<details>", "<b>", "<p>a</p>", "<!-- a -->", "~~~", "<pre>", "</pre>", "=======",
    ];

    fn sources() -> impl Strategy<Value = String> {
        let line = (select(&[0, 0, 0, 1, 2, 2, 2, 3, 4, 4, 6, 8][..]), select(LINES), 1..3usize)
            .prop_map(|(indent, line, copies)| format!("{:indent$}{line}\n", "").repeat(copies));
        prop::collection::vec(line, 0..12).prop_map(|lines| lines.concat())
    }

    proptest! {
        #![proptest_config(crate::tests::properties::config())]

        #[test]
        fn the_grammar_reads_every_skeleton(source in sources()) {
            let skeleton = Skeleton::new(&source, 0, usize::MAX);
            let tree = PARSER.with_borrow_mut(|(parser, _)| parser.parse(&skeleton.text, None)).unwrap();
            prop_assert!(!tree.root_node().has_error());
        }

        #[test]
        fn joining_rows_changes_no_node(source in sources()) {
            let unjoined = Skeleton::joining(&source, 0, usize::MAX, |_, _, _| false);
            prop_assert_eq!(parse(&source, 0, usize::MAX).0, nodes(&source, &unjoined));
        }
    }
}
