//! Lines that look like tasks where Markdown shows none, and merge conflicts.

use crate::syntax::{self, Document, Kind, Mark, Node};
use crate::text::{Span, SpanOf, lines_in};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hider {
    Fence,
    Comment,
    Html,
    /// The task is written as a heading.
    Heading,
    /// The box stands under a plain bullet, where only top-level items are tasks.
    Nesting,
}

#[derive(Clone, Debug)]
pub struct Hidden {
    pub by: Hider,
    /// The line that hides them, or the box in a heading.
    pub opener: Span,
    pub first: Span,
    pub boxes: usize,
    pub open: usize,
}

pub(super) fn scan(doc: &Document) -> (Vec<Hidden>, Vec<Span>) {
    let text = doc.as_str();
    let (mut hidden, mut conflicts) = (Vec::new(), Vec::new());
    let mut conflict_start = None;
    for node in doc.nodes() {
        match node.kind {
            Kind::Fence { closed: false } => hidden.extend(swallowed(text, node, Hider::Fence)),
            Kind::Comment { closed: false } => hidden.extend(swallowed(text, node, Hider::Comment)),
            Kind::Html { verbatim: false } => hidden.extend(swallowed(text, node, Hider::Html)),
            Kind::Heading(_) => hidden.extend(in_heading(text, node)),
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
        let (mark, marker) = syntax::marker(syntax::bullet(line.text.trim())?.1)?;
        let is_task =
            matches!(mark, Mark::Box(' ' | 'x' | 'X' | '~' | '!' | '-')) || marker.starts_with("[BLOCKED");
        is_task.then(|| (mark.is_ticked(), text.span_of(marker)))
    });
    let (ticked, first) = boxes.next()?;
    let (boxes, open) = boxes
        .fold((1, usize::from(!ticked)), |(all, open), (ticked, _)| (all + 1, open + usize::from(!ticked)));
    Some(Hidden { by, opener: node.body(), first, boxes, open })
}

/// `### 1. [ ] a`, `### - [ ] a` and `### Task 1: [ ] a`.
fn in_heading(text: &str, node: &Node) -> Option<Hidden> {
    let body = &text[node.body()];
    let (before, rest) = body.split_at(body.find('[')?);
    let (mark, marker) = syntax::marker(rest)?;
    let numbering =
        before.split_whitespace().count() <= 2 && !before.trim_end().ends_with(char::is_alphabetic);
    let span = text.span_of(marker);
    (mark == Mark::Box(' ') && marker.len() > 2 && numbering && !before.contains('`')).then_some(Hidden {
        by: Hider::Heading,
        opener: span,
        first: span,
        boxes: 1,
        open: 1,
    })
}
