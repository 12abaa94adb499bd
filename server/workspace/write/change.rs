//! What a write did to a file.

use std::path::PathBuf;

use crate::disk::shown;
use crate::text::words::printable;

/// A file's text before and after a command.
#[derive(Default)]
pub struct Change {
    pub path: PathBuf,
    pub old: String,
    pub new: String,
}

impl Change {
    pub fn has_effect(&self) -> bool {
        self.old != self.new
    }

    pub fn diff(&self) -> String {
        let diff = similar::TextDiff::from_lines(&self.old, &self.new);
        let path = shown(&self.path);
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
}
