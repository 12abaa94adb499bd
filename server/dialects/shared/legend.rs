//! Items that explain a marker, and so are no tasks.

use crate::syntax::{Document, Mark, NodeIndex};
use crate::text::words::{folded, pattern};

const LONGEST_ENTRY: usize = 60;
const MOST_ENTRIES: usize = 10;
const LONGEST_CAPTION: usize = 39;

/// Whether the item at `index` explains a marker, such as `- [~] = in progress`.
pub fn is_legend(doc: &Document, index: NodeIndex) -> bool {
    let item = &doc.nodes()[index];
    let words = &doc.as_str()[item.text()];
    let ends_word = |rest: &str| rest.is_empty() || rest.starts_with(|c: char| c.is_whitespace() || c == '[');
    if words.strip_prefix('=').is_some_and(ends_word) {
        return true;
    }
    // Spec Kit explains its tag with `- [P] tasks can run in parallel`.
    if item.mark == Mark::Box('P') && !words.starts_with(char::is_uppercase) {
        return true;
    }
    if words.len() > LONGEST_ENTRY || item.descendant_count() > 0 {
        return false;
    }
    is_under_caption(doc, index) && names_a_state(words)
}

/// Whether the item's list stands under a line such as `Status legend:`.
fn is_under_caption(doc: &Document, index: NodeIndex) -> bool {
    let mut above = doc.nodes()[..index].iter().rev().take(MOST_ENTRIES);
    let Some(caption) = above.find(|node| !node.is_item()) else { return false };
    if caption.body().len() > LONGEST_CAPTION {
        return false;
    }
    let words = folded(&doc.as_str()[caption.body()]);
    let mut name = words.as_str();
    for lead in ["task ", "status ", "checkbox "] {
        name = name.trim_start_matches(lead);
    }
    matches!(name, "legend" | "key" | "markers" | "notation")
}

fn names_a_state(words: &str) -> bool {
    let state = pattern!(
        r"(?x) ^ (
            not\ started | to\ ?do | open | pending | queued | deferred
            | in\ progress | wip | started | partial | blocked
            | done | completed? | finished | skipped | dropped | cancell?ed
        ) (\ |$)"
    );
    state.is_match(&folded(words))
}
