//! Adding and removing whole lines, with the file's own line ends.

use crate::text::{BOM, Edit, Span, line_at, line_ending};

/// Inserts whole lines, each given with `\n`, at the start of a line or the end of the text.
pub fn insert_lines(text: &str, offset: usize, lines: &str) -> Edit {
    let ending = line_ending(text);
    let lines = lines.replace('\n', ending);
    let before = text[..offset].trim_start_matches(BOM);
    if before.is_empty() || ends_a_line(before) {
        return Edit::insert(offset, lines);
    }
    // A text without a final line end stays without.
    let unended = lines.strip_suffix(ending).unwrap_or(&lines);
    Edit::insert(offset, format!("{ending}{unended}"))
}

/// Deletes whole lines. A text without a final line end stays without.
pub fn delete_lines(text: &str, lines: Span) -> Edit {
    let is_unended_tail = lines.end == text.len() && !ends_a_line(text);
    if is_unended_tail && ends_a_line(&text[..lines.start]) {
        let line_above = line_at(text, lines.start - 1);
        return Edit::delete(Span::new(line_above.end(), lines.end));
    }
    Edit::delete(lines)
}

fn ends_a_line(text: &str) -> bool {
    text.ends_with(['\n', '\r'])
}
