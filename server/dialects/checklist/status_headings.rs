//! Numbered headings that are tasks because a line such as `Status: In Progress` follows them.

use crate::dialects::shared::headings::{self, Heading, Style};
use crate::model::{Marker, SignKind};
use crate::syntax::Document;
use crate::text::Span;

const STYLE: Style = Style { has_status_lines: true, takes_bare_titles: true, ..Style::TASKS };
/// `### 1.2 Title` is tried first, since such tasks may stand under a phase with a status of its own.
const STYLES: [Style; 2] = [
    Style { takes_numbers: true, ..STYLE },
    Style { labels: &["stage", "phase", "step", "milestone", "item", "story", "feature"], ..STYLE },
];

/// Empty where the boxes are the tasks: most phases have some, or most open boxes are outside the headings.
pub fn find(doc: &Document, markers: &[Marker]) -> Vec<Heading> {
    let text = doc.as_str();
    if !["tatus", "TATUS", "状态", "狀態"].iter().any(|word| text.contains(word)) {
        return Vec::new();
    }
    for style in &STYLES {
        let mut found = headings::find(doc, style, markers);
        let Some(first) = found.iter().find(|heading| heading.level > 1 && has_status(heading)) else {
            continue;
        };
        // A heading that lacks its status is a task as its neighbours are.
        let level = first.level;
        found.retain(|heading| heading.level == level);
        let with_status = found.iter().filter(|heading| has_status(heading)).count();
        let with_boxes = found.iter().filter(|heading| is_phase_of_boxes(heading)).count();
        let mut outside = headings::boxes_in(doc, Span::new(0, text.len()));
        outside.retain(|item| item.mark.is_open() && !holds(&found, item.span().start));
        if 2 * with_status >= found.len() && 2 * with_boxes < found.len() && outside.len() < with_status {
            return found;
        }
    }
    Vec::new()
}

fn has_status(heading: &Heading) -> bool {
    heading.task.heading.as_ref().is_some_and(|own| own.sign(SignKind::Word).is_some())
}

/// An id such as `1.2` or `US-001` is a task's, and the boxes below it are its criteria.
fn is_phase_of_boxes(heading: &Heading) -> bool {
    heading.task.criteria > 0 && !heading.task.id.contains(['.', '-'])
}

fn holds(headings: &[Heading], offset: usize) -> bool {
    let started = headings.partition_point(|heading| heading.task.span.start <= offset);
    headings[..started].last().is_some_and(|heading| heading.task.span.contains(offset))
}
