//! Keeping an argument plain text once it stands in a plan.

use crate::syntax::{self, inline};
use crate::text::words::{one_line, strip_word};
use crate::text::{Edit, apply};

/// What would make a bullet's text a marker, a legend, a fence or a ruler.
const BLOCK_OPENERS: [&str; 8] = ["[", "=", "`[", "```", "~~~", "--", "**-", "___"];

/// Text from an argument, made one line that opens no marker, comment or other block, nor a tag
/// that starts as one of `reserved_tags`.
pub fn escape_argument(argument: &str, reserved_tags: &[&str]) -> String {
    let line = one_line(argument);
    let mut offsets: Vec<usize> = inline::bare_matches(&line, "<!--").collect();
    for bracket in inline::bare_matches(&line, "[") {
        if reserved_tags.iter().any(|tag| strip_word(&line[bracket..], tag).is_some()) {
            offsets.push(bracket);
        }
    }
    if opens_block(&line) {
        offsets.push(0);
    }
    offsets.sort_unstable();
    offsets.dedup();
    let backslashes = offsets.into_iter().map(|offset| Edit::insert(offset, "\\")).collect();
    apply(&line, backslashes)
}

fn opens_block(line: &str) -> bool {
    let is_link = line.starts_with('[') && syntax::marker(line).is_none();
    if is_link || line.is_empty() {
        return false;
    }
    let is_ruler = line.chars().all(|c| matches!(c, '-' | '*' | ' '));
    is_ruler || BLOCK_OPENERS.iter().any(|opener| line.starts_with(opener))
}
