//! Boxes in the cells of a table.

use rustc_hash::FxHashSet;

use super::{Hidden, has_markers};
use crate::syntax::{Document, Kind, Mark, Node, NodeTest, inline};
use crate::text::SpanOf;
use crate::text::words::{folded, pattern};

const ADVICE: &str =
    "a checkbox in a table cell is only text, so move it to a list item that starts with `- [ ]`";

pub fn scan(doc: &Document, hidden: &mut Vec<Hidden>) {
    let text = doc.as_str();
    let mut open = Vec::new();
    let mut first_ticked = None;
    for node in doc.nodes_where::<MayHaveBoxInCell>() {
        let row = &text[node.body()];
        if let Some(marker) = inline::cells(row).find_map(open_box) {
            open.push((row, marker));
        } else if first_ticked.is_none() {
            first_ticked = inline::cells(row).find(|cell| matches!(*cell, "[x]" | "[X]"));
        }
    }
    if open.is_empty() {
        // A ticked cell leaves no work open, but it is why the file seems to have no tasks.
        if let Some(marker) = first_ticked
            && !has_markers(doc)
        {
            hidden.push(Hidden { open: 0, ..Hidden::with_advice(text.span_of(marker), ADVICE) });
        }
        return;
    }
    let listed = listed_names(doc);
    for (row, marker) in open {
        let repeats_item = inline::cells(row).any(|cell| listed.contains(&folded(cell)));
        if !repeats_item {
            hidden.push(Hidden::with_advice(text.span_of(marker), ADVICE));
        }
    }
}

struct MayHaveBoxInCell;

impl NodeTest for MayHaveBoxInCell {
    fn holds(text: &str, node: &Node) -> bool {
        if node.kind != Kind::TableRow {
            return false;
        }
        let row = &text[node.body()];
        row.contains(['[', '［']) && !is_legend(row)
    }
}

fn open_box(cell: &str) -> Option<&str> {
    Some(pattern!(r"^(?:[-*] )?([\[［]\s[\]］])(?:\s|$)").captures(cell)?.get(1)?.as_str())
}

/// A legend's row explains a box, as `| [ ] | Not started |` does.
pub fn is_legend(row: &str) -> bool {
    let state = pattern!(
        r"^(x )?(not started|to ?do|open|pending|incomplete|not done|done|completed?|finished)( task)?$"
    );
    state.is_match(&folded(row))
}

/// The titles and ids of the file's boxed items, which a summary table may repeat.
fn listed_names(doc: &Document) -> FxHashSet<String> {
    let mut names = FxHashSet::default();
    for item in doc.nodes().iter().filter(|node| node.is_item() && node.mark != Mark::None) {
        let title = &doc.as_str()[item.text()];
        names.insert(folded(title));
        let first_word = title.split_whitespace().next().unwrap_or_default();
        if first_word.contains(|c: char| c.is_ascii_digit()) {
            names.insert(folded(first_word));
        }
    }
    names.remove("");
    names
}
