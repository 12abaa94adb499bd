//! Where a new task goes, and which task it is written like.

use super::open_work::{self, Destination};
use super::samples;
use crate::model::edits::{child_prefix, ends_in_html, would_continue_bullet};
use crate::model::{Cx, GroupIndex, Relation, Role, TaskIndex};
use crate::syntax::{Kind, Node, is_ruler};
use crate::text::words::split_digits;
use crate::text::{BOM, ListIndex, Span, line_at};

pub struct Spot {
    /// The start of a line, or the end of the text.
    pub offset: usize,
    /// The indentation with the bullet or hashes.
    pub prefix: String,
    /// The task that it is written like. `None` in a file without tasks.
    pub neighbour: Option<TaskIndex>,
    pub parent: Option<TaskIndex>,
    /// The new task's parent has no other sub-task, so the neighbour is no sibling.
    pub is_first_child: bool,
    pub group: Option<GroupIndex>,
    pub has_gap_above: bool,
}

impl Spot {
    pub fn find(cx: &Cx, anchor: Option<TaskIndex>, relation: Relation) -> Result<Self, String> {
        let mut spot = match anchor {
            Some(parent) if relation == Relation::Under => Self::under(cx, parent),
            Some(sibling) => Self::after(cx, sibling),
            None => Self::in_section(cx, relation).unwrap_or_else(|| Self::with_open_work(cx)),
        };
        let above = cx.doc.outline().within(Span::new(0, spot.offset)).last();
        if let Some(block) = above
            && matches!(block.kind, Kind::Fence { closed: false } | Kind::Comment { closed: false })
        {
            let line = cx.line(block.span().start);
            return Err(format!("the code block or comment on line {line} is not closed; close it first"));
        }
        if let Some(task) = spot.parent.or(spot.neighbour)
            && ends_in_html(cx, Span::new(cx.task(task).span.start, spot.offset))
        {
            spot.has_gap_above = true;
        }
        // Right below a paragraph, `2.` starts no list.
        let is_below_paragraph = above.is_some_and(|block| block.kind == Kind::Prose && block.depth == 0);
        if is_below_paragraph && spot.prefix.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
            spot.has_gap_above = true;
        }
        Ok(spot)
    }

    pub fn is_heading(&self) -> bool {
        self.prefix.trim_start().starts_with('#')
    }

    pub fn needs_gap_below(&self, cx: &Cx) -> bool {
        self.offset < cx.text.len() && would_continue_bullet(line_at(cx.text, self.offset).text)
    }

    fn with_open_work(cx: &Cx) -> Self {
        let candidates = outermost_tasks(cx);
        match open_work::find(cx, &candidates) {
            Destination::Behind(task) => Self::after(cx, task),
            Destination::Above(heading) => Self::above(cx, heading, candidates.last().copied()),
            Destination::EndOfFile => Self::at_end(cx),
        }
    }

    fn in_section(cx: &Cx, relation: Relation) -> Option<Self> {
        let Relation::At(offset) = relation else { return None };
        let outermost = Vec::from_iter(cx.plan.tasks.keys().filter(|&task| parent_of(cx, task).is_none()));
        match open_work::in_section_at(cx, &outermost, offset)? {
            Destination::Behind(task) => Some(Self::after(cx, task)),
            Destination::Above(heading) => {
                let above = outermost.iter().rfind(|&&task| cx.task(task).span.start < heading);
                Some(Self::above(cx, heading, above.or(outermost.first()).copied()))
            }
            Destination::EndOfFile => None,
        }
    }

    fn after(cx: &Cx, sibling: TaskIndex) -> Self {
        let node = cx.node(sibling);
        Self {
            offset: samples::end_behind(cx, node, end_of_family(cx, sibling)),
            prefix: next_prefix(cx, node),
            neighbour: Some(sibling),
            parent: parent_of(cx, sibling),
            is_first_child: false,
            group: cx.task(sibling).group,
            has_gap_above: !node.is_item() || is_spaced_like(cx, sibling),
        }
    }

    fn under(cx: &Cx, parent: TaskIndex) -> Self {
        if let Some(last) =
            cx.plan.parts(cx.text, parent).filter(|&task| parent_of(cx, task) == Some(parent)).last()
        {
            let spot = Self::after(cx, last);
            // Behind a fence at the margin, only its id would make the new task a part.
            let is_part_by_id = cx.task(last).id.contains('.');
            let end = end_of_family(cx, parent);
            return Self { offset: if is_part_by_id { spot.offset.max(end) } else { end }, ..spot };
        }
        let other_child = cx.plan.tasks.keys().find(|&task| parent_of(cx, task).is_some());
        let children_are_flush = other_child.is_some_and(|child| cx.task(child).parent.is_none());
        let prefix = if children_are_flush {
            next_prefix(cx, cx.node(parent))
        } else {
            child_prefix(cx, cx.node_index(parent))
        };
        Self {
            offset: end_of_family(cx, parent),
            prefix,
            neighbour: other_child.or(Some(parent)),
            parent: Some(parent),
            is_first_child: true,
            group: cx.task(parent).group,
            has_gap_above: false,
        }
    }

    /// Behind the text that stands above `heading`, and above a ruler between the two.
    fn above(cx: &Cx, heading: usize, neighbour: Option<TaskIndex>) -> Self {
        let mut content = cx.text[..heading].trim_end();
        let last_line = line_at(cx.text, content.len());
        let has_gap = last_line.start > 0 && line_at(cx.text, last_line.start - 1).is_blank();
        if is_ruler(last_line.text.trim()) && has_gap {
            content = cx.text[..last_line.start].trim_end();
        }
        let is_first_line = content.trim_start_matches(BOM).is_empty();
        let offset = if is_first_line { heading } else { line_at(cx.text, content.len()).next };
        Self {
            offset,
            prefix: neighbour.map_or("- ".into(), |task| first_prefix(cx, cx.node(task))),
            neighbour,
            parent: None,
            is_first_child: false,
            group: cx.plan.groups.rposition(|group| group.span.start < offset),
            has_gap_above: !is_first_line,
        }
    }

    fn at_end(cx: &Cx) -> Self {
        let content = cx.text.trim_end();
        let offset = if content.is_empty() { cx.text.len() } else { line_at(cx.text, content.len()).next };
        Self {
            offset,
            prefix: "- ".into(),
            neighbour: None,
            parent: None,
            is_first_child: false,
            group: cx.plan.groups.last_key(),
            has_gap_above: !cx.doc.nodes().is_empty(),
        }
    }
}

/// Those that a new task may follow.
fn outermost_tasks(cx: &Cx) -> Vec<TaskIndex> {
    let outermost = cx.plan.tasks.keys().filter(|&task| parent_of(cx, task).is_none());
    let is_in_play = |&task: &TaskIndex| {
        let is_in_parked_section = cx.task(task).parked.as_ref().is_some_and(|parked| parked.is_by_section);
        cx.task(task).role != Role::Uncounted && !is_in_parked_section
    };
    outermost.filter(is_in_play).collect()
}

fn parent_of(cx: &Cx, task: TaskIndex) -> Option<TaskIndex> {
    cx.plan.parents(cx.text)[task]
}

fn end_of_family(cx: &Cx, head: TaskIndex) -> usize {
    let mut end = cx.task(head).span.end;
    for part in cx.plan.parts(cx.text, head) {
        end = end.max(cx.task(part).span.end);
    }
    if !cx.place.dialect.form.has_unindented_details {
        return end;
    }
    let next_task = cx.plan.tasks.iter().find(|task| task.span.start >= end);
    let limit = next_task.map_or(cx.text.len(), |task| task.span.start);
    for node in cx.doc.outline().within(Span::new(end, limit)) {
        if matches!(node.kind, Kind::Heading(_)) || cx.text[node.body()].starts_with("---") {
            break;
        }
        end = end.max(node.span().end);
    }
    end
}

/// The start of a line like that of `node`, with the next number in an ordered list.
fn next_prefix(cx: &Cx, node: &Node) -> String {
    let indent = &cx.text[node.indent()];
    let bullet = &cx.text[node.bullet()];
    let spaced =
        if bullet.ends_with([' ', '\t']) { bullet.to_owned() } else { format!("{} ", bullet.trim_end()) };
    let (digits, rest) = split_digits(&spaced);
    match digits.parse::<u64>() {
        Ok(number) => format!("{indent}{}{rest}", number + 1),
        Err(_) => format!("{indent}{spaced}"),
    }
}

/// The same for the first item of a list.
fn first_prefix(cx: &Cx, node: &Node) -> String {
    let prefix = next_prefix(cx, node);
    match split_digits(prefix.trim_start()) {
        ("", rest) => rest.to_owned(),
        (_, rest) => format!("1{rest}"),
    }
}

/// Whether blank lines part the tasks at the level of `sibling`. The nearest pair decides.
fn is_spaced_like(cx: &Cx, sibling: TaskIndex) -> bool {
    let level = |task: TaskIndex| (cx.node(task).depth, cx.task(task).id.matches('.').count());
    let above = cx.plan.tasks.keys().take(sibling.position() + 1).rev();
    let below = cx.plan.tasks.keys().skip(sibling.position() + 1);
    for task in above.chain(below).filter(|&task| level(task) == level(sibling)) {
        let Some(previous) = task.previous() else { continue };
        let Some(gap) = cx.text.get(cx.task(previous).span.end..cx.task(task).span.start) else { continue };
        if gap.trim().is_empty() && parent_of(cx, task) != Some(previous) {
            return !gap.is_empty();
        }
    }
    false
}
