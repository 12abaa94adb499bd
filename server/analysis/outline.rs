//! The tree of headings and tasks, and what folds.

use crate::model::Cx;
use crate::syntax::Kind;
use crate::text::Span;
use crate::text::words::excerpt;

pub struct Entry {
    pub name: String,
    pub detail: Option<String>,
    pub is_task: bool,
    pub span: Span,
    pub name_span: Span,
}

/// In file order. An entry whose span lies inside another's is its child.
pub fn entries(cx: &Cx) -> Vec<Entry> {
    let text = cx.viewed.doc.as_str();
    let named = |name: String| if name.is_empty() { "(untitled)".into() } else { name };
    let sections = if cx.viewed.is_markdown() {
        sections(cx)
    } else {
        cx.plan.groups.iter().filter(|_| cx.views_main()).map(|group| (group.name, group.span)).collect()
    };
    let section = |(name_span, span): (Span, Span)| {
        let group = cx
            .plan
            .groups
            .binary_search_by_key(&span.start, |group| group.span.start)
            .ok()
            .filter(|_| cx.views_main());
        let detail = group.and_then(|group| super::status::progress(cx.plan.groups[group].counts));
        Entry { name: named(excerpt(&text[name_span])), detail, is_task: false, span, name_span }
    };
    let tasks = cx.plan.tasks.iter().enumerate().filter(|_| cx.views_main()).map(|(index, task)| {
        let name = format!("{} {}", excerpt(&task.id), excerpt(cx.raw_title(index))).trim().to_owned();
        Entry {
            name: named(name),
            detail: Some(task.state.name().into()),
            is_task: true,
            span: task.span,
            name_span: task.name_span(),
        }
    });
    let mut entries: Vec<Entry> = sections.into_iter().map(section).chain(tasks).collect();
    entries.sort_by_key(|entry| entry.span.start);
    entries
}

/// Each top-level heading's text, and its section down to the next heading of its level.
fn sections(cx: &Cx) -> Vec<(Span, Span)> {
    let (mut sections, mut open) = (Vec::<(Span, Span)>::new(), Vec::<(u8, usize)>::new());
    for (level, node) in cx.viewed.doc.headings().filter(|(_, node)| node.depth == 0) {
        while let Some((_, index)) = open.pop_if(|(above, _)| *above >= level) {
            sections[index].1.end = node.span().start;
        }
        open.push((level, sections.len()));
        sections.push((node.body(), Span::new(node.span().start, cx.viewed.doc.as_str().len())));
    }
    sections
}

/// Spans without the blank lines at their ends.
pub fn folds(cx: &Cx) -> Vec<Span> {
    let text = cx.viewed.doc.as_str();
    let mut spans: Vec<Span> =
        if cx.viewed.is_markdown() {
            let blocks =
                cx.viewed.doc.nodes().iter().filter(|node| {
                    matches!(node.kind, Kind::Item | Kind::Fence { .. } | Kind::Comment { .. })
                });
            sections(cx).into_iter().map(|(_, span)| span).chain(blocks.map(|node| node.span())).collect()
        } else {
            cx.plan.tasks.iter().filter(|_| cx.views_main()).map(|task| task.span).collect()
        };
    spans.iter_mut().for_each(|span| span.end = span.start + text[*span].trim_end().len());
    spans.retain(|span| text[*span].contains(['\n', '\r']));
    spans.sort_unstable();
    spans
}
