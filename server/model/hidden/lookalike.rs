//! What stands at the start of a line in place of a box, and only looks like one.

use super::{Hidden, LONGEST_LEAD, is_numbering};
use crate::model::Sign;
use crate::text::SpanOf;
use crate::text::words::pattern;

/// What people draw for an open box.
pub const DRAWN_BOXES: [char; 8] = ['☐', '⬜', '□', '◻', '◽', '▢', '🔲', '🔳'];

/// `line` is a part of `text`.
pub fn find(text: &str, line: &str) -> Option<Hidden> {
    let line = line.trim_start();
    let lead = &line[..line.floor_char_boundary(LONGEST_LEAD)];
    // The patterns take longer to compile than a plan takes to read.
    if lead.contains("\\[")
        && let Some(marker) = escaped_box(line)
    {
        let advice = "a backslash makes its checkbox plain text, so remove the backslashes";
        let open = usize::from(!marker.contains(['x', 'X']));
        return Some(Hidden { open, ..Hidden::with_advice(text.span_of(marker), advice) });
    }
    if lead.is_ascii() {
        return None;
    }
    let marker = wide_box(line).or_else(|| drawn_box(line))?;
    let advice = "write its checkbox as `[ ]`, with plain brackets and not full-width ones or a symbol";
    Some(Hidden::with_advice(text.span_of(marker), advice))
}

/// A box as a formatter leaves it that does not know task lists: `\[ \] a`.
fn escaped_box(line: &str) -> Option<&str> {
    let marker = pattern!(r"^[^\[\\]*(\\\[[ xX~]\\?\])").captures(line)?.get(1)?.as_str();
    if starts_task(line, marker) { Some(marker) } else { None }
}

/// An open box as an East Asian keyboard writes it: `［ ］ a`.
fn wide_box(line: &str) -> Option<&str> {
    if !line.contains(['［', '【', '］']) {
        return None;
    }
    let marker = pattern!(r"^[^\[［【]{0,24}([［【]\s*[］】\]]|\[\s*］)").captures(line)?.get(1)?.as_str();
    if starts_task(line, marker) { Some(marker) } else { None }
}

fn drawn_box(line: &str) -> Option<&str> {
    let (start, marker) = line.match_indices(DRAWN_BOXES).next()?;
    // Squares side by side are a progress bar, and one beside a tick is in a legend.
    let is_alone = line[..start].is_ascii()
        && !line[start + marker.len()..].trim_start_matches('\u{fe0f}').starts_with(DRAWN_BOXES)
        && !line.contains('✅');
    if is_alone && starts_task(line, marker) { Some(marker) } else { None }
}

/// Whether `marker` has only a bullet or number before it, and behind it more than a legend's word.
fn starts_task(line: &str, marker: &str) -> bool {
    let span = line.span_of(marker);
    let title = line[span.end..].trim_start_matches([' ', '\t', '\u{fe0f}', '\u{3000}']);
    let meaning = title.split(['(', '|', '—', '–']).next().unwrap_or(title);
    let meaning = meaning.split(" - ").find(|part| !part.is_empty()).unwrap_or(meaning);
    let is_legend = title.starts_with(['=', '＝'])
        || !title.contains(char::is_alphabetic)
        || Sign::state_of_word(meaning).is_some()
        || super::table::is_legend(meaning);
    span.start <= LONGEST_LEAD && is_numbering(&line[..span.start]) && !is_legend
}
