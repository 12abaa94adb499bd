//! The task ids that are neither a task's own nor a dependency.

use super::LifecycleCx;
use super::fields::{self, TaskField};
use crate::dialects::shared::sections::section;
use crate::syntax::{Kind, inline};
use crate::text::words::{pattern, strip_word};
use crate::text::{Span, SpanOf};

/// Ids in lists such as `Tasks 1.2, 1.3`, in the coverage table, in a drawn graph, and behind `None`.
pub fn find(cx: &LifecycleCx) -> Vec<Span> {
    let mut found = Vec::new();
    let lists = pattern!(
        r"(?-u:\b)[Tt]asks?[ \u{a0}][0-9][0-9A-Za-z.]*((, | and |, and |[–-])[0-9]+[a-z]?\.[0-9A-Za-z.]+)*"
    );
    for list in lists.find_iter(cx.text) {
        found.extend(known_ids(cx, list.as_str()));
    }
    for node in cx.doc.outline().within(cx.data.coverage.unwrap_or_default()) {
        if node.kind == Kind::TableRow
            && let Some(tasks_cell) = inline::cells(&cx.text[node.body()]).nth(1)
        {
            found.extend(known_ids(cx, tasks_cell));
        }
    }
    if let Some((_, graph)) = section(cx.doc, |words| words.contains("dependency graph")) {
        found.extend(known_ids(cx, &cx.text[graph]));
    }
    for task in cx.plan.tasks.keys() {
        let Some(field) = fields::find(cx, task, TaskField::DependsOn) else { continue };
        let value = field.field_value(cx.text);
        if strip_word(value, "none").is_some() {
            found.extend(known_ids(cx, value).filter(|id| !follows_a_name(cx.text, *id)));
        }
    }
    found
}

fn known_ids(cx: &LifecycleCx, part: &str) -> impl Iterator<Item = Span> {
    inline::tokens(part)
        .flat_map(|token| token.split('-'))
        .filter(|id| id.contains('.') && cx.plan.graph.find(id).is_some())
        .map(|id| cx.text.span_of(id))
}

/// `None (can run beside 1.2)` still names the task; `None (needs Python 3.1)` does not.
fn follows_a_name(text: &str, id: Span) -> bool {
    const LONGEST_NAME: usize = 40;
    let near = &text[text.floor_char_boundary(id.start.saturating_sub(LONGEST_NAME))..id.start];
    let word_before = near.trim_end().rsplit([' ', '(']).next().unwrap_or_default();
    word_before.starts_with(char::is_uppercase)
}
