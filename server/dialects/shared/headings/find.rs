//! Which headings are tasks, how far each reaches, and what state it is in.

use super::title::Title;
use super::{Style, sign};
use crate::dialects::shared::legend::is_legend;
use crate::model::{Marker, State, Task, TaskHeading};
use crate::syntax::{Document, Kind, Mark, Node, NodeIndex};
use crate::text::{Span, SpanOf, indices, line_at};

/// A line that opens in bold ranks below every real heading.
const BOLD_LINE_LEVEL: u8 = 7;

pub struct Heading {
    pub task: Task,
    pub level: u8,
}

/// A task's heading, with the blocks below it.
struct TaskSection<'a> {
    node: NodeIndex,
    level: u8,
    title: Title<'a>,
    end: usize,
}

/// The headings that are tasks, in file order. None lies inside another.
pub fn find(doc: &Document, style: &Style, markers: &[Marker]) -> Vec<Heading> {
    let found = find_in_style(doc, style, markers);
    if !found.is_empty() {
        return found;
    }
    // `Task 3 Notes` may be about a task, so such a heading needs a state to be one.
    let mut bare = find_in_style(doc, &Style { takes_bare_titles: true, ..*style }, markers);
    bare.retain(|heading| heading.task.records_state());
    bare
}

fn find_in_style(doc: &Document, style: &Style, markers: &[Marker]) -> Vec<Heading> {
    let mut found: Vec<Heading> = Vec::new();
    for section in sections(doc, style) {
        let heading = Heading { task: read_task(doc, &section, style, markers), level: section.level };
        found.pop_if(|above| only_groups(above, &heading));
        found.push(heading);
    }
    found
}

/// The items in `span` that have a box.
pub fn boxes_in(doc: &Document, span: Span) -> Vec<&Node> {
    let outline = doc.outline();
    let mut found = Vec::new();
    for index in indices(outline.first_from(span.start)..outline.first_from(span.end)) {
        let node = &doc.nodes()[index];
        if node.is_item() && matches!(node.mark, Mark::Box(_)) && !is_legend(doc, index) {
            found.push(node);
        }
    }
    found
}

fn sections<'a>(doc: &'a Document, style: &Style) -> Vec<TaskSection<'a>> {
    let mut sections: Vec<TaskSection> = Vec::new();
    let mut is_in_task = false;
    for (index, node) in doc.nodes().iter_enumerated().filter(|(_, node)| node.depth == 0) {
        if let Some(level) = level_of(doc, node, style) {
            if let Some(title) = Title::read(&doc.as_str()[node.body()], style) {
                sections.push(TaskSection { node: index, level, title, end: 0 });
                is_in_task = true;
            } else if node.kind != Kind::Prose && sections.last().is_some_and(|last| level <= last.level) {
                is_in_task = false;
            }
        }
        if is_in_task && let Some(last) = sections.last_mut() {
            last.end = node.span().end;
        }
    }
    sections
}

fn level_of(doc: &Document, node: &Node, style: &Style) -> Option<u8> {
    match node.kind {
        Kind::Heading(level) => Some(level),
        Kind::Prose if style.takes_bold_lines && doc.as_str()[node.body()].starts_with("**") => {
            Some(BOLD_LINE_LEVEL)
        }
        _ => None,
    }
}

fn read_task(doc: &Document, section: &TaskSection, style: &Style, markers: &[Marker]) -> Task {
    let text = doc.as_str();
    let mut task = Task::at(section.node, &doc.nodes()[section.node], State::Open);
    task.span.end = section.end;
    task.title = text.span_of(section.title.words);
    task.wrapped_end = task.title.end;
    task.marker = Span::at(task.title.start);
    if let Some(id) = section.title.id {
        task.id = id.into();
        task.id_span = Some(text.span_of(id));
    }
    let mut is_begun = false;
    for criterion in boxes_in(doc, task.span) {
        task.criteria += 1;
        task.open_criteria += u32::from(TaskHeading::is_left_to_do(criterion.mark, markers));
        is_begun |= Marker::state_of(markers, criterion.mark) != Some(State::Open);
    }
    let body = Span::new(line_at(text, task.title.end).next.min(section.end), section.end);
    let signs = sign::read(doc, &section.title, body, style, markers);
    if let Some(deciding) = signs.first() {
        task.marker = deciding.span;
        task.state = deciding.state;
    } else if is_begun {
        task.state = if task.open_criteria == 0 { State::Done } else { State::Active };
    }
    task.heading = Some(Box::new(TaskHeading { signs, is_logged: false }));
    task
}

/// Whether `above` only groups tasks, as `## Task 2` does if it has no boxes and `### Task 2.1` follows.
fn only_groups(above: &Heading, below: &Heading) -> bool {
    let is_part = below.task.id.starts_with(above.task.id.as_str()) || above.level == 1;
    above.level < below.level && above.task.criteria == 0 && is_part
}
