//! A list of tasks that are usually boxes, and in some files headings.

use super::boxes;
use super::dotted_id::NumberedTitle;
use super::headings::{self, Heading, Style};
use crate::model::{Marker, Plan, Task};
use crate::syntax::{Document, Node};
use crate::text::Span;
use crate::text::words::split_digits;

const STYLE: Style = Style { takes_unlabelled: true, has_status_lines: true, ..Style::TASKS };

/// `add` pushes each task that the dialect keeps.
pub fn read(doc: &Document, markers: &[Marker], add: impl FnMut(&mut Plan, Task)) -> Plan {
    read_found(doc, task_headings(doc, markers), markers, add)
}

/// The tasks are the headings that were `found`, or the boxes if there are none.
pub fn read_found(
    doc: &Document,
    found: Vec<Heading>,
    markers: &[Marker],
    add: impl FnMut(&mut Plan, Task),
) -> Plan {
    if found.is_empty() { boxes::read_nested(doc, markers, add) } else { headings::read(doc, found, add) }
}

/// Empty where the boxes are the tasks.
pub fn task_headings(doc: &Document, markers: &[Marker]) -> Vec<Heading> {
    let text = doc.as_str();
    let all_boxes = headings::boxes_in(doc, Span::new(0, text.len()));
    if all_boxes.iter().any(|item| starts_with_code(&text[item.text()])) {
        return Vec::new();
    }
    let found = headings::find(doc, &STYLE, markers);
    if are_the_tasks(text, &found, &all_boxes) { found } else { Vec::new() }
}

/// A code is an id such as `T001` or `**T-001**`.
fn starts_with_code(title: &str) -> bool {
    const LEAST_DIGITS: usize = 3;
    let word = title.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '_');
    let Some(number) = word.strip_prefix("T-").or(word.strip_prefix('T')) else { return false };
    split_digits(number).0.len() >= LEAST_DIGITS
}

/// Boxes with ids are the tasks, and so are those under a heading that has no box or code of its own.
fn are_the_tasks(text: &str, headings: &[Heading], all_boxes: &[&Node]) -> bool {
    if headings.is_empty() {
        return false;
    }
    if headings.iter().any(|heading| starts_with_code(&heading.task.id)) {
        return true;
    }
    let criteria: usize = headings.iter().map(|heading| heading.task.criteria as usize).sum();
    let has_boxed_heading = headings.iter().any(|heading| text[heading.task.marker].starts_with('['));
    let are_most_outside = all_boxes.len() - criteria > headings.len() + criteria;
    let has_numbered_box = all_boxes.iter().any(|item| NumberedTitle::read(&text[item.text()]).is_some());
    (has_boxed_heading || criteria == 0) && !are_most_outside && !has_numbered_box
}
