//! A text as pulldown-cmark reads it, which shares no code with planls's own reader.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::changes::Change;
use crate::text::Span;

/// A run of text in a paragraph, heading, item, cell, code block or HTML block.
struct Block {
    span: Span,
    /// The blocks around it, outermost first, and then its text.
    shape: String,
}

/// The first block away from the edits that is gone or different afterwards.
pub fn first_disturbed(before: &str, change: &Change) -> Option<String> {
    let mut after = blocks(&change.after).into_iter();
    for block in blocks(before) {
        if !is_edited(&block, change) && !after.any(|other| other.shape == block.shape) {
            return Some(block.shape);
        }
    }
    None
}

fn is_edited(block: &Block, change: &Change) -> bool {
    // The run's line is meant to continue the pinned quote.
    if change.name == "tidy: stamp" && change.edits.iter().any(|edit| edit.span.start == block.span.end + 1) {
        return true;
    }
    change.edits.iter().any(|edit| {
        let adds_lines = edit.span.is_empty() && edit.text.contains('\n');
        if adds_lines {
            return block.span.start < edit.span.start && edit.span.start < block.span.end;
        }
        edit.span.overlaps(block.span) || (!edit.text.contains('\n') && block.span.touches(edit.span.start))
    })
}

fn blocks(text: &str) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut around: Vec<String> = Vec::new();
    let mut is_in_run = false;
    for (event, range) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
        let content = match event {
            Event::Start(tag) => {
                if let Some(name) = block_name(&tag) {
                    around.push(name);
                    is_in_run = false;
                    continue;
                }
                String::new()
            }
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image) => String::new(),
            Event::End(_) => {
                around.pop();
                is_in_run = false;
                continue;
            }
            Event::Rule => {
                blocks
                    .push(Block { span: Span::new(range.start, range.end), shape: around.concat() + "rule" });
                is_in_run = false;
                continue;
            }
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                text.trim_end_matches(['\r', '\n']).to_owned()
            }
            _ => " ".to_owned(),
        };
        match blocks.last_mut() {
            Some(last) if is_in_run => {
                last.span.end = last.span.end.max(range.end);
                last.shape += &content;
            }
            _ => blocks
                .push(Block { span: Span::new(range.start, range.end), shape: around.concat() + &content }),
        }
        is_in_run = true;
    }
    blocks
}

/// `None` for inline markup. A paragraph has no name, since a blank line anywhere in a list puts each
/// item's text into one.
fn block_name(tag: &Tag) -> Option<String> {
    let name = match tag {
        Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. } => return None,
        Tag::Paragraph | Tag::List(_) => "".to_owned(),
        Tag::Heading { level, .. } => format!("{level} > "),
        Tag::Item => "item > ".to_owned(),
        Tag::BlockQuote(_) => "quote > ".to_owned(),
        Tag::CodeBlock(_) => "code > ".to_owned(),
        Tag::HtmlBlock => "html > ".to_owned(),
        _ => "table > ".to_owned(),
    };
    Some(name)
}
