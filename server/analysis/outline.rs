//! The tree of headings and tasks, and what folds.

use super::status;
use crate::model::{Cx, TaskIndex};
use crate::syntax::{Kind, Section};
use crate::text::Span;
use crate::text::words::excerpt;

pub struct Entry {
    pub name: String,
    pub detail: Option<String>,
    pub is_task: bool,
    pub span: Span,
    pub name_span: Span,
}

/// The entries are in file order. An entry whose span lies inside another's is its child.
pub fn entries(cx: &Cx) -> Vec<Entry> {
    let mut entries = Vec::new();
    for Section { name, span, .. } in sections(cx) {
        entries.push(Entry {
            name: or_untitled(excerpt(&cx.viewed.doc.as_str()[name])),
            detail: group_progress(cx, span.start),
            is_task: false,
            span,
            name_span: name,
        });
    }
    if cx.views_main() {
        for (index, task) in cx.plan.tasks.iter_enumerated() {
            entries.push(Entry {
                name: or_untitled(task_label(cx, index)),
                detail: Some(cx.state(index).name().into()),
                is_task: true,
                span: task.span,
                name_span: task.name_span(),
            });
        }
    }
    entries.sort_by_key(|entry| entry.span.start);
    // A heading that is a task is listed once, and holds what its section does.
    for position in 1..entries.len() {
        if entries[position].is_task && entries[position].span.start == entries[position - 1].span.start {
            entries[position].span.end = entries[position].span.end.max(entries[position - 1].span.end);
            entries.swap(position - 1, position);
        }
    }
    entries.dedup_by(|later, first| !later.is_task && first.is_task && later.span.start == first.span.start);
    entries
}

/// `1.2 Add the table`, cut to a length that fits a list.
pub(super) fn task_label(cx: &Cx, task: TaskIndex) -> String {
    format!("{} {}", excerpt(&cx.task(task).id), excerpt(&cx.title(task))).trim().to_owned()
}

/// Spans without the blank lines at their ends.
pub fn folds(cx: &Cx) -> Vec<Span> {
    let text = cx.viewed.doc.as_str();
    let mut folds = Vec::new();
    for span in foldable_blocks(cx) {
        let content = text[span].trim_end();
        if content.contains(['\n', '\r']) {
            folds.push(Span::new(span.start, span.start + content.len()));
        }
    }
    folds.sort_unstable();
    folds
}

fn foldable_blocks(cx: &Cx) -> Vec<Span> {
    if cx.viewed.is_markdown() {
        let mut spans: Vec<Span> = sections(cx).iter().map(|section| section.span).collect();
        for node in cx.viewed.doc.nodes() {
            if matches!(node.kind, Kind::Item | Kind::Fence { .. } | Kind::Comment { .. }) {
                spans.push(node.span());
            }
        }
        spans
    } else if cx.views_main() {
        cx.plan.tasks.iter().map(|task| task.span).collect()
    } else {
        Vec::new()
    }
}

fn or_untitled(name: String) -> String {
    if name.is_empty() { "(untitled)".into() } else { name }
}

/// The progress of the group that starts at `offset`, if one does.
fn group_progress(cx: &Cx, offset: usize) -> Option<String> {
    if !cx.views_main() {
        return None;
    }
    let group = cx.plan.groups.binary_search_by_key(&offset, |group| group.span.start).ok()?;
    status::progress(cx, cx.plan.groups[group].counts, cx.plan.tasks_of_group(group))
}

fn sections(cx: &Cx) -> Vec<Section> {
    if cx.viewed.is_markdown() {
        let outside_lists = cx.viewed.doc.headings().filter(|(_, heading)| heading.depth == 0);
        Section::all(outside_lists, cx.viewed.doc.as_str().len())
    } else if cx.views_main() {
        cx.plan.groups.iter().map(|group| Section { level: 1, name: group.name, span: group.span }).collect()
    } else {
        Vec::new()
    }
}
