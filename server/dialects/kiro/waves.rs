//! The JSON under "Task Dependency Graph", which lists the tasks of each wave.

use crate::dialects::shared::sections::section;
use crate::model::{Cx, TaskIndex};
use crate::syntax::json::{self, Json};
use crate::syntax::{Kind, Node, SyntaxError};
use crate::text::{Span, line_at};

/// `None` where the graph is absent, or is drawn some other way.
pub fn graph(cx: &Cx) -> Option<Result<Json, SyntaxError>> {
    let (_, content) = section(cx.doc, |words| words.ends_with("dependency graph"))?;
    for node in cx.doc.outline().within(content) {
        if node.kind != (Kind::Fence { closed: true }) {
            continue;
        }
        let code = inside_fence(cx.text, node);
        if cx.text[code].trim_start().starts_with('{') {
            return Some(json::parse_in(cx.text, code));
        }
    }
    None
}

/// The tasks of each wave.
pub fn tasks(cx: &Cx) -> Vec<Vec<TaskIndex>> {
    let Some(Ok(graph)) = graph(cx) else { return Vec::new() };
    let mut waves = Vec::new();
    for wave in graph.list("waves") {
        let ids = wave.list("tasks").iter().map(|id| &cx.text[id.focus()]);
        waves.push(ids.filter_map(|id| cx.plan.graph.find(id)).collect());
    }
    waves
}

pub fn task_ids(cx: &Cx) -> Vec<Span> {
    let Some(Ok(graph)) = graph(cx) else { return Vec::new() };
    graph.list("waves").iter().flat_map(|wave| wave.list("tasks")).map(Json::focus).collect()
}

fn inside_fence(text: &str, fence: &Node) -> Span {
    let opener = line_at(text, fence.span().start);
    let closer = line_at(text, text.floor_char_boundary(fence.span().end - 1));
    Span::new(opener.next, closer.start)
}
