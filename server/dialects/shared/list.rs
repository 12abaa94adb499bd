//! A list of tasks that are usually boxes, and in some files headings.

use super::boxes;
use super::dotted_id::NumberedTitle;
use super::headings::{self, Heading, Style};
use crate::model::{Marker, Plan, Task};
use crate::syntax::Document;
use crate::text::Span;
use crate::text::words::pattern;

const STYLE: Style = Style { takes_unlabelled: true, has_status_lines: true, ..Style::TASKS };

/// `add` pushes each task that the dialect keeps.
pub fn read(doc: &Document, markers: &[Marker], add: impl FnMut(&mut Plan, Task)) -> Plan {
    let found = headings::find(doc, &STYLE, markers);
    if are_the_tasks(doc, &found) {
        headings::read(doc, found, add)
    } else {
        boxes::read_nested(doc, markers, add)
    }
}

/// Boxes with ids are the tasks, and so are those under a heading that has no box or code of its own.
fn are_the_tasks(doc: &Document, headings: &[Heading]) -> bool {
    if headings.is_empty() {
        return false;
    }
    let text = doc.as_str();
    let all_boxes = headings::boxes_in(doc, Span::new(0, text.len()));
    let is_code = |title: &str| pattern!(r"^\W*T-?[0-9]{3}").is_match(title);
    if all_boxes.iter().any(|item| is_code(&text[item.text()])) {
        return false;
    }
    if headings.iter().any(|heading| is_code(&heading.task.id)) {
        return true;
    }
    let criteria: usize = headings.iter().map(|heading| heading.task.criteria as usize).sum();
    let has_boxed_heading = headings.iter().any(|heading| text[heading.task.marker].starts_with('['));
    let are_most_outside = all_boxes.len() - criteria > headings.len() + criteria;
    let has_numbered_box = all_boxes.iter().any(|item| NumberedTitle::read(&text[item.text()]).is_some());
    (has_boxed_heading || criteria == 0) && !are_most_outside && !has_numbered_box
}
