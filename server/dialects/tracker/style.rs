//! Whether a tracker follows the schema or holds plain boxes.

use super::ralph_loop::Loop;
use super::{TrackerCx, read};
use crate::model::TaskIndex;
use crate::syntax::{Document, NodeIndex};
use crate::text::words::{is_any_word, is_word};

pub fn is_schema(doc: &Document) -> bool {
    has_schema_heading(doc) || doc.nodes().keys().any(|index| has_both_reasons(doc, index))
}

/// For a file whose name says nothing. Any notes may have a `## Progress` heading.
pub fn is_surely_schema(doc: &Document) -> bool {
    has_heading(doc, &["plan drafts"])
        || (has_heading(doc, &["progress"]) && has_heading(doc, &["completed"]))
        || doc.nodes().keys().any(|index| has_both_reasons(doc, index))
}

/// Whether a file of any name has items, and the schema or a tracker's tags.
pub fn is_kept_as_tracker(doc: &Document) -> bool {
    let is_schema = is_surely_schema(doc);
    let (_, tracker) = read::read(doc, is_schema, Loop::default());
    tracker.items.iter().any(|item| {
        is_schema
            || item.blocked.is_some()
            || item.rank.is_some()
            || item.is_repeat
            || !item.claims.is_empty()
    })
}

/// Whether only the details of these items show that the file follows the schema.
pub fn loses_style(cx: &TrackerCx, leaving: &[TaskIndex]) -> bool {
    if !cx.data.schema || has_schema_heading(cx.doc) {
        return false;
    }
    for (index, node) in cx.doc.nodes().iter_enumerated() {
        if has_both_reasons(cx.doc, index) {
            let task = cx.plan.task_at(node.span().start, cx.text);
            if !cx.plan.ancestry(task).any(|task| leaving.contains(&task)) {
                return false;
            }
        }
    }
    true
}

fn has_schema_heading(doc: &Document) -> bool {
    has_heading(doc, &["progress", "plan drafts"])
}

fn has_heading(doc: &Document, names: &[&str]) -> bool {
    doc.headings().any(|(level, node)| level == 2 && is_any_word(&doc.as_str()[node.body()], names))
}

fn has_both_reasons(doc: &Document, item: NodeIndex) -> bool {
    doc.nodes()[item].descendant_count() > 1
        && has_bold_field(doc, item, "why")
        && has_bold_field(doc, item, "how to apply")
}

fn has_bold_field(doc: &Document, item: NodeIndex, name: &str) -> bool {
    let text = doc.as_str();
    let mut fields = doc.outline().children(item).filter_map(|node| node.field_name());
    fields.any(|field| is_word(&text[field], name) && text[..field.start].ends_with(['*', '_']))
}
