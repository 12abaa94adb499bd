//! Lines that look like tasks where Markdown shows none, and merge conflicts.

use crate::syntax::{self, Document, Kind, Mark, Node};
use crate::text::{Span, SpanOf, lines_in};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hider {
    Fence,
    Comment,
    Html,
    /// The task is written as a heading, or in some other way than the dialect reads.
    Style,
}

#[derive(Clone, Debug)]
pub struct Hidden {
    pub by: Hider,
    /// The line that hides them, or the restyled task's own box.
    pub opener: Span,
    pub first: Span,
    pub boxes: usize,
    pub open: usize,
}

impl Hidden {
    pub fn restyled(span: Span) -> Self {
        Self { by: Hider::Style, opener: span, first: span, boxes: 1, open: 1 }
    }
}

pub(super) fn scan(doc: &Document) -> (Vec<Hidden>, Vec<Span>) {
    let text = doc.as_str();
    let (mut hidden, mut conflicts) = (Vec::new(), Vec::new());
    let mut conflict_start = None;
    let restyled = |line: &str| open_box(line).map(|marker| Hidden::restyled(text.span_of(marker)));
    for node in doc.nodes() {
        match node.kind {
            Kind::Item
                if node.field_name().is_some_and(|name| text.as_bytes()[name.start] != b'[')
                    && node.wrapped_text() == node.text() => {}
            Kind::Item if node.mark != Mark::None && node.wrapped_text() == node.text() => {}
            Kind::Item => {
                let lines = lines_in(text, node.wrapped_text()).skip(usize::from(node.mark != Mark::None));
                hidden.extend(lines.filter_map(|line| restyled(line.text)));
            }
            Kind::Prose if node.indent().is_empty() => {
                hidden.extend(lines_in(text, node.span()).filter_map(|line| restyled(line.text)))
            }
            Kind::Heading(_) => {
                let title = &text[node.body()];
                hidden.extend(
                    restyled(title).or(title
                        .ends_with(" [ ]")
                        .then(|| Hidden::restyled(text.span_of(&title[title.len() - 3..])))),
                );
            }
            Kind::Fence { closed: false } => hidden.extend(swallowed(text, node, Hider::Fence)),
            Kind::Comment { closed: false } => hidden.extend(swallowed(text, node, Hider::Comment)),
            Kind::Html { verbatim: false } => hidden.extend(swallowed(text, node, Hider::Html)),
            Kind::Conflict if text[node.span()].starts_with('<') => {
                _ = conflict_start.get_or_insert(node.span())
            }
            Kind::Conflict if text[node.span()].starts_with('>') => {
                conflicts.push(conflict_start.take().unwrap_or(node.span()).to(node.span()));
            }
            _ => {}
        }
    }
    conflicts.extend(conflict_start);
    (hidden, conflicts)
}

fn swallowed(text: &str, node: &Node, by: Hider) -> Option<Hidden> {
    let mut boxes = lines_in(text, node.span()).skip(1).filter_map(|line| {
        let (mark, marker) = syntax::task_marker(syntax::bullet(line.text.trim())?.1)?;
        Some((mark.is_ticked(), text.span_of(marker)))
    });
    let (ticked, first) = boxes.next()?;
    let (boxes, open) = boxes
        .fold((1, usize::from(!ticked)), |(all, open), (ticked, _)| (all + 1, open + usize::from(!ticked)));
    Some(Hidden { by, opener: node.body(), first, boxes, open })
}

/// The box of `[ ] a`, `1.2 [ ] a`, `**[ ] a**`, `- [ ] a` or `Task 1: [ ] a`. One in a legend has no task.
fn open_box(line: &str) -> Option<&str> {
    const LONGEST_LEAD: usize = 24;
    let line = line.trim_start();
    let (before, rest) = line.split_at(line.bytes().take(LONGEST_LEAD).position(|byte| byte == b'[')?);
    let (mark, marker) = syntax::marker(rest)?;
    let numbering = ["task ", "step ", "t"]
        .iter()
        .find_map(|word| crate::text::words::strip_word(before.trim_start_matches('*'), word))
        .unwrap_or(before);
    let is_lead = numbering.chars().all(|c| !c.is_alphabetic() && !"`|\"'(".contains(c));
    let title = rest[marker.len()..].trim_start();
    let is_legend = title.starts_with('=') || title.contains("[x]") || title.is_empty();
    (matches!(mark, Mark::Box(' ' | '~')) && marker.len() > 2 && is_lead && !is_legend).then_some(marker)
}
