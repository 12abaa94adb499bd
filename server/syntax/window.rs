//! The outline of one window of lines.

use std::ops::Range;

use super::grammar::{Capture, Captured};
use super::mask::{Mask, Shape, SourceLine};
use super::node::{Kind, Node};
use super::{block, skeleton};

pub struct Window {
    pub nodes: Vec<Node>,
    pub reaches_end: bool,
}

/// Reads up to `row_limit` rows of the mask from `start`.
pub fn parse(source: &str, start: usize, row_limit: usize) -> Window {
    let mask = Mask::new(source, start, row_limit);
    let reaches_end = mask.lines.last().is_none_or(|last| last.line.next == source.len());
    Window { nodes: nodes(source, &mask, skeleton::captures(&mask.text)), reaches_end }
}

struct Block {
    capture: Capture,
    /// Positions in the mask's lines.
    lines: Range<usize>,
}

/// In the order of their first lines. Of blocks that start on one line, the container goes first.
fn blocks(mask: &Mask, captures: Vec<Captured>) -> Vec<Block> {
    let mut blocks = Vec::with_capacity(captures.len());
    for Captured { capture, rows } in captures {
        let mut start = mask.line_of_row(rows.start);
        if capture == Capture::Item {
            // The first row may stand for several sibling items.
            let rest_of_row = start + 1..mask.line_of_row(rows.start + 1);
            for sibling in rest_of_row.filter(|&line| mask.lines[line].shape == Shape::Bullet) {
                blocks.push(Block { capture, lines: start..sibling });
                start = sibling;
            }
        }
        blocks.push(Block { capture, lines: start..mask.line_of_row(rows.end) });
    }
    blocks.sort_by_key(|block| (block.lines.start, block.capture.nesting_level()));
    blocks
}

fn nodes(source: &str, mask: &Mask, captures: Vec<Captured>) -> Vec<Node> {
    let mut blocks = blocks(mask, captures).into_iter().peekable();
    let mut builder = Builder { source, lines: &mask.lines, ..Builder::default() };
    for (number, line) in mask.lines.iter().enumerate() {
        builder.close_items_before(line.line.start);
        while let Some(block) = blocks.next_if(|block| block.lines.start == number) {
            builder.add_block(block);
        }
        builder.add_line(number);
    }
    builder.close_items_before(usize::MAX);
    builder.nodes
}

/// Collects the nodes in document order, and nests them.
#[derive(Default)]
struct Builder<'a> {
    source: &'a str,
    lines: &'a [SourceLine<'a>],
    nodes: Vec<Node>,
    /// The positions of the items that hold the current line, outermost first.
    open_items: Vec<usize>,
    /// The end of the last fence or HTML block, in which nothing is a node.
    opaque_until: usize,
    /// The first line of the last item that the grammar found.
    last_item_line: Option<usize>,
    /// The end of the last block that lies in no item.
    top_level_end: usize,
}

impl Builder<'_> {
    fn add_block(&mut self, block: Block) {
        let lines = &self.lines[block.lines.clone()];
        let start = self.lines[block.lines.start].line.start;
        let is_top_level = self.open_items.is_empty();
        // A quote and an underlined heading each hold a paragraph, which is no block of its own.
        let is_inner = !is_top_level || self.nodes.last().is_some_and(|last| last.span().contains(start));
        if start < self.opaque_until || (block.capture == Capture::Prose && is_inner) {
            return;
        }
        let Some(mut node) = block::node(self.source, block.capture, lines) else { return };
        match node.kind {
            // An item's underlined text is as much its own as any other.
            Kind::Prose if !is_top_level => return,
            Kind::Item => self.last_item_line = Some(block.lines.start),
            // Left open, these also hold the conflict markers behind their last line of text.
            Kind::Fence { .. } | Kind::Comment { .. } => self.opaque_until = lines[lines.len() - 1].line.next,
            Kind::Html { .. } => self.opaque_until = node.span().end,
            _ => {}
        }
        if is_top_level {
            node.is_boundary = true;
            self.top_level_end = node.span().end;
        }
        self.push(node);
    }

    /// Adds what the mask keeps from the grammar, or the grammar does not see.
    fn add_line(&mut self, number: usize) {
        let SourceLine { line, content, shape, .. } = self.lines[number];
        if line.start < self.opaque_until {
            return;
        }
        match shape {
            Shape::Bullet if self.last_item_line != Some(number) => self.add_overindented_item(number),
            Shape::TableRow => self.push(Node::new(self.source, Kind::TableRow, line.whole(), content)),
            Shape::Conflict => self.push(Node::new(self.source, Kind::Conflict, line.whole(), content)),
            _ => {}
        }
    }

    /// Indented too far for CommonMark, but an item to whoever typed it.
    fn add_overindented_item(&mut self, number: usize) {
        let lines = &self.lines[number..];
        let container_end = match self.open_items.last() {
            Some(&item) => self.nodes[item].span().end,
            None => self.top_level_end,
        };
        let is_inside = |below: &&SourceLine| {
            below.line.start < container_end
                && (below.indent > lines[0].indent || below.shape == Shape::Blank)
        };
        let lines_below = lines[1..].iter().take_while(is_inside).count();
        if let Some(item) = block::node(self.source, Capture::Item, &lines[..=lines_below]) {
            self.push(item);
        }
    }

    fn push(&mut self, mut node: Node) {
        node.depth = u8::try_from(self.open_items.len()).unwrap_or(u8::MAX);
        if node.is_item() {
            self.open_items.push(self.nodes.len());
        }
        self.nodes.push(node);
    }

    fn close_items_before(&mut self, offset: usize) {
        while let Some(item) = self.open_items.pop_if(|item| self.nodes[*item].span().end <= offset) {
            self.nodes[item].descendants = (self.nodes.len() - item - 1) as u32;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::syntax::grammar;

    #[rustfmt::skip]
    const LINES: &[&str] = &[
        "- a", "- a", "- a", "- [ ] a", "1. a", "a", "a", "a", "", "", "**a**:", "| a |", "---", "===",
        "***", "# a", "> a", "```", "- ```", "<!--", "a -->", "<details>", "<b>", "<p>a</p>", "<!-- a -->",
        "~~~", "<pre>", "</pre>", "=======",
    ];

    fn sources() -> impl Strategy<Value = String> {
        let line = (select(&[0, 0, 0, 1, 2, 2, 2, 3, 4, 4, 6, 8][..]), select(LINES), 1..3usize)
            .prop_map(|(indent, line, copies)| format!("{:indent$}{line}\n", "").repeat(copies));
        prop::collection::vec(line, 0..12).prop_map(|lines| lines.concat())
    }

    crate::tests::seeds::seeded! {
        #[test]
        fn the_grammar_reads_every_mask(source in sources()) {
            let tree = grammar::parse(&Mask::new(&source, 0, usize::MAX).text).unwrap();
            prop_assert!(!tree.root_node().has_error());
        }

        #[test]
        fn joining_rows_and_parsing_in_pieces_changes_no_node(source in sources()) {
            let unjoined = Mask::joining(&source, 0, usize::MAX, |_, _, _| false);
            let plainly_parsed = nodes(&source, &unjoined, grammar::captures(&unjoined.text));
            prop_assert_eq!(parse(&source, 0, usize::MAX).nodes, plainly_parsed);
        }
    }
}
