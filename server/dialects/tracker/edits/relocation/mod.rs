//! Moving whole items between sections, without losing a line.

mod block;
mod destination;
mod indentation;
mod placeholder;
mod seams;

pub use block::block;
pub use destination::{Destination, work_section};
pub use placeholder::is_placeholder;

use self::indentation::{indented, renumbered, unindented};
use crate::dialects::tracker::TrackerCx;
use crate::dialects::tracker::section::{self, Purpose};
use crate::dialects::tracker::style::loses_style;
use crate::model::{GroupIndex, Outcome, TaskIndex};
use crate::syntax::{Kind, Node};
use crate::text::words::split_digits;
use crate::text::{self, Edit, Span, line_ending};

/// CommonMark allows nine digits.
const HIGHEST_NUMBER: u32 = 999_999_999;

/// Moves one item, with `changes` made to it.
pub fn move_item(cx: &TrackerCx, task: TaskIndex, changes: Vec<Edit>, destination: Destination) -> Outcome {
    let mut relocation = Relocation::new(cx);
    let lines = relocation.take(task, changes);
    relocation.put(destination, lines);
    relocation.finish()
}

/// A set of whole-line removals and insertions.
pub struct Relocation<'a> {
    cx: &'a TrackerCx<'a>,
    edits: Vec<Edit>,
    /// The items that leave their section.
    taken: Vec<TaskIndex>,
    /// The sections that get an item.
    filled: Vec<GroupIndex>,
    refusal: Option<String>,
}

impl<'a> Relocation<'a> {
    pub fn new(cx: &'a TrackerCx<'a>) -> Self {
        Self { cx, edits: Vec::new(), taken: Vec::new(), filled: Vec::new(), refusal: None }
    }

    /// Removes an item, and returns its lines with `changes` made, unindented and each ended.
    pub fn take(&mut self, task: TaskIndex, changes: Vec<Edit>) -> String {
        self.taken.push(task);
        self.lift(task, changes, &self.cx.text[self.cx.node(task).indent()])
    }

    /// Removes an item that goes to another place in its own list.
    pub fn take_as_is(&mut self, task: TaskIndex) -> String {
        self.lift(task, Vec::new(), "")
    }

    fn lift(&mut self, task: TaskIndex, changes: Vec<Edit>, indent: &str) -> String {
        let cx = self.cx;
        let span = block(cx, task);
        if cx.doc.outline().within(span).iter().any(is_unclosed) {
            let name = cx.name(task);
            self.refusal =
                Some(format!("{name} holds a code block or comment that is not closed; close it first"));
        }
        self.edits.push(Edit::delete(span));

        let mut changed = text::apply_within(cx.text, span, changes);
        if !changed.ends_with(['\n', '\r']) {
            changed += line_ending(cx.text);
        }
        unindented(&changed, indent)
    }

    /// `lines` are ended with the file's own line ends.
    pub fn put(&mut self, destination: Destination, lines: String) {
        match destination {
            Destination::Offset(offset) => self.insert(offset, self.numbered_as_at(offset, lines)),
            Destination::Section(group) => self.append(group, lines),
            Destination::Purpose(purpose) => match section::find(self.cx, purpose) {
                Some(group) => self.append(group, lines),
                None => self.create(purpose, &lines),
            },
        }
    }

    fn append(&mut self, group: GroupIndex, lines: String) {
        let cx = self.cx;
        self.filled.push(group);
        let nodes = section::nodes(cx, group);
        if let Some(placeholder) = nodes.iter().find(|node| is_placeholder(cx, node)) {
            self.edits.push(Edit::delete(placeholder.span()));
            self.insert_padded(placeholder.span().end, lines);
        } else if let Some(last) = nodes.iter().rev().find_map(|node| top_level_task(cx, node)) {
            let lines = renumbered(lines, &bullet_after(cx, last));
            self.insert(block::place_behind(cx, last), indented(&lines, &cx.text[cx.node(last).indent()]));
        } else {
            let ending = line_ending(cx.text);
            self.insert_padded(destination::end_of_content(cx, group), format!("{ending}{lines}"));
        }
    }

    /// A numbered item that goes in place of another takes that one's number.
    fn numbered_as_at(&self, offset: usize, lines: String) -> String {
        let cx = self.cx;
        let below = cx.plan.tasks.partition_point(|task| task.span.start < offset);
        if cx.plan.tasks.get(below).is_none() || block(cx, below).start != offset {
            return lines;
        }
        renumbered(lines, cx.text[cx.node(below).bullet()].trim_end())
    }

    /// Adds an empty Progress section if the file would no longer show its schema without the `leaving` items.
    pub fn keep_style_without(&mut self, leaving: &[TaskIndex]) {
        if loses_style(self.cx, leaving) {
            self.create(Purpose::Progress, &[placeholder::PLACEHOLDER, line_ending(self.cx.text)].concat());
        }
    }

    /// Creates a missing section that holds `lines`.
    fn create(&mut self, purpose: Purpose, lines: &str) {
        let ending = line_ending(self.cx.text);
        let offset = destination::start_of_new_section(self.cx, purpose);
        let gap = if seams::is_blank_above(self.cx.text, offset) { "" } else { ending };
        self.insert_padded(offset, format!("{gap}## {}{ending}{ending}{lines}", purpose.heading()));
    }

    /// Inserts `lines`, with a blank line between them and any text below.
    fn insert_padded(&mut self, offset: usize, mut lines: String) {
        if seams::line_from(self.cx.text, offset).is_some_and(|below| !below.is_blank()) {
            lines += line_ending(self.cx.text);
        }
        self.insert(offset, lines);
    }

    fn insert(&mut self, offset: usize, lines: String) {
        if let Some(unclosed) = unclosed_block_around(self.cx, offset) {
            let line = self.cx.line(unclosed.span().start);
            self.refusal = Some(format!(
                "the code block or comment on line {line} is not closed and would hide the item; close it \
                    first"
            ));
        }
        self.edits.push(Edit::insert(offset, lines));
    }

    pub fn finish(mut self) -> Outcome {
        if let Some(refusal) = self.refusal {
            return Err(refusal);
        }
        self.taken.sort_unstable();
        if let Some(placeholder) = placeholder::for_emptied_progress(self.cx, &self.taken, &self.filled) {
            // First, since a new section may be inserted at the same place.
            self.edits.insert(0, placeholder);
        }
        Ok(seams::smoothed(self.cx, self.edits))
    }
}

fn top_level_task(cx: &TrackerCx, node: &Node) -> Option<TaskIndex> {
    if node.depth == 0 && node.is_item() { cx.plan.task_at(node.span().start, cx.text) } else { None }
}

/// The bullet or number of an item that follows `task` in its list.
fn bullet_after(cx: &TrackerCx, task: TaskIndex) -> String {
    let bullet = cx.text[cx.node(task).bullet()].trim_end();
    let (digits, delimiter) = split_digits(bullet);
    match digits.parse::<u32>() {
        Ok(number) if number < HIGHEST_NUMBER => format!("{}{delimiter}", number + 1),
        _ => bullet.to_owned(),
    }
}

fn is_unclosed(node: &Node) -> bool {
    matches!(node.kind, Kind::Fence { closed: false } | Kind::Comment { closed: false })
}

fn unclosed_block_around<'a>(cx: &TrackerCx<'a>, offset: usize) -> Option<&'a Node> {
    let above = cx.doc.outline().within(Span::new(0, offset)).last()?;
    let reaches_offset = above.span().end > offset || cx.doc.nodes().last() == Some(above);
    if is_unclosed(above) && above.depth == 0 && reaches_offset { Some(above) } else { None }
}
