//! The count that `openspec list` shows. It takes every line with a box, even in a fence or a comment.

use crate::model::{Counts, State};
use crate::syntax::Document;
use crate::text::lines;
use crate::text::words::pattern;

/// A note, if OpenSpec sees open tasks in `parts` that are not among `counts`.
pub fn note(parts: &[&Document], counts: Counts) -> Option<String> {
    if !parts.iter().flat_map(|part| part.nodes()).any(|node| node.kind.is_verbatim()) {
        return None;
    }
    let task = pattern!(r"^\s*(?:[-*+]|[0-9]{1,9}[.)])\s*\[(?:\s*([^\]\s]?)\s*\](?:$|[^(\[])|\s+\])");
    let mut done = 0;
    let mut open = 0;
    for line in parts.iter().flat_map(|part| lines(part.as_str())) {
        let Some(found) = task.captures(line.text) else { continue };
        if found.get(1).is_some_and(|sign| sign.as_str().eq_ignore_ascii_case("x")) {
            done += 1;
        } else {
            open += 1;
        }
    }
    if open <= counts.of(State::Open) + counts.of(State::Unknown) {
        return None;
    }
    Some(format!(
        "`openspec list` shows {done}/{}, since it also counts checkboxes in code blocks and comments",
        done + open
    ))
}
