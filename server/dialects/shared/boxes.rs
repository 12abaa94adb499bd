//! Reading list items as tasks.

use super::legend::is_legend;
use crate::model::{Marker, Plan, State, Task};
use crate::syntax::{Document, Kind, Mark, NodeIndex};
use crate::text::words::is_any_word;

/// The markers of a list that has one for every state.
pub const FIVE_STATES: &[Marker] = &[
    Marker::OPEN,
    Marker { sign: '~', state: State::Active },
    Marker::DONE,
    Marker { sign: '!', state: State::Blocked },
    Marker { sign: '-', state: State::Skipped },
];

/// Words that people put in place of a box. Any other tag is text.
const STATE_WORDS: [&str; 15] = [
    "wip",
    "done",
    "todo",
    "doing",
    "in progress",
    "in_progress",
    "in-progress",
    "pending",
    "skip",
    "skipped",
    "complete",
    "completed",
    "open",
    "partial",
    "blocked",
];

pub fn is_state_word(tag: &str) -> bool {
    let inside = tag.trim_matches(['[', ']']);
    let word = inside.split(':').next().unwrap_or(inside);
    is_any_word(word, &STATE_WORDS)
}

/// The task that the item at `index` is, if it has a box or a word in place of one.
pub fn task(doc: &Document, index: NodeIndex, markers: &[Marker]) -> Option<Task> {
    let node = &doc.nodes()[index];
    let state = match node.mark {
        Mark::Tag if is_state_word(&doc.as_str()[node.marker()]) => State::Unknown,
        mark => Marker::state_of(markers, mark)?,
    };
    if !node.is_item() || is_legend(doc, index) {
        return None;
    }
    Some(Task::at(index, node, state))
}

/// Reads a list in which nested boxes are tasks too. `add` pushes each task that the dialect keeps.
pub fn read_nested(doc: &Document, markers: &[Marker], mut add: impl FnMut(&mut Plan, Task)) -> Plan {
    let mut plan = Plan::of(doc);
    for (index, node) in doc.nodes().iter_enumerated() {
        if node.kind == Kind::Heading(2) {
            plan.open_group(node.body(), node.span().start, doc.as_str());
        } else if let Some(mut task) = task(doc, index, markers) {
            task.parent = plan.enclosing(task.span.start);
            add(&mut plan, task);
        }
    }
    plan
}

/// Strips bold marks and the punctuation that parts an id from its title.
pub fn bare_title(title: &str) -> &str {
    let is_sign = |c: char| matches!(c, '*' | ':' | '.' | ')' | '–' | '—' | '-');
    let bare = title.trim_start_matches(|c: char| c.is_whitespace() || is_sign(c));
    let mut start = title.len() - bare.len();
    // The signs of `.gitignore` and `--force` are part of the word.
    let before_signs = title[..start].trim_end_matches(['.', '-']);
    if before_signs.ends_with(' ') && bare.starts_with(char::is_alphabetic) {
        start = before_signs.len();
    }
    title[start..].trim_end_matches(['*', ' '])
}
