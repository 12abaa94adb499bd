//! Keeping the text around removed and inserted lines as it was.

use super::placeholder::PLACEHOLDER;
use crate::dialects::tracker::TrackerCx;
use crate::model::edits::{delete_lines, starts_with_tag};
use crate::syntax::Kind;
use crate::text::words::split_digits;
use crate::text::{BOM, Edit, Line, Span, coalesce, line_at, line_ending, lines, lines_in};

/// `edits` replace whole lines.
pub fn smoothed(cx: &TrackerCx, edits: Vec<Edit>) -> Vec<Edit> {
    let mut edits = coalesce(edits);
    drop_doubled_blank_lines(cx.text, &mut edits);
    let mut edits = coalesce(edits);
    for edit in &mut edits {
        if would_underline(cx, edit) || would_join_list_to_text(cx, edit) || would_swallow_next_line(cx, edit)
        {
            edit.text += line_ending(cx.text);
        }
    }
    if let Some(last) = edits.last_mut() {
        keep_missing_final_line_end(cx.text, last);
    }
    edits
}

/// A removal between two blank lines takes the lower one with it.
fn drop_doubled_blank_lines(text: &str, edits: &mut [Edit]) {
    let mut next_edit_start = text.len();
    for edit in edits.iter_mut().rev() {
        let below = lines_in(text, Span::new(edit.span.end, next_edit_start)).next();
        if edit.text.is_empty()
            && let Some(below) = below
            && below.is_blank()
            && is_blank_above(text, edit.span.start)
        {
            edit.span.end = below.next;
        }
        next_edit_start = edit.span.start;
    }
}

/// Whether the edit puts text right above a ruler, which would make a heading of it.
fn would_underline(cx: &TrackerCx, edit: &Edit) -> bool {
    let Some(below) = line_from(cx.text, edit.span.end) else { return false };
    let below = below.text.trim_start();
    (below.starts_with("---") || below.starts_with("===")) && leaves_prose_above(cx, edit)
}

/// HTML at the margin runs on to the next blank line.
fn would_swallow_next_line(cx: &TrackerCx, edit: &Edit) -> bool {
    let mut is_in_html = false;
    for line in lines(&edit.text) {
        is_in_html = !line.is_blank() && (is_in_html || starts_with_tag(line.text));
    }
    is_in_html && line_from(cx.text, edit.span.end).is_some_and(|below| !below.is_blank())
}

/// Whether a paragraph ends where the edit does, once it is made.
fn leaves_prose_above(cx: &TrackerCx, edit: &Edit) -> bool {
    if let Some(last_line) = lines(&edit.text).last() {
        return last_line.text == PLACEHOLDER;
    }
    let Some(above) = cx.doc.outline().within(Span::new(0, edit.span.start)).last() else { return false };
    above.kind == Kind::Prose && above.span().end == edit.span.start
}

/// Whether a removal leaves `2.` right below text, where only `1.` can start a list.
fn would_join_list_to_text(cx: &TrackerCx, edit: &Edit) -> bool {
    let outline = cx.doc.outline();
    let Some(below) = cx.doc.nodes().get(outline.first_from(edit.span.end)) else { return false };
    let (number, _) = split_digits(&cx.text[below.bullet()]);
    if !edit.text.is_empty()
        || below.span().start != edit.span.end
        || matches!(number, "" | "1")
        || is_blank_above(cx.text, edit.span.start)
    {
        return false;
    }
    let earlier = outline.within(Span::new(0, edit.span.start));
    let Some(above) = earlier.iter().rfind(|node| node.depth <= below.depth) else { return false };
    let is_sibling = above.is_item() && above.depth == below.depth && above.span().end == edit.span.start;
    !is_sibling && !matches!(above.kind, Kind::Heading(_))
}

fn keep_missing_final_line_end(text: &str, last: &mut Edit) {
    let is_unended = !text.trim_start_matches(BOM).is_empty() && !text.ends_with(['\n', '\r']);
    if !is_unended || last.span.end != text.len() {
        return;
    }
    let lines = last.text.trim_end_matches(['\r', '\n']);
    *last = if lines.is_empty() {
        delete_lines(text, last.span)
    } else if last.span.is_empty() {
        Edit::replace(last.span, [line_ending(text), lines].concat())
    } else {
        Edit::replace(last.span, lines)
    };
}

/// The line that starts at `offset`, unless the text ends there.
pub fn line_from(text: &str, offset: usize) -> Option<Line<'_>> {
    lines_in(text, Span::new(offset, text.len())).next()
}

/// True at the start of the text too.
pub fn is_blank_above(text: &str, offset: usize) -> bool {
    text[..offset].trim_start_matches(BOM).is_empty()
        || line_at(text, text.floor_char_boundary(offset - 1)).is_blank()
}
