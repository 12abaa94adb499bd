//! Lines that look like tasks where Markdown shows none, and merge conflicts.

mod boxless;
mod inner_fence;
mod lookalike;
mod table;

use crate::syntax::{self, ConflictMarker, Document, Kind, Mark, Node, NodeTest};
use crate::text::words::strip_word;
use crate::text::{Span, SpanOf, lines_in};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hider {
    Fence,
    /// A fence ends early, at the end of one inside it. Its writer meant it to end at `closer`.
    InnerFence {
        closer: Span,
    },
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
    /// For a restyled task, this says how to write it so that it is read.
    pub advice: &'static str,
}

impl Hidden {
    pub fn restyled(span: Span) -> Self {
        Self::with_advice(span, "start its line with `- [ ]`")
    }

    fn with_advice(span: Span, advice: &'static str) -> Self {
        Self { by: Hider::Style, opener: span, first: span, boxes: 1, open: 1, advice }
    }
}

/// The bullet or number in front of a box has fewer bytes than this.
const LONGEST_LEAD: usize = 24;

/// The hidden tasks, and the merge conflicts.
pub(super) fn scan(doc: &Document) -> (Vec<Hidden>, Vec<Span>) {
    let text = doc.as_str();
    let mut hidden = Vec::new();
    for node in doc.nodes_where::<HidesTasks>() {
        scan_node(text, node, &mut hidden);
    }
    inner_fence::scan(doc, &mut hidden);
    table::scan(doc, &mut hidden);
    boxless::scan(doc, &mut hidden);
    hidden.sort_by_key(|found| found.opener);
    (hidden, conflicts(doc))
}

struct HidesTasks;

impl NodeTest for HidesTasks {
    fn holds(text: &str, node: &Node) -> bool {
        let mut hidden = Vec::new();
        scan_node(text, node, &mut hidden);
        !hidden.is_empty()
    }
}

fn scan_node(text: &str, node: &Node, hidden: &mut Vec<Hidden>) {
    match node.kind {
        Kind::Item => scan_item(text, node, hidden),
        Kind::Prose if node.indent().is_empty() => scan_lines(text, node.span(), hidden),
        Kind::Heading(_) => scan_heading(text, node, hidden),
        Kind::Fence { closed: false } => scan_block(text, node, Hider::Fence, hidden),
        Kind::Comment { closed: false } => scan_block(text, node, Hider::Comment, hidden),
        Kind::Html { verbatim: false } => scan_block(text, node, Hider::Html, hidden),
        _ => {}
    }
}

struct IsConflictMarker;

impl NodeTest for IsConflictMarker {
    fn holds(_: &str, node: &Node) -> bool {
        node.kind == Kind::Conflict
    }
}

/// Each run from a `<<<<<<<` to its `>>>>>>>`. Either alone is a conflict too.
fn conflicts(doc: &Document) -> Vec<Span> {
    let text = doc.as_str();
    let mut conflicts = Vec::new();
    let mut opener = None;
    for line in doc.nodes_where::<IsConflictMarker>().map(Node::span) {
        if text[line].starts_with('<') && opener.is_none() {
            opener = Some(line);
        } else if text[line].starts_with('>') {
            conflicts.push(opener.take().unwrap_or(line).to(line));
        }
    }
    if let Some(unclosed) = opener {
        conflicts.push(unclosed);
    }
    // A longer row of signs may be an ornament, unless all three markers of a conflict are there.
    conflicts.retain(|&conflict| {
        let mut markers = lines_in(text, conflict).filter_map(|line| ConflictMarker::of(line.text));
        let Some(first) = markers.next() else { return false };
        first.size == ConflictMarker::USUAL_SIZE
            || markers.filter(|marker| marker.size == first.size).count() >= 2
    });
    conflicts
}

fn scan_item(text: &str, item: &Node, hidden: &mut Vec<Hidden>) {
    let has_marker = item.mark != Mark::None;
    let is_field = item.field_name().is_some_and(|name| text.as_bytes()[name.start] != b'[')
        && !text[item.text()].starts_with(lookalike::DRAWN_BOXES);
    let is_one_line = item.wrapped_text().end == item.text().end;
    if is_one_line && (has_marker || is_field) {
        return;
    }
    let mut lines = item.wrapped_text();
    if has_marker {
        lines.start = item.text().end;
    }
    scan_lines(text, lines, hidden);
}

fn scan_lines(text: &str, lines: Span, hidden: &mut Vec<Hidden>) {
    for line in lines_in(text, lines) {
        if let Some(found) = lookalike::find(text, line.text) {
            hidden.push(found);
        } else if let Some(marker) = open_box(line.text) {
            hidden.push(Hidden::restyled(text.span_of(marker)));
        }
    }
}

fn scan_heading(text: &str, heading: &Node, hidden: &mut Vec<Hidden>) {
    let body = heading.body();
    if let Some(marker) = open_box(&text[body]) {
        hidden.push(Hidden::restyled(text.span_of(marker)));
    } else if text[body].ends_with(" [ ]") {
        hidden.push(Hidden::restyled(Span::new(body.end - "[ ]".len(), body.end)));
    }
}

/// The boxes in a block whose lines Markdown does not read.
fn scan_block(text: &str, block: &Node, by: Hider, hidden: &mut Vec<Hidden>) {
    let boxes = boxes_in_block(text, block);
    if let Some(&(_, first)) = boxes.first() {
        let open = boxes.iter().filter(|(mark, _)| !mark.is_ticked()).count();
        hidden.push(Hidden { by, opener: block.body(), first, boxes: boxes.len(), open, advice: "" });
    }
}

fn boxes_in_block(text: &str, block: &Node) -> Vec<(Mark, Span)> {
    let mut boxes = Vec::new();
    for line in lines_in(text, block.span()).skip(1) {
        let Some((_, body)) = syntax::bullet(line.text.trim()) else { continue };
        let Some((mark, marker)) = syntax::task_marker(body) else { continue };
        boxes.push((mark, text.span_of(marker)));
    }
    boxes
}

/// The box of `[ ] a`, `1.2 [ ] a`, `**[ ] a**`, `- [ ] a` or `Task 1: [ ] a`. One in a legend has no task.
fn open_box(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let bracket = line.bytes().take(LONGEST_LEAD).position(|byte| byte == b'[')?;
    let (lead, rest) = line.split_at(bracket);
    let (mark, marker) = syntax::marker(rest)?;
    let is_open = matches!(mark, Mark::Box(' ' | '~')) && marker != "[]";
    let title = rest[marker.len()..].trim_start();
    let is_legend = title.starts_with('=') || title.contains("[x]") || title.is_empty();
    if is_open && is_numbering(lead) && !is_legend { Some(marker) } else { None }
}

/// Whether any item has a box, or a tag that may stand for one.
fn has_markers(doc: &Document) -> bool {
    doc.nodes().iter().any(|node| node.is_item() && node.mark != Mark::None)
}

/// Whether `lead` is no more than a bullet or a number, such as `1.2` or `Task 1:`.
fn is_numbering(lead: &str) -> bool {
    let unbolded = lead.trim_start_matches('*');
    let number = ["task ", "step ", "t"].iter().find_map(|word| strip_word(unbolded, word)).unwrap_or(lead);
    number.chars().all(|c| !c.is_alphabetic() && !"`|\"'(".contains(c))
}
