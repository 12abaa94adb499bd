//! What a write did to a file.

use std::path::Path;

use crate::disk::shown;
use crate::text::words::printable;

/// A file's text before and after a command.
pub struct Change {
    pub old: String,
    pub new: String,
}

pub fn diff(path: &Path, change: &Change) -> String {
    let diff = similar::TextDiff::from_lines(&change.old, &change.new);
    let path = shown(path);
    let text = diff.unified_diff().header(&format!("a/{path}"), &format!("b/{path}")).to_string();
    let mut patch = String::new();
    for line in text.split_terminator('\n') {
        // A patch needs the CR of a CRLF file, which a terminal does not show.
        match line.strip_suffix('\r') {
            Some(line) => patch += &format!("{}\r\n", printable(line)),
            None => patch += &format!("{}\n", printable(line)),
        }
    }
    patch
}
