//! The second invariant: to pulldown-cmark, each block says the same and stands in the same place after a
//! change, apart from what the verb has leave to rewrite or move.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::leeway::{self, Leeway};
use super::request::Change;

/// A run of text in a paragraph, heading, item, cell, code block or HTML block.
struct Block {
    range: Range<usize>,
    /// The kinds of the blocks around it, outermost first.
    nesting: String,
    /// The position of the first block of the item that holds it, or else of the heading above it.
    owner: Option<usize>,
}

/// What must be left of a block.
struct Expected {
    block: Block,
    /// Its text, cut at each place that may be rewritten.
    pieces: Vec<String>,
    may_move: bool,
}

/// The first block that is gone, different or out of place afterwards.
pub fn first_disturbed(change: &Change) -> Option<String> {
    let (text, leeway) = (&change.request.text, leeway::of(&change.request));
    let expected: Vec<Expected> =
        blocks(text).into_iter().map(|block| expect(text, block, &leeway)).collect();
    let after = Outcome::of(&change.after);
    let archived = Outcome::of(&change.archived);
    let mut in_order = 0..after.blocks.len();
    for (position, old) in expected.iter().enumerate() {
        let may_go = old.pieces.iter().all(String::is_empty);
        let is_kept = may_go
            || if old.may_move {
                after.has(&expected, position) || archived.has(&expected, position)
            } else {
                in_order.any(|new| after.is(new, &expected, position))
            };
        if !is_kept {
            return Some(format!("{}{}", old.block.nesting, text[old.block.range.clone()].trim_end()));
        }
    }
    None
}

fn expect(text: &str, block: Block, leeway: &Leeway) -> Expected {
    let Range { start, end } = block.range;
    let mut cuts: Vec<_> = leeway
        .rewritten
        .iter()
        .chain(&leeway.reworded)
        .filter(|cut| cut.start <= end && start <= cut.end)
        .collect();
    cuts.sort_by_key(|cut| cut.start);
    let mut pieces = Vec::new();
    let mut from = start;
    for cut in cuts {
        pieces.push(evenly_spaced(&text[from..cut.start.max(from)]));
        from = cut.end.clamp(from, end);
    }
    pieces.push(evenly_spaced(&text[from..end]));
    let may_move = leeway.moved.iter().any(|lines| lines.contains(&start));
    Expected { block, pieces, may_move }
}

/// A move may change the indentation of a block's lines.
fn evenly_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A file after the change.
struct Outcome {
    blocks: Vec<Block>,
    texts: Vec<String>,
}

impl Outcome {
    fn of(text: &str) -> Self {
        let blocks = blocks(text);
        let texts = blocks.iter().map(|block| evenly_spaced(&text[block.range.clone()])).collect();
        Self { blocks, texts }
    }

    fn has(&self, expected: &[Expected], old: usize) -> bool {
        (0..self.blocks.len()).any(|new| self.is(new, expected, old))
    }

    /// Whether the block at `new` is the one that was at `old`.
    fn is(&self, new: usize, expected: &[Expected], old: usize) -> bool {
        let (was, block) = (&expected[old], &self.blocks[new]);
        // An item that leaves a bullet may end up less deep.
        let is_nested_alike = was.block.nesting == block.nesting
            || (was.may_move && was.block.nesting.ends_with(&format!("item > {}", block.nesting)));
        if !is_nested_alike || !fits(&self.texts[new], &was.pieces) {
            return false;
        }
        match (was.block.owner, block.owner) {
            (Some(owner), _) if was.may_move && !expected[owner].may_move => true,
            (Some(old_owner), Some(new_owner)) => self.is(new_owner, expected, old_owner),
            (old_owner, new_owner) => old_owner == new_owner,
        }
    }
}

/// Whether `text` is `pieces` with anything between them.
fn fits(text: &str, pieces: &[String]) -> bool {
    let [first, middle @ .., last] = pieces else { return text == pieces[0] };
    let Some(mut rest) = text.strip_prefix(first) else { return false };
    for piece in middle {
        let Some((_, behind)) = rest.split_once(piece) else { return false };
        rest = behind;
    }
    rest.ends_with(last)
}

/// A block that the parser is inside of.
struct Open {
    name: String,
    /// For an item, the position that its first block has.
    first_block: Option<usize>,
}

fn blocks(text: &str) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut around: Vec<Open> = Vec::new();
    let mut heading = None;
    let mut is_in_run = false;
    for (event, range) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
        match &event {
            Event::Start(tag) => {
                if let Some(name) = block_name(tag) {
                    let first_block = if *tag == Tag::Item { Some(blocks.len()) } else { None };
                    around.push(Open { name, first_block });
                    is_in_run = false;
                    continue;
                }
            }
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image) => {}
            Event::End(_) => {
                around.pop();
                is_in_run = false;
                continue;
            }
            Event::Rule => is_in_run = false,
            _ => {}
        }
        if is_in_run && let Some(last) = blocks.last_mut() {
            last.range.end = last.range.end.max(range.end);
            continue;
        }
        let position = blocks.len();
        let nesting: String = around.iter().map(|open| open.name.as_str()).collect();
        let item = around.iter().rev().filter_map(|open| open.first_block).find(|&first| first < position);
        let is_heading = nesting.starts_with("heading");
        blocks.push(Block { range, nesting, owner: if is_heading { None } else { item.or(heading) } });
        if is_heading {
            heading = Some(position);
        }
        is_in_run = event != Event::Rule;
    }
    blocks
}

/// `None` for inline markup. A paragraph has no name, since a blank line anywhere in a list puts each
/// item's text into one.
fn block_name(tag: &Tag) -> Option<String> {
    let name = match tag {
        Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. } => return None,
        Tag::Paragraph | Tag::List(_) => "".to_owned(),
        Tag::Heading { level, .. } => format!("heading {level} > "),
        Tag::Item => "item > ".to_owned(),
        Tag::BlockQuote(_) => "quote > ".to_owned(),
        Tag::CodeBlock(_) => "code > ".to_owned(),
        Tag::HtmlBlock => "html > ".to_owned(),
        _ => "table > ".to_owned(),
    };
    Some(name)
}
