//! The blocking findings of `review.md`.

mod wording;

use wording::{RED_DOT, is_own_finding, is_resolved, names_blocking_section, says_none, says_ready};

use crate::syntax::{Derived, Document, Kind, Mark, Node, NodeIndex};
use crate::text::{Line, ListIndex, Span, SpanOf, lines, lines_in};

/// A bold line that serves as a heading ranks below all real ones.
const BOLD_LINE_LEVEL: u8 = 7;
const LONGEST_BOLD_LINE: usize = 40;

/// The blocking findings that are not resolved, each as its first line.
pub struct OpenBlockers(pub Vec<Span>);

impl Derived for OpenBlockers {
    fn derive(doc: &Document) -> Self {
        let mut reader = ReviewReader { doc, text: doc.as_str(), section: None, open: Vec::new() };
        for (index, node) in doc.nodes().iter_enumerated() {
            if node.depth == 0 {
                reader.read_block(index, node);
            }
        }
        let mut open = reader.open;
        if let Some(ready) = last_ready_line(doc) {
            open.retain(|finding| finding.start > ready.start);
        }
        Self(open)
    }
}

/// `Status: Ready to merge` resolves all that stands above it.
fn last_ready_line(doc: &Document) -> Option<Line<'_>> {
    lines(doc.as_str()).filter(|line| says_ready(line.text) && !doc.outline().is_verbatim(line.start)).last()
}

#[derive(Clone, Copy)]
struct BlockingSection {
    level: u8,
    /// Under such a heading every item is a finding, and otherwise only a box.
    has_red_dot: bool,
}

struct ReviewReader<'a> {
    doc: &'a Document,
    text: &'a str,
    /// The Blocking section that is being read.
    section: Option<BlockingSection>,
    open: Vec<Span>,
}

impl ReviewReader<'_> {
    fn read_block(&mut self, index: NodeIndex, node: &Node) {
        let first_line = &self.text[node.body()];
        if let Some(level) = heading_level(node, first_line) {
            if self.section.is_some_and(|section| level <= section.level) {
                self.section = None;
            }
            if names_blocking_section(first_line) {
                let has_red_dot = first_line.contains(RED_DOT);
                self.section.get_or_insert(BlockingSection { level, has_red_dot });
                return;
            }
        }
        if node.mark.is_ticked() || node.mark == Mark::Box('-') {
            return;
        }
        match node.kind {
            Kind::Item => self.read_item(index, node),
            Kind::Heading(_) => self.read_heading(index, node),
            Kind::Prose => self.read_red_dots(node),
            _ => {}
        }
    }

    fn read_item(&mut self, index: NodeIndex, item: &Node) {
        let whole = &self.text[item.span()];
        let has_open_box_below = self.doc.outline().descendants(index).iter().any(is_open_box);
        if self.section.is_some() && (is_open_box(item) || has_open_box_below) {
            let is_open = has_open_box_below || !is_resolved(whole);
            if is_open && !says_none(&self.text[item.text()]) {
                self.open.push(item.text());
            }
        } else if self.is_listed_under_red_dot(item) {
            if !is_resolved(whole) {
                self.open.push(item.text());
            }
        } else {
            self.read_red_dots(item);
        }
    }

    /// A heading that is a finding runs to the next heading.
    fn read_heading(&mut self, index: NodeIndex, heading: &Node) {
        let title = &self.text[heading.body()];
        let is_numbered = title.starts_with(|c: char| c.is_ascii_digit());
        let is_finding = is_own_finding(title) || (is_numbered && self.is_listed_under_red_dot(heading));
        if !is_finding {
            return;
        }
        let below = &self.doc.nodes()[index.plus(1)..];
        let last = below.iter().take_while(|node| !matches!(node.kind, Kind::Heading(_))).last();
        let finding = heading.span().to(last.unwrap_or(heading).span());
        if !is_resolved(&self.text[finding]) {
            self.open.push(heading.body());
        }
    }

    /// Each dot in a block starts a finding that runs to the next one.
    fn read_red_dots(&mut self, block: &Node) {
        let dots: Vec<Line> =
            lines_in(self.text, block.span()).filter(|line| is_own_finding(line.text)).collect();
        for (position, dot) in dots.iter().enumerate() {
            let start = if position == 0 && block.is_item() { block.span().start } else { dot.start };
            let end = match dots.get(position + 1) {
                Some(next) => next.start,
                None => block.span().end,
            };
            if !is_resolved(&self.text[start..end]) {
                self.open.push(self.text.span_of(dot.text));
            }
        }
    }

    fn is_listed_under_red_dot(&self, node: &Node) -> bool {
        self.section.is_some_and(|section| section.has_red_dot) && !says_none(&self.text[node.text()])
    }
}

fn heading_level(node: &Node, first_line: &str) -> Option<u8> {
    let is_bold = first_line.starts_with("**") && first_line.ends_with("**");
    match node.kind {
        Kind::Heading(level) => Some(level),
        Kind::Prose if is_bold && first_line.len() < LONGEST_BOLD_LINE => Some(BOLD_LINE_LEVEL),
        _ => None,
    }
}

fn is_open_box(node: &Node) -> bool {
    node.is_item() && node.mark.is_open()
}
