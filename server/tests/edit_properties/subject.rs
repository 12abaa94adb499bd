//! Which lines belong to the task at the cursor, by indentation and headings alone.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use super::grammar::{BOXED_HEADING, COMMENT, ITEM, Line, PHASE_HEADING, STATUS, TASK_HEADING, lines};
use super::request::Request;

/// The lines of the task at the cursor, with its details and parts.
pub fn task_lines(request: &Request, cursor: usize) -> Vec<Line<'_>> {
    let all = lines(&request.text);
    let verbatim = fences_and_comments(&request.text);
    let mut outline = all.clone();
    outline.retain(|line| !verbatim.iter().any(|block| block.start < line.start && line.start < block.end));
    let (above, below) = outline.split_at(outline.partition_point(|line| line.start <= cursor));
    let Some(first) = task_heading(request, above).or(item(request, above)) else { return Vec::new() };
    let end = below.iter().find(|line| ends(first, line)).map_or(usize::MAX, |line| line.start);
    all.into_iter().filter(|line| first.start <= line.start && line.start < end).collect()
}

fn task_heading<'a>(request: &Request, above: &[Line<'a>]) -> Option<Line<'a>> {
    if request.is_for_tracker() {
        return heading_with_status(request, above);
    }
    let has_phases = request.path.ends_with("task_plan.md");
    let mut outermost = None;
    let mut inner_level = usize::MAX;
    for line in above.iter().rev() {
        let Some(level) = line.heading_level().filter(|&level| level < inner_level) else { continue };
        inner_level = level;
        if line.is(&BOXED_HEADING) || line.is(if has_phases { &PHASE_HEADING } else { &TASK_HEADING }) {
            outermost = Some(*line);
        }
    }
    outermost.or_else(|| heading_with_status(request, above))
}

/// A numbered heading with a status and no box is a task, even in a file with a tracker's name.
fn heading_with_status<'a>(request: &Request, above: &[Line<'a>]) -> Option<Line<'a>> {
    let heading = *above.iter().rfind(|line| line.heading_level().is_some())?;
    let mut own = lines(&request.text[heading.end()..]);
    own.truncate(own.iter().position(|line| line.heading_level().is_some()).unwrap_or(own.len()));
    let is_task = own.iter().any(|line| line.is(&STATUS)) && !own.iter().any(|line| line.is(&ITEM));
    if is_task && (heading.is(&PHASE_HEADING) || heading.is(&TASK_HEADING)) { Some(heading) } else { None }
}

/// In a tracker every box is an item. Elsewhere a nested box may be a criterion of the box around it.
fn item<'a>(request: &Request, above: &[Line<'a>]) -> Option<Line<'a>> {
    let cursor_line = above.last()?;
    if request.is_for_tracker() && cursor_line.is(&ITEM) {
        return Some(*cursor_line);
    }
    let mut outermost: Option<Line> = None;
    for line in above.iter().rev() {
        if line.heading_level().is_some() && line.indentation() == 0 {
            break;
        }
        if line.is(&ITEM) && outermost.is_none_or(|inner| line.indentation() < inner.indentation()) {
            outermost = Some(*line);
        }
    }
    outermost
}

/// Whether `line` is behind the task that `first` opens.
fn ends(first: Line, line: &Line) -> bool {
    match (first.heading_level(), line.heading_level()) {
        (Some(own), Some(other)) => other <= own,
        (Some(_), None) => false,
        (None, Some(_)) => line.indentation() <= first.indentation(),
        (None, None) => line.is(&ITEM) && line.indentation() <= first.indentation(),
    }
}

fn fences_and_comments(text: &str) -> Vec<Range<usize>> {
    let mut blocks: Vec<_> = COMMENT.find_iter(text).map(|comment| comment.range()).collect();
    for (event, range) in Parser::new(text).into_offset_iter() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) = event {
            blocks.push(range);
        }
    }
    blocks
}
